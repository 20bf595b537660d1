cmake_minimum_required(VERSION 3.23)
project(FindRoute LANGUAGES CXX)

# Uses an installed Tilewright, or builds the one at -DTILEWRIGHT_GIT=URL.
if(TILEWRIGHT_GIT)
  include(FetchContent)
  FetchContent_Declare(Tilewright GIT_REPOSITORY ${TILEWRIGHT_GIT} GIT_TAG origin/HEAD)
  FetchContent_MakeAvailable(Tilewright)
else()
  find_package(Tilewright REQUIRED)
endif()

add_executable(find-route main.cpp)
target_link_libraries(find-route PRIVATE Tilewright::libmap)
