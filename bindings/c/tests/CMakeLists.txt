option(TILT2048_WARNINGS_ARE_ERRORS "For this project's CI. A newer compiler may warn of more" OFF)
set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_EXTENSIONS OFF)
# The expression keeps Visual Studio from adding a folder for each configuration.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")

if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
  add_compile_options(/W3 $<$<BOOL:${TILT2048_WARNINGS_ARE_ERRORS}>:/WX>)
elseif(TILT2048_WARNINGS_ARE_ERRORS)
  add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Werror)
endif()
find_package(Threads REQUIRED)
set(libm $<$<NOT:$<PLATFORM_ID:Windows>>:m>)

# Windows looks for a DLL beside the program.
if(WIN32)
  add_custom_target(copy_dll
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different $<TARGET_FILE:tilt2048::shared> "${PROJECT_BINARY_DIR}")
  add_dependencies(copy_dll tilt2048_cargo)
endif()

function(add_program name source kind)
  add_executable(${name} ${source})
  target_link_libraries(${name} tilt2048::${kind} Threads::Threads ${libm})
  if(WIN32)
    add_dependencies(${name} copy_dll)
  endif()
  add_test(NAME ${name} COMMAND ${name} ${ARGN})
endfunction()

function(expect_output name pattern)
  string(REPLACE "\n" "\r?\n" pattern "${pattern}")
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

add_program(example_c ../examples/tilt.c static)
expect_output(example_c "^4 4 0 0\n4 2 0 0\n8 8 0 0\n")
add_program(example_playouts ../examples/playouts.c static)
expect_output(example_playouts "^down: 4[4-9][.0-9]* more moves\nright: 4[4-9]")

include(CheckLanguage)
check_language(CXX)
if(CMAKE_CXX_COMPILER)
  enable_language(CXX)
  add_program(example_cpp ../examples/expand.cpp shared)
  expect_output(example_cpp "^2 boards have 5 legal moves")
else()
  message(STATUS "There is no C++ compiler, so the C++ example is not built")
endif()

foreach(call tilt table_tilt pick_direction)
  add_program(assert_${call} asserts.c static ${call})
endforeach()

add_executable(maths_alone maths.c)
target_link_libraries(maths_alone ${libm})
target_compile_definitions(maths_alone PRIVATE WITHOUT_TILT2048)
foreach(kind static shared)
  add_program(test_${kind} test.c ${kind} "${PROJECT_SOURCE_DIR}/../../tests/cases.txt")
  expect_output(test_${kind} "^all C tests of ${PROJECT_VERSION} passed")
  add_program(search_calls_${kind} search_calls.c ${kind})
  add_program(inline_${kind} inline.c ${kind})
  add_program(maths_${kind} maths.c ${kind})
  add_test(NAME same_maths_${kind} COMMAND "${CMAKE_COMMAND}"
    "-DEMULATOR=${CMAKE_CROSSCOMPILING_EMULATOR}"
    -DFIRST=$<TARGET_FILE:maths_alone> -DSECOND=$<TARGET_FILE:maths_${kind}>
    -P "${CMAKE_CURRENT_SOURCE_DIR}/same-output.cmake")
endforeach()
