# shellcheck shell=bash
# A door that could be checked only in part, or not at all, is not passed in silence.
need jq
cat >tilewright.toml <<'CONFIG'
[[cells]]
objects = { class = "wall" }
effect = "block"

[[portals]]
objects = { class = "door" }
map = "{to}"
place = "{at}"
CONFIG
# object ID CLASS NAME [PROPERTY=VALUE...]
object() {
    echo "<object id='$1' type='$2' name='$3' x='$(($1 * 16))' y='8' width='8' height='8'><properties>"
    for pair in "${@:4}"; do echo "<property name='${pair%%=*}' value='${pair#*=}'/>"; done
    echo "</properties></object>"
}
map() {
    echo "<map orientation='orthogonal' width='20' height='3' tilewidth='8' tileheight='8'><objectgroup>"
    cat
    object 9 wall ''
    echo "</objectgroup></map>"
}
{
    object 1 door sound to=inn at=cellar
    object 2 door twice to=inn at=hall
    object 3 door blank to= at=hall
    object 4 door misspelt too=inn at=hall
    object 5 door only-a-place
} | map >town.tmx
{ object 1 spot hall && object 2 spot hall && object 3 spot cellar; } | map >inn.tmx

said=$(region-lint --world . --json | jq -c '[.findings[] | select(.rule | startswith("portal")) | [.object, .rule, .severity]] | sort')
[[ $said == '[[2,"portal-ambiguous-place","warning"],[3,"portal-incomplete","warning"],[4,"portal-incomplete","warning"]]' ]] ||
    fail "$said"
