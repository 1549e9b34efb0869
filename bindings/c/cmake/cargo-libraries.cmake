# The two targets as cargo builds them, for systems where Rust's symbols are not hidden.
#
# Sets cargo_outputs and libraries, and installs them with a file that defines the same targets.
set(static_file ${CMAKE_STATIC_LIBRARY_PREFIX}tilt2048_c${CMAKE_STATIC_LIBRARY_SUFFIX})
set(shared_file ${CMAKE_SHARED_LIBRARY_PREFIX}tilt2048_c${CMAKE_SHARED_LIBRARY_SUFFIX})
set(shared_dir "${CMAKE_INSTALL_LIBDIR}")
set(import_file "")
set(libm "")
if(WIN32)
  set(shared_file tilt2048_c.dll)
  set(shared_dir "${CMAKE_INSTALL_BINDIR}")
  set(import_file ${CMAKE_STATIC_LIBRARY_PREFIX}tilt2048_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
else()
  # As a flag, since CMake may drop all but the last mention of a library (CMP0156).
  set(libm -Wl,-lm)
  set(pc_before "-lm ")
endif()

include(cmake/tilt2048-import.cmake)
tilt2048_import(GLOBAL
  INCLUDE "${CMAKE_CURRENT_SOURCE_DIR}/include"
  STATIC ${libm} "${cargo_copies}/${static_file}" ${native_libraries}
  SHARED "${cargo_copies}/${shared_file}"
  IMPORT_LIBRARY "${cargo_copies}/${import_file}")
# The installed names are the real ones, since a parent's install(EXPORT) writes those.
set(libraries tilt2048::static tilt2048::shared)

set(link_files ${static_file} ${import_file})
list(TRANSFORM link_files PREPEND "${cargo_copies}/")
set(cargo_outputs ${link_files} "${cargo_copies}/${shared_file}")

if(TILT2048_INSTALL)
  install(FILES ${link_files} TYPE LIB)
  install(PROGRAMS "${cargo_copies}/${shared_file}" DESTINATION "${shared_dir}")
  configure_package_config_file(cmake/tilt2048-targets.cmake.in tilt2048-targets.cmake
    INSTALL_DESTINATION "${package_dir}"
    PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR shared_dir
    NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
  install(FILES cmake/tilt2048-import.cmake "${PROJECT_BINARY_DIR}/tilt2048-targets.cmake"
    DESTINATION "${package_dir}")
endif()
