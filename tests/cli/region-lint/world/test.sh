# shellcheck shell=bash
# Landings are checked only with --world, and what can be reached only with --start. Links declared
# by flag or in the config file raise no alarm.
need jq
region-lint maps
exits 1 region-lint --start harbor maps
exits 1 region-lint --world maps --json | jq -c '.findings[] | [.rule, .file, .line, .cell, .object]'

sed -i '0,/"dest_x" value="3"/s//"dest_x" value="2"/' maps/harbor.tmx
region-lint --start harbor maps --link 'cave:2,2 -> attic'
printf '[world]\nstart = "harbor"\nlink = ["harbor -> attic", "cave -> isel"]\n' >tilewright.toml
region-lint --world maps
region-lint maps/harbor.tmx
exits 2 region-lint --world --start habror maps
exits 2 region-lint --world --link harbor maps
