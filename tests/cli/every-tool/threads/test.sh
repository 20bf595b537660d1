# shellcheck shell=bash
# No tool's output depends on the number of cores.
for jobs in 1 4; do
    cp -r "$SOURCE/samples/world" "j$jobs"
    (
        cd "j$jobs" || exit
        autotile . --in-place -j "$jobs" --json >autotile.txt
        wallfix . --in-place -j "$jobs" --json >wallfix.txt
        region-lint . --world --start village -j "$jobs" --json >lint.txt
        pathcheck . --world -j "$jobs" --json >walk.txt
        scenesim . --players 10 --seconds 1 --scheme all -j "$jobs" --json >crowd.txt
        bake-minimap . --size 128 --out-dir minimaps -j "$jobs"
        bake-minimap caves.tmx --size 600 -o large.png -j "$jobs"
    )
done
diff -r j1 j4
