// A tournament's standings, put into words.
#pragma once

#include <nim/protocol/events.hpp>

namespace nim::client {

[[nodiscard]] std::string title_of(const protocol::EventSummary& tournament);
/// Where the tournament stands, and what it waits for.
[[nodiscard]] std::string status_text(const protocol::EventSummary& tournament);
/// Such as "5 rounds, about 15 minutes".
[[nodiscard]] std::string length_of(const protocol::EventSummary& tournament);
/// With a heading. Names come last, since only the terminal knows how wide they are.
[[nodiscard]] std::vector<std::string> table_text(const std::vector<protocol::Standing>& table,
                                                  bool for_host);

}  // namespace nim::client
