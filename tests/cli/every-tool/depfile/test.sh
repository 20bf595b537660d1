# shellcheck shell=bash
# Make and Ninja read our depfiles, whatever the names in them.
need make ninja
# shellcheck disable=SC2016  # The dollar sign is part of the name.
odd='a b#$c;d=e%f[1]:g'
mapgen --kind maze --size 12x12 -o "$odd/m.tmx" -q
ln -s "$odd" link
bake-minimap "$odd/m.tmx" -o m.png --depfile m.d
printf 'm.png:\n\t@echo rebuilt\n-include m.d\n' >Makefile
make -q m.png
touch -d '+1 hour' link/*.png
exits 1 make -q m.png
rm -r "$odd"
exits 1 make -q m.png

mapgen --kind maze --size 12x12 -o '客栈 #1/m.tmx' -q
cat >build.ninja <<'END'
rule bake
  command = bake-minimap '客栈 #1/m.tmx' -o $out --depfile $out.d
  depfile = $out.d
build n.png: bake
END
ninja >/dev/null
ninja | grep -q 'no work'
touch -d '+1 hour' '客栈 #1'/*.png
ninja -n | grep bake-minimap >/dev/null
