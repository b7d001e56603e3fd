// An event's standings, put into words.
#pragma once

#include <nim/protocol/events.hpp>

namespace nim::client {

[[nodiscard]] std::string title_of(const protocol::EventSummary& event);
/// Where the event stands, and what it waits for.
[[nodiscard]] std::string stage_of(const protocol::EventSummary& event);
/// Such as "5 rounds, about 15 minutes".
[[nodiscard]] std::string length_of(const protocol::EventSummary& event);
/// With a heading. Names come last, since only the terminal knows how wide they are.
[[nodiscard]] std::vector<std::string> table_text(const std::vector<protocol::Standing>& table,
                                                  bool for_host);

}  // namespace nim::client
