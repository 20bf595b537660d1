# The target `archive`, which writes the tools into a file that needs no installing. See pack.sh.
set(archive_name tilewright-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
string(TOLOWER ${archive_name} archive_name)
add_custom_target(archive USES_TERMINAL VERBATIM
                  COMMAND bash ${CMAKE_CURRENT_LIST_DIR}/pack.sh ${archive_name} ${TILEWRIGHT_TOOL_NAMES})
add_dependencies(archive tools)
if(MINGW)
  return()
endif()

# One program of all the tools holds libmap once, not ten times. It takes their object files as they
# are, but for the name of each `main`; so two tools must not use one name for different things.
foreach(tool IN LISTS TILEWRIGHT_TOOL_NAMES)
  string(MAKE_C_IDENTIFIER ${tool}_main main)
  add_custom_command(OUTPUT dist/${tool}.o DEPENDS $<TARGET_OBJECTS:${tool}> COMMAND_EXPAND_LISTS
                     COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:${tool}> -o dist/${tool}.o
                     COMMAND ${CMAKE_OBJCOPY} --redefine-sym main=${main} dist/${tool}.o)
  get_target_property(libraries ${tool} LINK_LIBRARIES)
  list(APPEND tool_libraries ${libraries})
  list(APPEND tool_objects dist/${tool}.o)
  string(APPEND declarations "extern \"C\" int ${main}(int, char**);\n")
  string(APPEND entries "{\"${tool}\", ${main}},")
endforeach()
file(CONFIGURE OUTPUT dist/tool_mains.hpp @ONLY CONTENT [[
#include <map>
#include <string_view>
@declarations@
const std::map<std::string_view, int (*)(int, char**)> tool_mains{@entries@};
]])

add_executable(all-tools EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/all_tools.cpp ${tool_objects})
target_include_directories(all-tools PRIVATE ${PROJECT_BINARY_DIR}/dist)
target_link_libraries(all-tools PRIVATE ${tool_libraries})
add_dependencies(all-tools tools)
add_executable(launcher EXCLUDE_FROM_ALL ${CMAKE_CURRENT_LIST_DIR}/launcher.cpp)
target_link_options(launcher PRIVATE -static)
foreach(target all-tools launcher)
  tilewright_target(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY dist)
endforeach()
add_dependencies(archive all-tools launcher descriptions)
