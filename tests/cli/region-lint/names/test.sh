# shellcheck shell=bash
# Maps with one stem, names in another letter case or in Chinese, and a map that cannot be read.
cp -R "$SOURCE/tests/cli/region-lint/world/maps" old
sed -i '0,/"dest_x" value="3"/s//"dest_x" value="2"/' old/harbor.tmx
cp -R old "新 world"
echo "-- each copy is joined within its own folder"
region-lint --world old "新 world" --graph graph.dot
grep -c 'label="新 world/' graph.dot
exits 2 region-lint --world old "新 world" --start harbor

echo "-- another letter case"
mv old/isle.tmx old/Isle.tmx
region-lint --world old

echo "-- a damaged map is not an unknown one"
head -c 100 "新 world/cave.tmx" >old/cave.tmx
exits 2 region-lint --world old --allow portal-map-case 2>findings
grep -c cave findings
rm old/cave.tmx
exits 1 region-lint --world old --allow portal-map-case
