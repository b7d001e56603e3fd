// Hints and reviews.
#pragma once

#include "server/engine/call.hpp"

namespace nim::server {

MaybeError handle(const Call& call, const protocol::AskHint& hint);
MaybeError handle(const Call& call, const protocol::AskReview& review);
/// Hands a game that the store has found to the solver.
void start_review(World& world, const ReviewTask& task);

[[nodiscard]] JobResult run(const HintTask& task);
[[nodiscard]] JobResult run(const ReviewQuery& query, Store& store);
[[nodiscard]] JobResult run(const ReviewTask& task);

}  // namespace nim::server
