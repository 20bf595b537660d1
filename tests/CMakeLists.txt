find_package(doctest REQUIRED)

tilewright_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(test_support STATIC ${sources})
tilewright_target(test_support)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
target_link_libraries(test_support PUBLIC libmap doctest::doctest fmt::fmt ZLIB::ZLIB
                      nlohmann_json::nlohmann_json)
set(environment TILEWRIGHT_SOURCE=${PROJECT_SOURCE_DIR} TILEWRIGHT_SANITIZE=${TILEWRIGHT_SANITIZE})

# Adds the test `name`, and its program test_NAME, from the sources in `ARGN`.
function(tilewright_test name)
  string(REGEX REPLACE "^unit/" "" program ${name})
  string(MAKE_C_IDENTIFIER test_${program} program)
  add_executable(${program} ${ARGN})
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP ${program})
  tilewright_target(${program})
  # Test code is quicker to run unoptimised than to optimise.
  target_compile_options(${program} PRIVATE -O0)
  target_link_libraries(${program} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${program} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endfunction()

# One program for each folder of unit/, which mirrors libmap/.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} unit/*.cpp)
list(TRANSFORM sources REPLACE "/[^/]*$" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  file(GLOB sources ${folder}/*.cpp)
  tilewright_test(${folder} ${sources})
endforeach()
tilewright_test(layout layout/includes_test.cpp)

# One test for each folder cli/TOOL/CASE.
if(TILEWRIGHT_TOOLS)
  file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} cli/*/*/test.sh)
endif()
foreach(script IN LISTS scripts)
  cmake_path(GET script PARENT_PATH case)
  add_test(NAME ${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/cli/run.sh
           ${PROJECT_BINARY_DIR}/bin ${CMAKE_CURRENT_SOURCE_DIR}/${case})
  set_tests_properties(${case} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                       ENVIRONMENT "TILEWRIGHT_SANITIZE=${TILEWRIGHT_SANITIZE}")
endforeach()

# A tool over a small format that has many maps in a file, for cli/every-tool/many-maps.
if(TILEWRIGHT_TOOLS)
  add_executable(shelf-tool shelf/shelf.cpp)
  tilewright_target(shelf-tool)
  target_link_libraries(shelf-tool PRIVATE tools_common)
endif()

# For bench/bench_ldtk.py.
add_executable(bench-auto-layers bench/auto_layers.cpp)
tilewright_target(bench-auto-layers)
target_link_libraries(bench-auto-layers PRIVATE libmap fmt::fmt)

# For bench/bench_pictures.py.
pkg_check_modules(spng IMPORTED_TARGET spng)
if(spng_FOUND)
  add_executable(bench-png bench/png_decoders.cpp)
  tilewright_target(bench-png)
  target_link_libraries(bench-png PRIVATE libmap fmt::fmt PkgConfig::stb PkgConfig::spng)
endif()

# The sample program, built here too so that it is linted and run with the rest.
add_executable(find-route ../samples/find-route/main.cpp)
tilewright_target(find-route)
target_link_libraries(find-route PRIVATE libmap)
add_test(NAME samples/find-route COMMAND find-route ${PROJECT_SOURCE_DIR}/samples/world/village.tmx)
set_tests_properties(samples/find-route PROPERTIES
                     PASS_REGULAR_EXPRESSION "\"to caves\": [1-9][0-9]* steps")

# The tests that run several threads, for ThreadSanitizer.
set(threaded core image render)
list(TRANSFORM threaded PREPEND unit/ OUTPUT_VARIABLE cases)
list(TRANSFORM threaded PREPEND test_)
if(TILEWRIGHT_TOOLS)
  list(APPEND cases cli/every-tool/batch cli/every-tool/threads)
  list(APPEND threaded tools)
endif()
set_property(TEST ${cases} APPEND PROPERTY LABELS threads)
add_custom_target(threaded_tests)
add_dependencies(threaded_tests ${threaded})

add_subdirectory(fuzz)
