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

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux is_linux)
# A Rust archive also defines sqrt, cbrt, fmod and more, which would replace the caller's own libm.
option(TILT2048_HIDE_SYMBOLS "Define only the headers' names. It needs ELF and objcopy" ${is_linux})

set(out "${CMAKE_CURRENT_BINARY_DIR}/rust")
if(TILT2048_HIDE_SYMBOLS)
  set(built "${out}/code.o" "${out}/table.o")
  foreach(kind STATIC SHARED)
    string(TOLOWER ${kind} name)
    add_library(tilt2048_${name} ${kind} ${built})
    set_target_properties(tilt2048_${name} PROPERTIES OUTPUT_NAME tilt2048_c LINKER_LANGUAGE C)
  endforeach()
  target_link_libraries(tilt2048_static PUBLIC Threads::Threads ${CMAKE_DL_LIBS} m)
  target_link_libraries(tilt2048_shared PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
  # Releases only add to the interface, so the SONAME stays.
  set_target_properties(tilt2048_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
else()
  include(cmake/cargo-libraries.cmake)
endif()

set(flags "${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS}")
if(CMAKE_C_COMPILER_TARGET)
  string(APPEND flags " ${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
add_custom_target(tilt2048_cargo ALL
  COMMAND "${CMAKE_COMMAND}" "-DCARGO=${CARGO}" "-DTARGET_DIR=${TILT2048_CARGO_TARGET_DIR}"
    "-DHIDE=${TILT2048_HIDE_SYMBOLS}" "-DCC=${CMAKE_C_COMPILER}" "-DFLAGS=${flags}"
    "-DOBJCOPY=${CMAKE_OBJCOPY}" "-DFOR_APPLE=${APPLE}" "-DOUT=${out}" -P cmake/cargo-build.cmake
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS ${built}
  VERBATIM)
foreach(name static shared)
  add_library(tilt2048::${name} ALIAS tilt2048_${name})
  add_dependencies(tilt2048_${name} tilt2048_cargo)
  set_target_properties(tilt2048_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(tilt2048_${name} SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

if(TILT2048_INSTALL)
  include(cmake/install.cmake)
endif()
if(TILT2048_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
