# shellcheck shell=bash
# With art of one's own, mapgen says which terrain got which role.
need jq
mapgen --write-assets art
sed -i 's/name = "sand"/name = "Deep Sand"/; s/name = "sea"/name = "tar"/' art/assets.toml
mapgen --assets art --size 16x16 --terrain path=stone -o a.scene
mapgen --assets art --size 16x16 -o a.scene --json | jq -c '.maps[0].roles'
