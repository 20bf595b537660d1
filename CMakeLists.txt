cmake_minimum_required(VERSION 3.23)
project(Tilewright VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Command-line tools for tile-based game maps")

option(TILEWRIGHT_TOOLS "Build the command-line tools" ${PROJECT_IS_TOP_LEVEL})
option(TILEWRIGHT_TESTS "Build the tests" OFF)
option(TILEWRIGHT_WERROR "Treat warnings as errors" OFF)
set(TILEWRIGHT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(libmap)
if(TILEWRIGHT_TOOLS)
  add_subdirectory(tools)
endif()
if(TILEWRIGHT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
