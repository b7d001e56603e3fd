#include <cstddef>
#include <cstdint>

#include "tests/fuzz/feed.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    nim::test::feed({reinterpret_cast<const char*>(data), size});
    return 0;
}
