# shellcheck shell=bash
# What the cases of bake-minimap share. They need ImageMagick.

# map FILE ATTRIBUTES: writes a TMX whose content comes from standard input.
map() { { echo "<map version=\"1.8\" $2>" && cat && echo '</map>'; } >"$1"; }

# tileset FILE WIDTH HEIGHT [CONTENT]: the element for a sheet with tiles of that size.
tileset() {
    echo "<tileset firstgid=\"1\" name=\"art\" tilewidth=\"$2\" tileheight=\"$3\">"
    echo "<image source=\"$1\"/>${4:-}</tileset>"
}

# layer ATTRIBUTES WIDTH HEIGHT TILE...: a layer filled with these tiles, over and over.
layer() {
    echo "<layer $1 width=\"$2\" height=\"$3\"><data encoding=\"csv\">"
    awk -v count=$(($2 * $3)) -v list="${*:4}" 'BEGIN {
        n = split(list, tiles)
        for (i = 0; i < count; i++) printf "%s%s", (i ? "," : ""), tiles[i % n + 1] }'
    echo '</data></layer>'
}

# size_of PNG: as WxH, from the header, since ImageMagick refuses huge pictures.
size_of() {
    od -An -tu1 -j16 -N8 "$1" |
        awk '{ print ($2 * 256 + $3) * 256 + $4 "x" ($6 * 256 + $7) * 256 + $8 }'
}

# colour_at PICTURE X Y: as RRGGBBAA.
colour_at() { convert "$1" -crop "1x1+$2+$3" -depth 8 rgba:- | od -An -tx1 | tr -d ' '; }

# is GOT WANTED
is() { [[ $1 == "$2" ]] || fail "line ${BASH_LINENO[0]}: got $1, not $2"; }

# alike A B DECIBELS: fails unless the pictures, laid on grey, are of one size and that close.
alike() {
    is "$(size_of "$1")" "$(size_of "$2")"
    distance() {
        convert "$2" "$3" -background gray50 -alpha remove -alpha off -metric "$1" -compare \
            -format '%[distortion]' info:
    }
    # ImageMagick gives equal pictures a PSNR of 0, as it does black and white.
    [[ $(distance AE "$1" "$2") != 0 ]] || return 0
    local got
    got=$(distance PSNR "$1" "$2")
    awk -v got="$got" -v least="$3" 'BEGIN { exit !(got + 0 >= least) }' ||
        fail "$1 is $got dB from $2, not $3"
}
