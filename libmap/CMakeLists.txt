tilewright_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
if(CMAKE_BUILD_TYPE STREQUAL Sanitize AND TILEWRIGHT_SANITIZE MATCHES address)
  # Sanitized builds are unoptimised, to compile quickly; but most tests draw the built-in art.
  tilewright_sources(art ${CMAKE_CURRENT_SOURCE_DIR}/art)
  list(REMOVE_ITEM sources ${art})
  add_library(libmap_art OBJECT ${art})
  tilewright_target(libmap_art)
  target_include_directories(libmap_art PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(libmap_art PRIVATE -O2)
  list(APPEND sources $<TARGET_OBJECTS:libmap_art>)
endif()
include(${PROJECT_SOURCE_DIR}/cmake/WebFiles.cmake)
tilewright_embed_web_files(${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
add_library(libmap STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/web_files.cpp)
add_library(Tilewright::libmap ALIAS libmap)
tilewright_target(libmap)
set_target_properties(libmap PROPERTIES OUTPUT_NAME map)
# Its system headers define macros that other files must not see.
set_source_files_properties(core/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(libmap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_definitions(libmap PRIVATE TILEWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(libmap PRIVATE
  Threads::Threads ZLIB::ZLIB Iconv::Iconv fmt::fmt pugixml::pugixml JPEG::JPEG GIF::GIF
  nlohmann_json::nlohmann_json PkgConfig::toml PkgConfig::pcre2 PkgConfig::utf8proc PkgConfig::md
  PkgConfig::stb PkgConfig::zstd PkgConfig::xxhash PkgConfig::deflate PkgConfig::webp)
if(isal_FOUND)
  target_link_libraries(libmap PRIVATE PkgConfig::isal)
  target_compile_definitions(libmap PRIVATE TILEWRIGHT_HAVE_ISAL)
endif()
