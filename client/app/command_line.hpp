#pragma once

#include "client/model/options.hpp"
#include "client/net/remote_link.hpp"

namespace nim::client {

struct CommandLine {
    /// Its host is empty in local play.
    ServerAddress address;
    Options options;
    bool is_plain = false;
};

/// The options from the flags; or, with all said that there is to say, the exit status.
[[nodiscard]] std::variant<CommandLine, int> parse_command_line(int argc, const char* const* argv);

}  // namespace nim::client
