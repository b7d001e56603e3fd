// Hints and reviews.
#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

MaybeError handle(const Call& call, const protocol::AskHint& hint);
MaybeError handle(const Call& call, const protocol::AskReview& review);
MaybeError handle(const Call& call, const protocol::AskGames& request);

[[nodiscard]] JobResult run(const HintTask& task);
[[nodiscard]] JobResult run(const ReviewQuery& query, Store& store);
[[nodiscard]] JobResult run(const ReviewTask& task);
[[nodiscard]] GameListTask run(const GameListQuery& query, Store& store);
[[nodiscard]] Answer run(const GameListTask& task);

}  // namespace nim::server
