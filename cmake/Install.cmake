include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tilewright)

# Only the listed headers are a promise to other programs; the rest stay free to change.
file(STRINGS libmap/installed-headers.txt headers)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS libmap/installed-headers.txt)
list(TRANSFORM headers PREPEND ${PROJECT_SOURCE_DIR}/libmap/)
target_sources(libmap PUBLIC FILE_SET HEADERS BASE_DIRS ${PROJECT_SOURCE_DIR} FILES ${headers})
install(TARGETS libmap EXPORT TilewrightTargets FILE_SET HEADERS
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT TilewrightTargets NAMESPACE Tilewright:: DESTINATION ${package_dir})
write_basic_package_version_file(TilewrightConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/TilewrightConfig.cmake cmake/Dependencies.cmake
        ${PROJECT_BINARY_DIR}/TilewrightConfigVersion.cmake DESTINATION ${package_dir})

install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tilewright)
install(FILES ${TILEWRIGHT_LEAFLET_LICENCE} DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tilewright
        RENAME leaflet-licence.txt)
install(DIRECTORY docs samples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tilewright
        USE_SOURCE_PERMISSIONS PATTERN out EXCLUDE)

# Installs what `TOOL --describe FORM` prints, as `path` under the data folder.
function(tilewright_describe tool form path)
  set(file ${PROJECT_BINARY_DIR}/share/${path})
  cmake_path(GET path PARENT_PATH folder)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${file} COMMAND ${tool} --describe ${form} > ${file} DEPENDS ${tool})
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
  set(descriptions ${descriptions} ${file} PARENT_SCOPE)
endfunction()

foreach(tool IN LISTS TILEWRIGHT_TOOL_NAMES)
  install(TARGETS ${tool})
  tilewright_describe(${tool} man man/man1/${tool}.1)
  tilewright_describe(${tool} bash bash-completion/completions/${tool})
  tilewright_describe(${tool} zsh zsh/vendor-completions/_${tool})
endforeach()
add_custom_target(descriptions ALL DEPENDS ${descriptions})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME tilewright)
set(CPACK_PACKAGE_CONTACT "The Tilewright authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Generates, auto-tiles, checks and draws the maps of 2D games, in Tiled's
formats and in those of online RPG servers. Includes the C++ library libmap.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What a program that links libmap needs.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, libfmt-dev, libstb-dev, libpugixml-dev, \
nlohmann-json3-dev, libtomlplusplus-dev, zlib1g-dev, libzstd-dev, libdeflate-dev, libxxhash-dev, \
libjpeg-dev, libgif-dev, libwebp-dev, libpcre2-dev, libutf8proc-dev, libmd-dev, libisal-dev")
include(CPack)
