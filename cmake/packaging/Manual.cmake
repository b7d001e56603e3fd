# Fills a man page's TEMPLATE with the --help of its PROGRAM, so that the two cannot drift apart.

execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^[^\n]*\nUsage:[^\n]*\n\n" "" help "${help}")
configure_file(${TEMPLATE} ${PAGE} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${PAGE}.gz PATHS ${PAGE} FORMAT raw COMPRESSION GZip)
