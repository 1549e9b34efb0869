# A user's project, which finds an installed tilt2048.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)

find_package(tilt2048 0.3 REQUIRED)

enable_testing()
foreach(kind static shared)
  add_executable(${kind} ../maths.c)
  target_link_libraries(${kind} tilt2048::${kind} $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
  add_test(NAME ${kind} COMMAND ${kind})
endforeach()

if(WIN32)
  add_custom_command(TARGET shared POST_BUILD
    COMMAND "${CMAKE_COMMAND}" -E copy $<TARGET_RUNTIME_DLLS:shared> $<TARGET_FILE_DIR:shared>)
endif()
