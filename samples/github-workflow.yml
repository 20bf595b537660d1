# Checks the maps of a game on every push. Copy it to .github/workflows/maps.yml.
# It expects the package from `make package` in the game's repository, under tools/.
name: Maps
on: [push, pull_request]

jobs:
  maps:
    runs-on: ubuntu-latest
    container: debian:bookworm
    permissions:
      contents: read
      security-events: write
    steps:
      - run: apt-get update && apt-get install -y git ca-certificates
      - uses: actions/checkout@v4
      - run: apt-get install -y ./tools/tilewright_*.deb
      - run: autotile world --out-dir out/tiled && wallfix out/tiled --in-place
      - run: region-lint --world out/tiled --sarif out/lint.sarif --html out/report.html
      - run: pathcheck --world out/tiled
      - run: bake-minimap out/tiled --out-dir out/minimaps
      - uses: github/codeql-action/upload-sarif@v3
        if: always() && hashFiles('out/lint.sarif') != ''
        with:
          sarif_file: out/lint.sarif
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: maps
          path: out
