# shellcheck shell=bash
# The audit finds a walled-in spawn and a start that is cut off, and stops a pipe only for the error.
exits 1 pathcheck keep.tmx --show --picture keep.png
[[ $(head -c 4 keep.png | tail -c 3) == PNG ]] || fail "no picture"
exits 1 pathcheck keep.tmx -o stopped.scene --quiet
[[ ! -e stopped.scene ]] || fail "a faulty map went through"
pathcheck keep.tmx --allow start-cut-off -o - 2>/dev/null | pathcheck --from gate --to inn
exits 2 pathcheck keep.tmx --to in
