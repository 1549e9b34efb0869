include(CMakeFindDependencyMacro)
# Not for our own sake: projects may count on Threads::Threads being defined.
find_dependency(Threads)
include("${CMAKE_CURRENT_LIST_DIR}/tilt2048-targets.cmake")
