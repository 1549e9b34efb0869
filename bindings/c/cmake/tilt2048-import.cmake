# Defines the two targets for the libraries that cargo built, in the build tree or in a prefix.
#
# STATIC is a list in link order, since the caller's libm must come before the archive to win over
# the maths functions in it. IMPORT_LIBRARY counts only on Windows.
function(tilt2048_import)
  cmake_parse_arguments(PARSE_ARGV 0 arg GLOBAL "INCLUDE;SHARED;IMPORT_LIBRARY" STATIC)
  set(scope "")
  if(arg_GLOBAL)
    set(scope GLOBAL)
  endif()

  add_library(tilt2048::static INTERFACE IMPORTED ${scope})
  set_property(TARGET tilt2048::static PROPERTY INTERFACE_LINK_LIBRARIES ${arg_STATIC})

  add_library(tilt2048::shared SHARED IMPORTED ${scope})
  set_target_properties(tilt2048::shared PROPERTIES
    IMPORTED_LOCATION "${arg_SHARED}" INTERFACE_COMPILE_DEFINITIONS TILT2048_DLL)
  if(WIN32)
    set_target_properties(tilt2048::shared PROPERTIES IMPORTED_IMPLIB "${arg_IMPORT_LIBRARY}")
  elseif(APPLE)
    # CMake would look in the file to see whether programs need an rpath, but it is not built yet.
    set_target_properties(tilt2048::shared PROPERTIES IMPORTED_SONAME @rpath/libtilt2048_c.dylib)
  else()
    set_target_properties(tilt2048::shared PROPERTIES IMPORTED_NO_SONAME TRUE)
  endif()

  set_target_properties(tilt2048::static tilt2048::shared PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${arg_INCLUDE}")
endfunction()
