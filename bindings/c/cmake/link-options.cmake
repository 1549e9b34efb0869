# What the two links that CMake does not run itself need of the project's toolchain.
#
# Sets relocatable_link, the start of the command that joins cargo's archive into one object, and
# rustc_options, for cargo's own shared library.

# Only the flags that choose the target. Others, such as -fuse-ld=gold or -Wl,--icf=all, break `cc -r`.
set(flags "${CMAKE_C_FLAGS} ${CMAKE_SHARED_LINKER_FLAGS}")
string(REGEX REPLACE "(^| )--?(target|sysroot) +" " --\\2=" flags "${flags}")
string(REGEX REPLACE "(^| )-B +" " -B" flags "${flags}")
separate_arguments(target_flags NATIVE_COMMAND "${flags}")
list(FILTER target_flags INCLUDE REGEX "^(-m(32|64|x32|abi=.+)|-B.+|--(target|sysroot|gcc-toolchain)=.+|-fuse-ld=(bfd|lld))$")
if(CMAKE_C_COMPILER_TARGET AND CMAKE_C_COMPILE_OPTIONS_TARGET)
  list(APPEND target_flags "${CMAKE_C_COMPILE_OPTIONS_TARGET}${CMAKE_C_COMPILER_TARGET}")
endif()
if(CMAKE_SYSROOT)
  list(APPEND target_flags "--sysroot=${CMAKE_SYSROOT}")
endif()

# With CC="ccache gcc", the compiler is only the first word.
separate_arguments(compiler_arguments NATIVE_COMMAND "${CMAKE_C_COMPILER_ARG1}")
set(relocatable_link "${CMAKE_C_COMPILER}" ${compiler_arguments} ${target_flags} -r -nostdlib)

set(rustc_options "")
if(APPLE)
  list(APPEND rustc_options -Clink-arg=-Wl,-install_name,@rpath/libtilt2048_c.dylib)
elseif(CMAKE_CROSSCOMPILING AND NOT WIN32 AND NOT has_chosen_linker)
  # For Apple's systems and for Windows, rustc finds a linker itself. Here it would take the host's.
  list(TRANSFORM target_flags PREPEND -Clink-arg= OUTPUT_VARIABLE rustc_options)
  set(linker "${CMAKE_C_COMPILER}")
  if(compiler_arguments)
    # rustc takes one word as its linker, and puts its own arguments first.
    set(linker "${CMAKE_CURRENT_BINARY_DIR}/link-with-cc")
    set(script "#!/bin/sh\nexec \"${CMAKE_C_COMPILER}\" ${CMAKE_C_COMPILER_ARG1} \"$@\"\n")
    if(CMAKE_HOST_WIN32)
      string(APPEND linker .bat)
      set(script "@\"${CMAKE_C_COMPILER}\" ${CMAKE_C_COMPILER_ARG1} %*\n")
    endif()
    file(WRITE "${linker}" "${script}")
    file(CHMOD "${linker}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
  endif()
  list(APPEND rustc_options "-Clinker=${linker}")
endif()
