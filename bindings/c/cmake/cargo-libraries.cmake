# The two targets as cargo builds them, for systems where Rust's symbols are not hidden.
set(static_file ${CMAKE_STATIC_LIBRARY_PREFIX}tilt2048_c${CMAKE_STATIC_LIBRARY_SUFFIX})
set(shared_file ${CMAKE_SHARED_LIBRARY_PREFIX}tilt2048_c${CMAKE_SHARED_LIBRARY_SUFFIX})
if(WIN32)
  set(shared_file ${CMAKE_STATIC_LIBRARY_PREFIX}tilt2048_c.dll${CMAKE_STATIC_LIBRARY_SUFFIX})
  set(static_after ntdll userenv ws2_32)
else()
  # The caller's libm comes first, so that it wins.
  set(static_before m)
  set(static_after Threads::Threads ${CMAKE_DL_LIBS} m)
  set(pc_before "-lm ")
endif()

set(built "${out}/${static_file}" "${out}/${shared_file}")
foreach(name static shared)
  add_library(tilt2048_${name} INTERFACE)
  target_link_libraries(tilt2048_${name} INTERFACE ${${name}_before}
    "$<BUILD_INTERFACE:${out}/${${name}_file}>"
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${${name}_file}>" ${${name}_after})
endforeach()
target_compile_definitions(tilt2048_shared INTERFACE TILT2048_DLL)
if(TILT2048_INSTALL)
  install(DIRECTORY "${out}/" TYPE LIB)
endif()
