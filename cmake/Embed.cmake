# Writes FILES into the C++ source OUTPUT, so that the server needs no file beside it.

set(entries "")
foreach(file IN LISTS FILES)
    cmake_path(GET file FILENAME name)
    file(READ ${file} content)
    string(APPEND entries "        {\"/${name}\", R\"embedded(${content})embedded\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include <array>

#include \"server/net/web_files.hpp\"

std::span<const nim::server::EmbeddedFile> nim::server::embedded_files() {
    static constexpr auto files = std::to_array<EmbeddedFile>({
${entries}    });
    return files;
}
")
