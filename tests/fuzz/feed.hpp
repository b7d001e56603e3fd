#pragma once

#include <string_view>

namespace nim::test {

/// Runs any bytes through the framing, the codec and the engine. Throws if the engine misbehaves.
///
/// The first byte of a line picks one of four connections. After it, `!` drops that connection, `~` lets a
/// minute pass, and anything else is a request. A fuzzer cannot guess secrets, so `$C`, `$T`, `$E`, `$K` and
/// `$P` stand for the newest room, token, tournament, key and pass.
void feed(std::string_view bytes);

}  // namespace nim::test
