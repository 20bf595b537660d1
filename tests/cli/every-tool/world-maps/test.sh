# shellcheck shell=bash
# A world is a format like any other, whose maps have files of their own.
mapgen --kind maze --size 13x13 -o m_0_0.scene
mkdir cave
for copy in m_1_0 cave/m_1_0; do cp m_0_0.scene "$copy.scene"; done
cat >all.world <<'END'
{"maps": [{"fileName": "cave/m_1_0.scene"}],
 "patterns": [{"regexp": "(?i)M_(?<x>\\d+)_(?<y>\\d+)\\.scene", "multiplierX": 32}]}
END
listed() { mapinfo "$@" --json | grep -o '"file": *"[^"]*"' | cut -d'"' -f4 | xargs; }

listed all.world
listed 'all.world#m_0_0' 'all.world#cave/m_1_0.scene'
exits 2 mapinfo 'all.world#m_1_0'
exits 2 mapinfo 'all.world#m_0_1'
mapconv all.world --out-dir copy
find copy -type f | sort
exits 2 mapconv m_0_0.scene -o new.world

echo '{"maps": [{"fileName": "loop.world"}]}' >loop.world
exits 2 mapinfo loop.world
