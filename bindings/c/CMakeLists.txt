# Gives the targets tilt2048::static and tilt2048::shared, whose code cargo builds.
cmake_minimum_required(VERSION 3.21)
file(STRINGS "${CMAKE_CURRENT_SOURCE_DIR}/../../Cargo.toml" version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tilt2048 VERSION ${version} LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
find_program(CARGO cargo REQUIRED)
set(TILT2048_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
option(TILT2048_INSTALL "Install the headers, libraries and package files" ${PROJECT_IS_TOP_LEVEL})
option(TILT2048_TESTS "Build the tests and examples" ${PROJECT_IS_TOP_LEVEL})

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux is_linux)
# A Rust archive also defines sqrt, cbrt, fmod and more, which would replace the caller's own libm.
option(TILT2048_HIDE_SYMBOLS "Define only the headers' names. It needs ELF and objcopy" ${is_linux})

include(cmake/rust-target.cmake)
include(cmake/link-options.cmake)
set(cargo_copies "${CMAKE_CURRENT_BINARY_DIR}/rust")
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/tilt2048")
if(TILT2048_HIDE_SYMBOLS)
  include(cmake/hidden-libraries.cmake)
else()
  include(cmake/cargo-libraries.cmake)
endif()

add_custom_target(tilt2048_cargo ALL
  COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
    "${CMAKE_COMMAND}" "-DCARGO=${CARGO}" "-DTARGET_DIR=${TILT2048_CARGO_TARGET_DIR}"
    "-DHIDE=${TILT2048_HIDE_SYMBOLS}" "-DRUSTC_OPTIONS=${rustc_options}" "-DLINK=${relocatable_link}"
    "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DOUT=${cargo_copies}" -P cmake/cargo-build.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS ${cargo_outputs}
  VERBATIM)
foreach(library IN LISTS libraries)
  add_dependencies(${library} tilt2048_cargo)
endforeach()

if(TILT2048_INSTALL)
  include(cmake/install.cmake)
endif()
if(TILT2048_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
