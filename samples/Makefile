# Turns the rough maps in world/ into what a game ships, in out/. Try `make -j`.
# The depfiles see to it that a changed map or tileset rebuilds only what it touches.

NAMES := $(basename $(notdir $(wildcard world/*.tmx)))
TILED := $(NAMES:%=out/tiled/%.tmx)

all: $(NAMES:%=out/minimaps/%.png) $(NAMES:%=out/server/%.map) out/lint.sarif out/walk.sarif

out/rough/%.scene: world/%.tmx
	autotile $< -o $@ --depfile $@.d

out/tiled/%.tmx: out/rough/%.scene
	wallfix $< -o $@ --depfile $@.d

out/minimaps/%.png: out/tiled/%.tmx
	bake-minimap $< -o $@ --depfile $@.d

out/server/%.map: out/tiled/%.tmx
	mapconv $< -o $@ --depfile $@.d --allow content-dropped

out/lint.sarif: $(TILED)
	region-lint --world $(TILED) --sarif $@ --depfile $@.d

out/walk.sarif: $(TILED)
	pathcheck --world $(TILED) --sarif $@ --depfile $@.d

.PHONY: all
.DELETE_ON_ERROR:
.PRECIOUS: out/rough/%.scene
-include $(wildcard out/*.d out/*/*.d)
