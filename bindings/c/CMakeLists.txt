# Gives the targets tilt2048::static and tilt2048::shared, which cargo builds.
cmake_minimum_required(VERSION 3.21)
project(tilt2048 LANGUAGES C)

find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)
set(TILT2048_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
set(library "${TILT2048_CARGO_TARGET_DIR}/release/libtilt2048_c")

add_custom_target(tilt2048_cargo
  COMMAND "${CARGO}" build --release --locked --package tilt2048-c --target-dir "${TILT2048_CARGO_TARGET_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${library}${CMAKE_STATIC_LIBRARY_SUFFIX}" "${library}${CMAKE_SHARED_LIBRARY_SUFFIX}"
  VERBATIM)

foreach(kind STATIC SHARED)
  string(TOLOWER "tilt2048::${kind}" target)
  add_library(${target} ${kind} IMPORTED GLOBAL)
  set_target_properties(${target} PROPERTIES
    IMPORTED_LOCATION "${library}${CMAKE_${kind}_LIBRARY_SUFFIX}"
    IMPORTED_NO_SONAME TRUE
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
  add_dependencies(${target} tilt2048_cargo)
endforeach()
target_link_libraries(tilt2048::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)

if(PROJECT_IS_TOP_LEVEL)
  enable_language(CXX)
  enable_testing()
  set(CMAKE_C_STANDARD 99)
  set(CMAKE_CXX_STANDARD 17)
  set(CMAKE_C_EXTENSIONS OFF)
  set(CMAKE_CXX_EXTENSIONS OFF)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror)

  add_executable(example_c examples/tilt.c)
  target_link_libraries(example_c tilt2048::static)
  add_test(NAME example_c COMMAND example_c)
  set_tests_properties(example_c PROPERTIES PASS_REGULAR_EXPRESSION "^4 4 0 0\n4 2 0 0\n8 8 0 0\n")

  add_executable(example_cpp examples/expand.cpp)
  target_link_libraries(example_cpp tilt2048::shared)
  add_test(NAME example_cpp COMMAND example_cpp)
  set_tests_properties(example_cpp PROPERTIES PASS_REGULAR_EXPRESSION "^2 boards have 5 legal moves")

  foreach(kind static shared)
    add_executable(test_${kind} tests/test.c)
    target_link_libraries(test_${kind} tilt2048::${kind} Threads::Threads)
    add_test(NAME test_${kind} COMMAND test_${kind} "${CMAKE_CURRENT_SOURCE_DIR}/../../tests/cases.txt")
  endforeach()
endif()
