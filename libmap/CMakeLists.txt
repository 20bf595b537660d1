tilewright_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(libmap STATIC ${sources})
add_library(Tilewright::libmap ALIAS libmap)
tilewright_target(libmap)
set_target_properties(libmap PROPERTIES OUTPUT_NAME map)
# Its system headers define macros that other files must not see.
set_source_files_properties(core/system.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(libmap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
target_compile_definitions(libmap PRIVATE TILEWRIGHT_VERSION="${PROJECT_VERSION}")
target_link_libraries(libmap PRIVATE
  Threads::Threads ZLIB::ZLIB Iconv::Iconv fmt::fmt pugixml::pugixml JPEG::JPEG GIF::GIF
  nlohmann_json::nlohmann_json PkgConfig::toml
  PkgConfig::stb PkgConfig::zstd PkgConfig::xxhash PkgConfig::deflate)
if(isal_FOUND)
  target_link_libraries(libmap PRIVATE PkgConfig::isal)
  target_compile_definitions(libmap PRIVATE TILEWRIGHT_HAVE_ISAL)
endif()
