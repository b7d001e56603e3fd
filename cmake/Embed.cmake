# Writes FILES, named by their paths from ROOT, into the C++ source OUTPUT, so that the server needs no file beside it.

set(entries "")
foreach(file IN LISTS FILES)
    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${ROOT} OUTPUT_VARIABLE name)
    file(READ ${file} content)
    string(APPEND entries "        {\"/${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include <array>

#include \"server/http/web_files.hpp\"

std::span<const nim::server::EmbeddedFile> nim::server::embedded_files() {
    static constexpr auto files = std::to_array<EmbeddedFile>({
${entries}    });
    return files;
}
")
