#pragma once

namespace nim::server {

/// For a listening socket. Every accepted one inherits the options, the send timeout among them.
void tune_for_players(int descriptor);

/// With it, the system closes a connection whose data is not taken within a minute. That finds a peer that
/// vanished, but also hits a living one that has let its buffer fill.
void set_send_timeout(int descriptor, bool is_on);

/// Whether the system holds bytes that the peer has had no room for.
[[nodiscard]] bool has_unsent_bytes(int descriptor);

}  // namespace nim::server
