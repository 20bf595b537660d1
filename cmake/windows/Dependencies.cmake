# The targets of ../Dependencies.cmake for a MinGW build on Debian: from the machine's own packages
# where a library is only headers, and from the sources that get-sources.sh unpacked where it is not.
include(ExternalProject)
enable_language(C)
set(sources ${PROJECT_BINARY_DIR}/sources)

find_package(Threads REQUIRED)
set(ZLIB_USE_STATIC_LIBS ON)
find_package(ZLIB REQUIRED)

# /usr/include itself must stay out of the search path: its C library is Linux's.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name CLI fmt nlohmann stb toml++ xxhash.h)
  file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
foreach(target CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json PkgConfig::toml PkgConfig::xxhash
        Iconv::Iconv JPEG::JPEG)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE ${headers})
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)

function(library_from_source target include_folder)
  string(MAKE_C_IDENTIFIER ${target} name)
  file(GLOB files ${ARGN})
  add_library(${name} STATIC ${files})
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
  target_include_directories(${name} SYSTEM PUBLIC ${include_folder})
  add_library(${target} ALIAS ${name})
endfunction()

file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image.h>
#include <stb_image_write.h>
]])
library_from_source(PkgConfig::stb ${headers}/stb ${PROJECT_BINARY_DIR}/stb.c)
library_from_source(pugixml::pugixml ${sources}/pugixml/src ${sources}/pugixml/src/pugixml.cpp)
library_from_source(PkgConfig::deflate ${sources}/libdeflate ${sources}/libdeflate/lib/*.c
                    ${sources}/libdeflate/lib/x86/*.c)
library_from_source(GIF::GIF ${sources}/giflib ${sources}/giflib/[de]gif_lib.c
                    ${sources}/giflib/gif_[eh]*.c ${sources}/giflib/gifalloc.c
                    ${sources}/giflib/quantize.c ${sources}/giflib/openbsd-reallocarray.c)
library_from_source(PkgConfig::webp ${sources}/libwebp/src ${sources}/libwebp/src/dec/*.c
                    ${sources}/libwebp/src/enc/*.c ${sources}/libwebp/src/dsp/*.c
                    ${sources}/libwebp/src/utils/*.c ${sources}/libwebp/sharpyuv/*.c)
target_include_directories(PkgConfig__webp PRIVATE ${sources}/libwebp)
library_from_source(PkgConfig::zstd ${sources}/libzstd/lib ${sources}/libzstd/lib/common/*.c
                    ${sources}/libzstd/lib/compress/*.c ${sources}/libzstd/lib/decompress/*.c)
target_compile_definitions(PkgConfig__zstd PRIVATE ZSTD_DISABLE_ASM ZSTD_NO_INLINE)
library_from_source(PkgConfig::utf8proc ${sources}/utf8proc ${sources}/utf8proc/utf8proc.c)
target_compile_definitions(PkgConfig__utf8proc PUBLIC UTF8PROC_STATIC)

file(CONFIGURE OUTPUT md/config.h CONTENT "")
library_from_source(PkgConfig::md ${sources}/libmd/include ${sources}/libmd/src/md5.c)
target_include_directories(PkgConfig__md PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/md)

set(pcre2 ${PROJECT_BINARY_DIR}/pcre2)
configure_file(${sources}/pcre2/src/config.h.generic ${pcre2}/config.h COPYONLY)
configure_file(${sources}/pcre2/src/pcre2.h.generic ${pcre2}/pcre2.h COPYONLY)
configure_file(${sources}/pcre2/src/pcre2_chartables.c.dist ${pcre2}/pcre2_chartables.c COPYONLY)
file(GLOB pcre2_files ${sources}/pcre2/src/pcre2_*.c)
list(FILTER pcre2_files EXCLUDE REGEX "dftables|fuzzsupport|printint|ucptables|jit_(match|misc|test)")
library_from_source(PkgConfig::pcre2 ${pcre2} ${pcre2_files} ${pcre2}/pcre2_chartables.c)
target_include_directories(PkgConfig__pcre2 PRIVATE ${sources}/pcre2/src)
target_compile_definitions(PkgConfig__pcre2 PUBLIC PCRE2_STATIC
                           PRIVATE HAVE_CONFIG_H PCRE2_CODE_UNIT_WIDTH=8 SUPPORT_UNICODE)

set(jpeg ${PROJECT_BINARY_DIR}/jpeg)
file(MAKE_DIRECTORY ${jpeg})
ExternalProject_Add(jpeg_turbo SOURCE_DIR ${sources}/libjpeg-turbo BINARY_DIR ${jpeg}
  CMAKE_ARGS --toolchain ${CMAKE_CURRENT_LIST_DIR}/toolchain.cmake -DENABLE_SHARED=OFF -DWITH_SIMD=OFF
             -DWITH_TURBOJPEG=OFF -DCMAKE_INSTALL_PREFIX=${jpeg}
  BUILD_COMMAND ${CMAKE_COMMAND} --build ${jpeg} --target jpeg-static
  INSTALL_COMMAND "" BUILD_BYPRODUCTS ${jpeg}/libjpeg.a LOG_CONFIGURE ON LOG_BUILD ON)
target_include_directories(JPEG::JPEG INTERFACE ${sources}/libjpeg-turbo ${jpeg})
target_link_libraries(JPEG::JPEG INTERFACE ${jpeg}/libjpeg.a)
add_dependencies(JPEG::JPEG jpeg_turbo)
