// Questions for a command that has no event loop. They go to standard error, so that its output can be piped.
#pragma once

#include <string>

namespace nim::client {

/// Empty at the end of the input.
[[nodiscard]] std::string prompt_for_line(std::string_view question);
/// The same, but a terminal does not show what is typed.
[[nodiscard]] std::string prompt_for_secret(std::string_view question);

}  // namespace nim::client
