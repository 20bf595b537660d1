# The pages' own files and Leaflet's become one source file, so that the tools need none at run time.
find_file(TILEWRIGHT_LEAFLET_SCRIPT NAMES leaflet.min.js leaflet.js REQUIRED NO_CMAKE_FIND_ROOT_PATH
          PATHS /usr/share/javascript/leaflet DOC "Leaflet 1.7 or later; leaflet.css lies beside it")
cmake_path(GET TILEWRIGHT_LEAFLET_SCRIPT PARENT_PATH leaflet_folder)
find_file(TILEWRIGHT_LEAFLET_LICENCE NAMES copyright LICENSE REQUIRED NO_DEFAULT_PATH
          NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/doc/libjs-leaflet ${leaflet_folder}/..
          DOC "Leaflet's licence notice")

# Writes `source`, which defines the function in libmap/report/web_files.hpp.
function(tilewright_embed_web_files source)
  set(folder ${PROJECT_SOURCE_DIR}/libmap/report/web)
  file(GLOB names CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.css ${folder}/*.html ${folder}/*.js)
  list(TRANSFORM names PREPEND ${folder}/ OUTPUT_VARIABLE files)
  list(APPEND names leaflet.js leaflet.css leaflet-licence.txt)
  list(APPEND files ${TILEWRIGHT_LEAFLET_SCRIPT} ${leaflet_folder}/leaflet.css
       ${TILEWRIGHT_LEAFLET_LICENCE})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(name file IN ZIP_LISTS names files)
    file(READ ${file} bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
    string(MAKE_C_IDENTIFIER ${name} array)
    string(APPEND arrays "const unsigned char ${array}[] = {${bytes}};\n")
    string(APPEND entries "{\"${name}\", {reinterpret_cast<const char*>(${array}), sizeof ${array}}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
// NOLINTBEGIN
#include "libmap/report/web_files.hpp"
@arrays@
const std::map<std::string_view, std::string_view>& libmap::web_files() {
    static const std::map<std::string_view, std::string_view> files{@entries@};
    return files;
}
// NOLINTEND
]])
endfunction()
