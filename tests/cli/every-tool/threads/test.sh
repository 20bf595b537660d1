# shellcheck shell=bash
# No tool's output depends on the number of cores.
{
    printf 'type octile\nheight 2\nwidth 40\nmap\n'
    printf '%040d\n' 0 | tr 0 .
    printf '%020d\n' 0 | sed 's/0/.@/g'
} >open.map
{
    echo version 1
    for route in {1..300}; do printf '0\topen.map\t40\t2\t0\t0\t%d\t0\t%d\n' $((route % 40)) $((route % 40)); done
} >open.scen

for jobs in 1 4; do
    cp -r "$SOURCE/samples/world" "j$jobs"
    (
        cd "j$jobs" || exit
        autotile . --in-place -j "$jobs" --json >autotile.txt
        wallfix . --in-place -j "$jobs" --json >wallfix.txt
        region-lint . --world --start village -j "$jobs" --json >lint.txt
        pathcheck . --world -j "$jobs" --json >walk.txt
        pathcheck ../open.map --scen ../open.scen -j "$jobs" --json >routes.txt 2>/dev/null
        scenesim . --players 10 --seconds 1 --scheme all -j "$jobs" --json >crowd.txt
        bake-minimap . --size 128 --out-dir minimaps -j "$jobs"
        bake-minimap caves.tmx --size 600 -o large.png -j "$jobs"
    )
done
diff -r j1 j4
