# shellcheck shell=bash
# A build is done once it has run, and notices a new map or a change to one with any name.
need make ninja
mapgen --kind maze --size 12x12 -o maps/a.tmx -q
name="maps/king's & queen's [1].tmx"
cp maps/a.tmx "$name"
age() { find . -exec touch -d '1 hour ago' {} +; }

for report in out/lint.sarif maps/lint.sarif; do
    printf '%s:\n\tregion-lint maps -q --sarif $@ --depfile $@.d\n-include %s.d\n' "$report" "$report" >Makefile
    make -s
    make -q
    age
    make -q
    cp maps/a.tmx maps/b.tmx
    exits 1 make -q
    rm maps/b.tmx
done

cat >build.ninja <<'END'
rule lint
  command = region-lint . -q --sarif $out --depfile $out.d
  depfile = $out.d
  deps = gcc
build all.sarif: lint
END
ninja >/dev/null
ninja | grep -q 'no work'
touch -d '+1 hour' "$name"
ninja -n | grep region-lint >/dev/null
