# Fills a man page's TEMPLATE with the --help of its PROGRAM, so that the two cannot drift apart.

execute_process(COMMAND ${PROGRAM} --help OUTPUT_VARIABLE help COMMAND_ERROR_IS_FATAL ANY)
# The template has its own description and synopsis. Only CLI11 before 2.5 starts the synopsis with "Usage:".
if(NOT help MATCHES "\\[OPTIONS\\][^\n]*\n+(.+)$")
    message(FATAL_ERROR "${PROGRAM} --help has no synopsis with [OPTIONS], followed by the options")
endif()
string(REPLACE "\\" "\\e" help "${CMAKE_MATCH_1}")
# A line that starts with a full stop or an apostrophe would be taken for a request to the formatter.
string(REGEX REPLACE "\n([.'])" "\n\\\\&\\1" help "${help}")
configure_file(${TEMPLATE} ${PAGE} @ONLY)
file(ARCHIVE_CREATE OUTPUT ${PAGE}.gz PATHS ${PAGE} FORMAT raw COMPRESSION GZip)
