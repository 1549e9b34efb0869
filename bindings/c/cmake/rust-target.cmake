# Chooses the Rust target that matches the C compiler, and asks rustc what its archives link to.
#
# Sets rust_target (empty for cargo's own choice), cargo_environment, has_chosen_linker and
# native_libraries.

# Rust's name for the CPU in `name`, which may be CMake's, Microsoft's or a target triple.
function(rust_architecture name result)
  string(TOLOWER "${name}" name)
  if(name MATCHES "^(x86_64|x64|amd64)")
    set(${result} x86_64 PARENT_SCOPE)
  elseif(name MATCHES "^arm64ec")
    set(${result} arm64ec PARENT_SCOPE)
  elseif(name MATCHES "^(aarch64|arm64)")
    set(${result} aarch64 PARENT_SCOPE)
  elseif(name MATCHES "^(x86|i[3-6]86)")
    set(${result} i686 PARENT_SCOPE)
  else()
    message(FATAL_ERROR "No Rust target is known for the CPU '${name}': set TILT2048_RUST_TARGET")
  endif()
endfunction()

set(TILT2048_RUST_TARGET "" CACHE STRING "Rust's target triple. On Windows and macOS it follows the C compiler")
set(rust_target "${TILT2048_RUST_TARGET}")
if(NOT rust_target)
  set(rust_target "$ENV{CARGO_BUILD_TARGET}")
endif()

list(LENGTH CMAKE_OSX_ARCHITECTURES architecture_count)
if(APPLE AND architecture_count GREATER 1)
  message(FATAL_ERROR "tilt2048 builds for one architecture at a time, but CMAKE_OSX_ARCHITECTURES "
    "is '${CMAKE_OSX_ARCHITECTURES}'. Build once for each, and join the libraries with lipo.")
endif()

if(rust_target)
  if(MINGW AND rust_target MATCHES "msvc$" OR MSVC AND NOT rust_target MATCHES "msvc$")
    message(FATAL_ERROR "The C compiler cannot link code for the Rust target ${rust_target}. "
      "Unset TILT2048_RUST_TARGET and CARGO_BUILD_TARGET, so that the target follows the compiler.")
  endif()
elseif(MINGW)
  execute_process(COMMAND "${CMAKE_C_COMPILER}" -dumpmachine OUTPUT_VARIABLE machine)
  rust_architecture("${machine}" architecture)
  set(rust_target ${architecture}-pc-windows-gnu)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    string(APPEND rust_target llvm)
  endif()
elseif(WIN32)
  rust_architecture("${CMAKE_C_COMPILER_ARCHITECTURE_ID}" architecture)
  set(rust_target ${architecture}-pc-windows-msvc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Darwin)
  if(CMAKE_OSX_ARCHITECTURES)
    rust_architecture("${CMAKE_OSX_ARCHITECTURES}" architecture)
  else()
    rust_architecture("${CMAKE_SYSTEM_PROCESSOR}" architecture)
  endif()
  set(rust_target ${architecture}-apple-darwin)
endif()

set(cargo_environment "")
if(rust_target)
  list(APPEND cargo_environment "CARGO_BUILD_TARGET=${rust_target}")
endif()
if(CMAKE_SYSTEM_NAME STREQUAL Darwin AND CMAKE_OSX_DEPLOYMENT_TARGET)
  list(APPEND cargo_environment "MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()

# Only Rust's standard library links to the system's, so an empty crate has the same list as ours.
set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe")
file(WRITE "${probe}/Cargo.toml" "[package]\nname = 'probe'\nedition = '2021'\n[workspace]\n")
file(WRITE "${probe}/src/lib.rs" "")
execute_process(
  COMMAND "${CMAKE_COMMAND}" -E env ${cargo_environment}
    "${CARGO}" rustc --verbose --color never --manifest-path "${probe}/Cargo.toml" --target-dir "${probe}/target"
    --crate-type staticlib -- --print native-static-libs
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  ERROR_VARIABLE messages ENCODING UTF8
  RESULT_VARIABLE status)
file(REMOVE_RECURSE "${probe}")
if(rust_target AND messages MATCHES "E0463") # "can't find crate for `std`"
  message(FATAL_ERROR "This C compiler needs Rust's target ${rust_target}. Install it with:\n"
    "  rustup target add ${rust_target}\n")
elseif(NOT status EQUAL 0 OR NOT messages MATCHES "native-static-libs:([^\r\n]*)")
  message(FATAL_ERROR "cargo cannot build an empty library:\n${messages}")
endif()

# They keep rustc's spelling, -lutil or ntdll.lib. A bare name could be a target of the parent project.
string(REGEX MATCHALL "[^ ]+" native_libraries "${CMAKE_MATCH_1}")
# The C compiler adds its own runtime, in the static or the shared form that the program asks for.
list(FILTER native_libraries EXCLUDE REGEX "^(-l)?(c|System|gcc.*|msvcrt|/defaultlib:.*)(\\.lib)?$")
list(REMOVE_DUPLICATES native_libraries)

# rustc's command line shows the user's linker, whether it comes from a file or from the environment.
string(REGEX MATCH "-C ?'?linker=" has_chosen_linker "${messages}")
