# For find_package(Tilewright), which provides the target Tilewright::libmap.
# The library is static, so a program links its dependencies too.
include(${CMAKE_CURRENT_LIST_DIR}/Dependencies.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TilewrightTargets.cmake)
