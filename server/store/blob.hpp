#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace nim::server {

using Blob = std::vector<std::uint8_t>;
using BlobView = std::span<const std::uint8_t>;

}  // namespace nim::server
