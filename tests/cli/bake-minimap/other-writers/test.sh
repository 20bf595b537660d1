# shellcheck shell=bash
# Art in every format is read as the program that wrote it reads it.
# shellcheck source=tests/cli/bake-minimap/pictures.sh
source "$SOURCE/tests/cli/bake-minimap/pictures.sh"
need convert
convert -seed 1 -size 33x17 plasma:fractal -depth 8 PNG24:source.png
# check FILE OPTION...
check() {
    convert source.png "${@:2}" "$1"
    map "art.tmx" 'width="1" height="1" orientation="orthogonal" tilewidth="33" tileheight="17"' \
        <<<"<imagelayer><image source=\"${1#*:}\"/></imagelayer>"
    bake-minimap art.tmx --scale 1 -o ours.png
    convert "${1#*:}" -auto-orient -colorspace sRGB PNG32:theirs.png
    alike ours.png theirs.png 45
}
check PNG24:plain.png
check PNG48:deep.png
check PNG32:interlaced.png -interlace PNG
check PNG8:indexed.png -colors 9
check BMP3:runs.bmp -colors 99 -compress RLE
check BMP2:old.bmp -colors 9
check BMP3:plain.bmp
check BMP3:mono.bmp -monochrome
check BMP3:indexed.bmp -colors 99 -compress none
check short.bmp -define bmp:subtype=RGB565
check alpha.bmp -alpha set -channel A -fx i/w
check runs.tga -compress RLE -orient top-left
check interlaced.gif -interlace GIF
check holes.gif -alpha set -channel A -fx 'i>9' +channel
check photo.jpg -interlace JPEG
check inks.jpg -colorspace CMYK

# And what we write as BMP or TGA, with transparency or without, is read as our PNG is.
for art in plain.png holes.gif; do
    map "art.tmx" 'width="1" height="1" orientation="orthogonal" tilewidth="33" tileheight="17"' \
        <<<"<imagelayer><image source=\"$art\"/></imagelayer>"
    bake-minimap art.tmx --scale 1 -o ours.png
    for format in bmp tga; do
        bake-minimap art.tmx --scale 1 -o "ours.$format"
        convert "$format:ours.$format" -auto-orient PNG32:theirs.png
        alike ours.png theirs.png 99
    done
done
