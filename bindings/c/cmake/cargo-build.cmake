# Runs cargo, and links its archive into one OBJECT that defines only the headers' names.
#
# A Rust archive also defines sqrt, cbrt, fmod and more, which would replace the caller's own libm.

execute_process(
  COMMAND "${CARGO}" build --release --locked --package tilt2048-c --target-dir "${TARGET_DIR}"
    --message-format json-render-diagnostics
  OUTPUT_VARIABLE messages
  COMMAND_ERROR_IS_FATAL ANY)
# Only cargo knows the folder, which depends on CARGO_BUILD_TARGET and on its configuration.
string(REGEX MATCH "[^\"]*libtilt2048_c\\.a" archive "${messages}")
if(NOT archive)
  message(FATAL_ERROR "cargo built no libtilt2048_c.a: expected a target with a Unix-style linker")
endif()

file(TIMESTAMP "${archive}" built "%s")
if(EXISTS "${OBJECT}" AND EXISTS "${OBJECT}.from")
  file(READ "${OBJECT}.from" previous)
  if(previous STREQUAL "${archive} ${built}")
    return()
  endif()
endif()

file(READ include/tilt2048.h header)
string(REGEX MATCHALL "tilt2048_[a-z_]+\\(" names "${header}")
list(TRANSFORM names REPLACE "\\(" "")
list(APPEND names tilt2048_row_table)

if(FOR_APPLE)
  list(TRANSFORM names REPLACE "(.+)" "-u;_\\1;-exported_symbol;_\\1")
  execute_process(COMMAND "${LINKER}" -r ${names} "${archive}" -o "${OBJECT}"
    COMMAND_ERROR_IS_FATAL ANY)
else()
  list(TRANSFORM names PREPEND "--undefined=")
  execute_process(
    COMMAND "${LINKER}" -r --gc-sections --force-group-allocation --strip-debug ${names} "${archive}"
      -o "${OBJECT}"
    COMMAND_ERROR_IS_FATAL ANY)
  execute_process(
    COMMAND "${OBJCOPY}" --wildcard "--keep-global-symbol=tilt2048_*" --strip-unneeded
      "--remove-section=.llvm*" "${OBJECT}"
    COMMAND_ERROR_IS_FATAL ANY)
endif()
file(WRITE "${OBJECT}.from" "${archive} ${built}")
