# shellcheck shell=bash
# Whatever interrupts --in-place, each file is wholly old or wholly new, and nothing is left over.
mapgen --kind dungeon --size 32x32 -o old/0.tmx -q
for copy in {1..15}; do cp old/0.tmx "old/$copy.tmx"; done
cp -r old new
wallfix new --in-place -q
exits 1 cmp -s old/0.tmx new/0.tmx

fresh() { rm -rf maps && cp -r old maps; }
all_whole() {
    local file
    for file in maps/*; do
        cmp -s "$file" "old/${file#maps/}" || cmp -s "$file" "new/${file#maps/}" || fail "$file is neither old nor new"
    done
}

for signal in INT TERM KILL; do
    for delay in 0.01 0.03 0.1; do
        fresh
        (timeout -s "$signal" "$delay" wallfix maps --in-place -q || true) 2>/dev/null
        all_whole
    done
done

echo "a disk that fills up"
fresh
(ulimit -f 1 && exits 2 wallfix maps/0.tmx --in-place -q) 2>&1 | cat
diff -r old maps
exits 2 mapconv maps/0.tmx -o /dev/full --format scene
exits 2 bake-minimap maps/0.tmx >/dev/full

echo "a closed pipe"
{ exits 2 mapconv maps/0.tmx | true; } 2>&1

echo "permissions, symlinks and untouched files"
chmod 640 maps/0.tmx
ln -s 0.tmx maps/link.tmx
wallfix maps/link.tmx --in-place -q
[[ -L maps/link.tmx && $(stat -c %a maps/0.tmx) == 640 ]]
cmp maps/0.tmx new/0.tmx
before=$(stat -c '%i %y' maps/0.tmx)
wallfix maps/0.tmx --in-place -q
[[ $(stat -c '%i %y' maps/0.tmx) == "$before" ]]

echo "a read-only folder"
fresh
chmod a-w maps
as_user=()
[[ $(id -u) != 0 ]] || as_user=(setpriv --bounding-set -dac_override)
exits 2 "${as_user[@]}" wallfix maps/0.tmx --in-place -q
diff -r old maps
