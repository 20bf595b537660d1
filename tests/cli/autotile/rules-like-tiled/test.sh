# shellcheck shell=bash
# Random Automapping rules of the legacy form give what Tiled gives.
need tiled python3
PYTHONPATH=$SOURCE/tests/bench python3 -B random_rules.py 60 "$SOURCE/samples/cliff/cliff.png"
