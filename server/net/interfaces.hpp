#pragma once

#include "server/net/addresses.hpp"

namespace nim::server {

/// This machine's addresses that others might reach: no loopback, no link-local, no container bridge.
[[nodiscard]] std::vector<Address> outward_addresses();

}  // namespace nim::server
