# Fails unless the programs FIRST and SECOND print the same.
execute_process(COMMAND ${EMULATOR} "${FIRST}" OUTPUT_VARIABLE first COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${EMULATOR} "${SECOND}" OUTPUT_VARIABLE second COMMAND_ERROR_IS_FATAL ANY)
if(NOT first STREQUAL second)
  message(FATAL_ERROR "${FIRST} prints\n${first}but ${SECOND} prints\n${second}")
endif()
