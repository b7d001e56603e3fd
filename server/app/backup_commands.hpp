// --backup and --restore. Each says what it did, or throws with the cause.
#pragma once

#include "server/app/options.hpp"

namespace nim::server {

void make_backup(const Options& options);
void restore_backup(const Options& options);

}  // namespace nim::server
