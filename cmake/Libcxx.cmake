# Linux's fmt and toml++ are built for libstdc++, so with libc++ their header-only modes are used.
# pugixml serves as it is, because no standard type passes between it and libmap.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION version TILEWRIGHT_HAVE_LIBCXX)
if(TILEWRIGHT_HAVE_LIBCXX AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_compile_definitions(FMT_HEADER_ONLY)
  set_target_properties(PkgConfig::toml PROPERTIES
                        INTERFACE_COMPILE_OPTIONS "" INTERFACE_LINK_LIBRARIES "")
endif()
