include("${CMAKE_CURRENT_LIST_DIR}/tilt2048-targets.cmake")
