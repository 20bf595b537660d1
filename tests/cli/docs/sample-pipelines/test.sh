# shellcheck shell=bash
# The sample pipelines rebuild only what a change touches; the hook and Tiled's commands run.
need make ninja git jq
unset MAKEFLAGS MAKELEVEL

for builder in make ninja; do
    cp -r "$SOURCE/samples" "$builder"
    cd "$builder" || exit
    rm -rf out
    # Says what a change to that file would have rebuilt.
    after_touching() {
        touch -d '+1 minute' "$1"
        "$builder" -n "${verbose[@]}" 2>/dev/null | grep -oP '(-o|--sarif) out/\K\S+' | sort | xargs echo "$builder, $1:"
        touch -r Makefile "$1"
    }
    verbose=()
    [[ $builder == make ]] || verbose=(-v)
    "$builder" -j 2 >log 2>&1 || fail "$(<log)"
    "$builder" -n "${verbose[@]}" | grep -c depfile || true
    after_touching world/caves.tmx
    after_touching world/art/terrain.tsx
    cd ..
done

cd make || exit
jq -r '.commands[] | "\(.command) \(.arguments)"' world.tiled-project |
    sed 's|%mappath|world|; s|%mapfile|world/caves.tmx|' | bash -e >log 2>&1 || fail "$(<log)"

git init -q
cp pre-commit .git/hooks/
commit() { git add world tilewright.toml && git -c user.name=Test -c user.email=test@example.com commit -qm Maps; }
commit
sed -i 's/value="village"/value="vilage"/' world/caves.tmx
exits 1 commit 2>&1 | grep -o 'portal-unknown-map'
