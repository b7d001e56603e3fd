#pragma once

#include "server/app/options.hpp"

namespace nim::server {

/// Does `--import`, and shows how far it is. Throws with the cause.
void import_data(const Options& options);

}  // namespace nim::server
