# Checks the maps of a game on every push. Copy it to .github/workflows/maps.yml.
# It expects the Linux archive from `make dist` in the game's repository, under tools/.
name: Maps
on: [push, pull_request]

jobs:
  maps:
    runs-on: ubuntu-latest
    permissions:
      actions: read
      contents: read
      security-events: write
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - name: Unpack the tools
        run: |
          tar -xzf tools/tilewright-*-linux-x86_64.tar.gz -C "$RUNNER_TEMP"
          echo "$RUNNER_TEMP"/tilewright-*/bin >>"$GITHUB_PATH"

      # Before and after, as pictures among the artifacts. Exit 1 only means that maps differ.
      - name: What changed for players
        if: ${{ github.event_name == 'pull_request' }}
        run: |
          mkdir "$RUNNER_TEMP/base"
          git archive "origin/$GITHUB_BASE_REF" | tar -x -C "$RUNNER_TEMP/base"
          mapinfo world --diff "$RUNNER_TEMP/base/world" --picture out/changes || [ $? = 1 ]

      # The maps as committed, so that findings appear beside the changed lines.
      - run: region-lint --world world --sarif out/sarif/lint.sarif --html out/report.html
      - run: pathcheck --world world --sarif out/sarif/walk.sarif
        if: ${{ !cancelled() }}
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() && hashFiles('out/sarif/*') != '' }}
        with:
          sarif_file: out/sarif

      # The maps as shipped, whose walls now block.
      - run: autotile world --out-dir out/tiled && wallfix out/tiled --in-place
      - run: region-lint --world out/tiled && pathcheck --world out/tiled
      - run: bake-minimap out/tiled --out-dir out/minimaps
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: maps
          path: out
