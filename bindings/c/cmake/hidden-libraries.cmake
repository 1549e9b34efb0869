# The two targets, linked from objects that define only the headers' names. cargo-build.cmake makes
# those objects.
#
# Sets cargo_outputs and libraries, and installs the targets.
set(cargo_outputs "${cargo_copies}/code.o" "${cargo_copies}/table.o")
set(libraries tilt2048_static tilt2048_shared)
add_library(tilt2048_static STATIC ${cargo_outputs})
add_library(tilt2048_shared SHARED ${cargo_outputs})
target_link_libraries(tilt2048_static PUBLIC ${native_libraries})
target_link_libraries(tilt2048_shared PRIVATE ${native_libraries})
# Releases only add to the interface, so the SONAME stays.
set_target_properties(tilt2048_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

foreach(kind static shared)
  add_library(tilt2048::${kind} ALIAS tilt2048_${kind})
  set_target_properties(tilt2048_${kind} PROPERTIES
    OUTPUT_NAME tilt2048_c EXPORT_NAME ${kind} LINKER_LANGUAGE C)
  target_include_directories(tilt2048_${kind} SYSTEM INTERFACE
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()

if(TILT2048_INSTALL)
  install(TARGETS ${libraries} EXPORT tilt2048-targets)
  install(EXPORT tilt2048-targets NAMESPACE tilt2048:: DESTINATION "${package_dir}")
endif()
