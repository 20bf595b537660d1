# shellcheck shell=bash
# Pictures and the HTML report show the findings that stand, on both maps of a bad landing. The
# report needs no other file, and names stay text in it.
need convert
cp -R "$SOURCE/tests/cli/region-lint/world/maps" .
sed -i 's|name="ferry"|name="\&lt;script\&gt;\&quot;渡船"|' maps/harbor.tmx
has_error_ring() { convert "$1" -format %c histogram:info: | grep '#FF4040' >/dev/null; }

exits 1 region-lint --world maps --picture shown --html report.html 2>/dev/null
has_error_ring shown/harbor.png
has_error_ring shown/isle.png
exits 1 has_error_ring shown/cave.png
region-lint --world maps --picture allowed --allow portal-lands-blocked
exits 1 has_error_ring allowed/isle.png

[[ $(grep -c '^<article' report.html) == 1 ]]
[[ $(grep -c 'href="data:image/' report.html) == 2 ]]
[[ $(grep -c '<script>' report.html) == 1 ]]
grep -q '<figcaption>harbor (6,1)</figcaption>.*<figcaption>isle (3,1)</figcaption>' report.html
grep -q '&lt;script&gt;&quot;渡船' report.html
exits 1 grep -E '(href|src)="[^#d]' report.html
exits 1 region-lint --world maps --html again.html -j 1 2>/dev/null
cmp report.html again.html

region-lint maps/cave.tmx --picture cave.png --html clean.html
grep -q 'No findings' clean.html
[[ -s cave.png ]]

# Outside a world too, only a map with a namesake keeps its extension in its picture's name.
mapconv maps/cave.tmx -o maps/cave.tmj
region-lint maps --picture apart -q
[[ -s apart/harbor.png && -s apart/cave.tmx.png && -s apart/cave.tmj.png ]]
