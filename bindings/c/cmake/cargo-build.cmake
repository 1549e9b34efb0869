# Runs cargo, and puts what CMake links into OUT: two objects if HIDE, and else cargo's own libraries.

if(HIDE)
  set(options --crate-type staticlib) # CMake links the shared library.
else()
  set(options --crate-type staticlib --crate-type cdylib -- ${RUSTC_OPTIONS})
endif()
execute_process(
  COMMAND "${CARGO}" rustc --lib --release --locked --package tilt2048-c --target-dir "${TARGET_DIR}"
    --message-format json-render-diagnostics ${options}
  OUTPUT_VARIABLE messages ENCODING UTF8
  COMMAND_ERROR_IS_FATAL ANY)
# Only cargo knows the folder, which depends on CARGO_BUILD_TARGET and on its configuration.
string(REPLACE "\\\\" "/" messages "${messages}") # Windows paths, as JSON writes them.
string(REGEX MATCHALL "[^\"]*tilt2048_c\\.(a|so|dylib|lib|dll|dll\\.lib|dll\\.a)\"" libraries "${messages}")
list(TRANSFORM libraries REPLACE "\"" "")
if(NOT HIDE)
  file(COPY ${libraries} DESTINATION "${OUT}")
  return()
endif()

list(FILTER libraries INCLUDE REGEX "\\.a$")
file(TIMESTAMP "${libraries}" built "%s")
if(EXISTS "${OUT}/code.o" AND EXISTS "${OUT}/table.o" AND EXISTS "${OUT}/from")
  file(READ "${OUT}/from" previous)
  if(previous STREQUAL "${libraries} ${built}")
    return()
  endif()
endif()

file(READ include/tilt2048.h header)
string(REGEX MATCHALL "tilt2048_[a-z_]+\\(" names "${header}")
list(TRANSFORM names REPLACE "(.+)\\(" "-Wl,-u,\\1")
file(MAKE_DIRECTORY "${OUT}")
execute_process(
  COMMAND ${LINK} -Wl,--gc-sections -Wl,--strip-debug ${names}
    -Wl,-u,tilt2048_row_table "${libraries}" -o "${OUT}/all.o"
  COMMAND_ERROR_IS_FATAL ANY)

# The table is an object of its own, so that a program which only inlines links nothing else.
set(table .rodata.tilt2048_row_table)
execute_process(
  COMMAND "${OBJCOPY}" -j ${table} -j .note.GNU-stack --strip-all --keep-symbol=tilt2048_row_table
    "${OUT}/all.o" "${OUT}/table.o"
  COMMAND_ERROR_IS_FATAL ANY)
# Without its groups, a linker cannot trade our hidden symbols for another Rust library's.
execute_process(
  COMMAND "${OBJCOPY}" --wildcard "--keep-global-symbol=tilt2048_*" --strip-unneeded
    -R ${table} -R .group -R ".llvm*" "${OUT}/all.o" "${OUT}/code.o"
  COMMAND_ERROR_IS_FATAL ANY)
file(WRITE "${OUT}/from" "${libraries} ${built}")
