# What `cmake --install` gives besides the libraries. The package files hold no absolute path, so the
# prefix can move.
install(DIRECTORY include/ TYPE INCLUDE)
write_basic_package_version_file(tilt2048-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/tilt2048-config.cmake "${PROJECT_BINARY_DIR}/tilt2048-config-version.cmake"
  DESTINATION "${package_dir}")

file(RELATIVE_PATH include_from_pkgconfig
  "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(TRANSFORM native_libraries REPLACE "^(.+)\\.lib$" "-l\\1" OUTPUT_VARIABLE pc_private)
list(JOIN pc_private " " pc_private)
configure_file(cmake/tilt2048.pc.in tilt2048.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/tilt2048.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES ../../LICENSE-APACHE ../../LICENSE-MIT
  DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/doc/tilt2048")
