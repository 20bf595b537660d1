# shellcheck shell=bash
# Completions and man pages are made from the options.
# shellcheck source=/dev/null
source <(for tool in $(all_tools); do "$tool" --describe bash; done)
offers() {
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    "_tilewright_$1"
    echo "$* -> ${COMPREPLY[*]}"
}
offers mapgen --ki
offers mapgen --kind d
offers mapgen --kind = d
offers region-lint --allow portal-lands
offers bake-minimap -o ''
autotile --describe man | grep -F 'missing NAME'
