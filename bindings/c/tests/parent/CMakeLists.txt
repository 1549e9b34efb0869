# A user's project that builds tilt2048 from SOURCE, and installs a package of its own that needs it.
cmake_minimum_required(VERSION 3.21...3.31)
project(parent LANGUAGES C)

set(TILT2048_INSTALL ON)
add_subdirectory("${SOURCE}" tilt2048)

# Rust links to system libraries of these names.
foreach(name util rt)
  add_library(${name} STATIC util.c)
  target_link_libraries(${name} PUBLIC tilt2048::static)
endforeach()
install(TARGETS util rt EXPORT parent)
install(EXPORT parent NAMESPACE parent:: DESTINATION lib/cmake/parent)

enable_testing()
add_executable(alone ../maths.c)
target_compile_definitions(alone PRIVATE WITHOUT_TILT2048)
target_link_libraries(alone m)

# A program that links these libraries must get the system's maths, and not Rust's.
function(expect_own_maths name)
  add_executable(${name} ../maths.c)
  target_link_libraries(${name} ${ARGN})
  add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    -DFIRST=$<TARGET_FILE:alone> -DSECOND=$<TARGET_FILE:${name}>
    -P "${CMAKE_CURRENT_SOURCE_DIR}/../same-output.cmake")
endfunction()
expect_own_maths(static tilt2048::static m)
expect_own_maths(static_with_flag tilt2048::static -lm)
expect_own_maths(shared tilt2048::shared m)
expect_own_maths(indirect util m)
