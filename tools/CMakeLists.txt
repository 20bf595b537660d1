if(NOT TARGET CLI11::CLI11)
  find_package(CLI11 REQUIRED)
  pkg_check_modules(edit IMPORTED_TARGET GLOBAL libedit)
endif()

tilewright_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/common)
add_library(tools_common STATIC ${sources})
tilewright_target(tools_common)
target_compile_definitions(tools_common PRIVATE TILEWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(tools_common PUBLIC libmap fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE CLI11::CLI11)

# A tool is NAME.cpp, with whatever else it needs in the folder NAME.
file(GLOB mains CONFIGURE_DEPENDS *.cpp)
foreach(main IN LISTS mains)
  cmake_path(GET main STEM tool)
  tilewright_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/${tool})
  string(MAKE_C_IDENTIFIER tools/${tool} group)
  set_source_files_properties(${main} PROPERTIES UNITY_GROUP ${group})
  add_executable(${tool} ${main} ${sources})
  tilewright_target(${tool})
  target_link_libraries(${tool} PRIVATE tools_common)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  list(APPEND tools ${tool})
endforeach()
set(TILEWRIGHT_TOOL_NAMES ${tools} PARENT_SCOPE)
add_custom_target(tools DEPENDS ${tools})
add_custom_target(demo DEPENDS ${tools} USES_TERMINAL
                  COMMAND ${CMAKE_COMMAND} -DBIN=${PROJECT_BINARY_DIR}/bin
                  -DOUT=${PROJECT_BINARY_DIR}/demo -P ${PROJECT_SOURCE_DIR}/cmake/Demo.cmake)

if(edit_FOUND AND TARGET mapedit)
  target_link_libraries(mapedit PRIVATE PkgConfig::edit)
  target_compile_definitions(mapedit PRIVATE TILEWRIGHT_HAVE_LIBEDIT)
endif()
