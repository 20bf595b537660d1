# Runs the whole pipeline on a generated island: cmake -DBIN=DIR -DOUT=DIR -P Demo.cmake
file(MAKE_DIRECTORY ${OUT})

# Runs tools joined by pipes; each starts with the word COMMAND.
function(pipeline)
  string(REPLACE ";COMMAND;" " | " shown "${ARGN}")
  string(REPLACE "COMMAND;" "" shown "${shown}")
  string(REPLACE ";" " " shown "${shown}")
  message("$ ${shown}")
  string(REPLACE "COMMAND;" "COMMAND;${BIN}/" commands "${ARGN}")
  execute_process(${commands} WORKING_DIRECTORY ${OUT} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(island COMMAND mapgen --kind island --size 128x128 --seed 7 COMMAND autotile COMMAND wallfix
    COMMAND pathcheck -o - COMMAND region-lint -o -)
pipeline(${island} COMMAND bake-minimap -o island.png)
pipeline(${island} COMMAND mapconv -o island.scene --quiet)
pipeline(COMMAND mapconv island.scene -o island.map --quiet)
pipeline(COMMAND mapconv island.scene -o tiled/island.tmx --quiet)
pipeline(COMMAND bake-minimap island.scene --size 2048 -o island-large.png)

message("
The results are in ${OUT}:
  island.png, island-large.png   the minimap, and a closer look
  island.map, island.rgn         the server's cells and regions
  tiled/island.tmx               the map, to open in Tiled
The tools are in ${BIN}.")
