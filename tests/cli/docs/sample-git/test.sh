# shellcheck shell=bash
# Git shows a change to a map by the sample's own lines, and the workflow attaches its picture.
need git
PATH=$SOURCE/samples:$PATH
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_SYSTEM=/dev/null
mkdir game && cd game || exit
cp -R "$SOURCE/tests/cli/region-lint/world/maps" world
git init -q -b main . && git add . && git -c user.name=A -c user.email=a@example.org commit -qm Start
sed -n 's/^#   //p' "$SOURCE/samples/git-map-diff" | sh -e
sed -i 's/^1,0,0,1,0,0,0,1,/1,0,0,0,0,0,0,1,/' world/isle.tmx

git difftool -y -t maps -- '*.tmx' | grep -v '^  art'
[[ -s map-changes/world/isle.tmx.png ]]
git diff | grep '^[-+]'
mapedit -q world/harbor.tmx -e 'set ferry to=cave:1,1' --in-place
git diff world/harbor.tmx | grep '^[-+]'
git checkout -q world/harbor.tmx

git update-ref refs/remotes/origin/main HEAD
sed -n '/name: What changed/,/^$/s/^          //p' "$SOURCE/samples/github-workflow.yml" >../step.sh
GITHUB_BASE_REF=main RUNNER_TEMP=$PWD/.. sh -e ../step.sh >/dev/null
ls out/changes
