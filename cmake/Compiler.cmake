set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(TILEWRIGHT_SANITIZE)
  add_compile_options(-fsanitize=${TILEWRIGHT_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${TILEWRIGHT_SANITIZE})
endif()

# Gives a target of ours the project's language level and warnings.
function(tilewright_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  if(CMAKE_BUILD_TYPE STREQUAL Sanitize AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Unoptimised, half the time of a build is spent reading these.
    if(target STREQUAL libmap)
      target_precompile_headers(libmap PRIVATE <algorithm> <deque> <functional> <mutex> <set>
                                <fmt/core.h> <nlohmann/json.hpp> <libmap/scene/scene.hpp>)
    elseif(TARGET libmap)
      target_precompile_headers(${target} REUSE_FROM libmap)
    endif()
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /W3)
    return()
  endif()
  # Fused multiply-add would make results depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow
                         -Wno-missing-field-initializers $<$<BOOL:${TILEWRIGHT_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # GCC 12 raises these falsely inside std::string and std::optional.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized
                           -Wno-stringop-overflow -Wno-stringop-overread -Wno-array-bounds)
    if(CMAKE_UNITY_BUILD)
      # It takes the files that a unity build includes for headers.
      target_compile_options(${target} PRIVATE -Wno-subobject-linkage)
    endif()
  else()
    # Clang raises this inside GCC 12's std::stable_sort.
    target_compile_options(${target} PRIVATE -Wno-deprecated-declarations)
  endif()
endfunction()

# Sets `out` to the sources under `folder`. In a unity build, each folder is compiled as one file.
function(tilewright_sources out folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH parent)
    cmake_path(RELATIVE_PATH parent BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${parent} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
  set(${out} ${sources} PARENT_SCOPE)
endfunction()
