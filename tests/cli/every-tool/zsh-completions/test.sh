# shellcheck shell=bash
# Each line is typed into a real zsh, and ended with Tab.
need zsh
mkdir functions maps
touch harbor.tmx manual.txt
for tool in $(all_tools); do
    "$tool" --describe zsh >"functions/_$tool"
    typed+=("$tool --vers")
done
zsh -f press-tab.zsh "${typed[@]}" 'mapgen --kind d' 'region-lint --allow portal-lands-b' \
    'autotile har' 'autotile harbor.tmx --out-dir ma' 'mapconv harbor.tmx -o man' \
    'mapconv --format=tmj -q --in-p' 'mapconv --format=sce'
