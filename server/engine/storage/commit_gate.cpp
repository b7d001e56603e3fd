#include "server/engine/storage/commit_gate.hpp"

namespace nim::server {
namespace {

template <class T>
void move_all(std::vector<T>& from, std::vector<T>& to) {
    to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
    from.clear();
}

}  // namespace

void CommitGate::admit(Effects& effects) {
    move_all(effects.records, next_.records);
    move_all(effects.store_jobs, next_.jobs);
    if (!next_.records.empty())
        move_all(effects.deliveries, after_next_);
    else
        move_all(effects.deliveries, writing_ == Writing::records ? after_current_ : released_);
}

std::optional<Batch> CommitGate::start_batch() {
    if (writing_ != Writing::nothing || (next_.records.empty() && next_.jobs.empty())) return std::nullopt;
    writing_ = next_.records.empty() ? Writing::only_jobs : Writing::records;
    std::swap(after_next_, after_current_);
    return std::exchange(next_, {});
}

void CommitGate::batch_done() {
    writing_ = Writing::nothing;
    move_all(after_current_, released_);
}

bool CommitGate::is_idle() const {
    return writing_ == Writing::nothing && next_.records.empty() && next_.jobs.empty() && released_.empty();
}

}  // namespace nim::server
