#pragma once

#include "client/model/wishes.hpp"
#include "client/net/remote_link.hpp"

namespace nim::client {

struct Options {
    /// Its host is empty in local play.
    ServerAddress address;
    Wishes wishes;
    bool is_plain = false;
};

/// The options from the flags; or, with all said that there is to say, the exit status.
[[nodiscard]] std::variant<Options, int> parse_options(int argc, const char* const* argv);

}  // namespace nim::client
