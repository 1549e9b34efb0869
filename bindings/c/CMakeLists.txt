# Gives the targets tilt2048::static and tilt2048::shared, whose code cargo builds.
cmake_minimum_required(VERSION 3.21)
file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/../../Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tilt2048 VERSION ${version} LANGUAGES C)

include(GNUInstallDirs)
find_program(CARGO cargo REQUIRED)
find_package(Threads REQUIRED)
set(TILT2048_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(TILT2048_INSTALL "Install the headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})
option(TILT2048_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})

set(object "${CMAKE_CURRENT_BINARY_DIR}/tilt2048${CMAKE_C_OUTPUT_EXTENSION}")
add_custom_target(tilt2048_cargo
  COMMAND "${CMAKE_COMMAND}" "-DCARGO=${CARGO}" "-DTARGET_DIR=${TILT2048_CARGO_TARGET_DIR}"
    "-DLINKER=${CMAKE_LINKER}" "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DFOR_APPLE=${APPLE}"
    "-DOBJECT=${object}" -P cmake/build-object.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${object}"
  VERBATIM)

foreach(kind STATIC SHARED)
  string(TOLOWER ${kind} name)
  add_library(tilt2048_${name} ${kind} "${object}")
  add_library(tilt2048::${name} ALIAS tilt2048_${name})
  add_dependencies(tilt2048_${name} tilt2048_cargo)
  set_target_properties(tilt2048_${name} PROPERTIES
    OUTPUT_NAME tilt2048_c EXPORT_NAME ${name} LINKER_LANGUAGE C)
  target_include_directories(tilt2048_${name} SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
target_link_libraries(tilt2048_static PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
target_link_libraries(tilt2048_shared PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
# Releases only add to the interface, so the SONAME stays.
set_target_properties(tilt2048_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

if(TILT2048_INSTALL)
  include(cmake/install.cmake)
endif()
if(TILT2048_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
