#include "server/runtime/store_thread.hpp"

#include <thread>

namespace nim::server {
void StoreThread::write(Batch batch) {
    asio::post(thread_, [this, batch = std::move(batch)] {
        if (!commit(batch.records)) return;
        for (const StoreQuery& query : batch.queries)
            asio::post(io_, [this, result = run_query(query, store_)] { observer_.query_done(result); });
    });
}

/// A commit that reported a failure may have reached the disk all the same. Trying it again is safe, since
/// storing a record twice has the same effect as storing it once.
bool StoreThread::commit(std::span<const Record> records) {
    for (int attempt = 1;; ++attempt) {
        const bool is_final = attempt == retries_.attempts;
        try {
            commit_once(records);
            return true;
        } catch (const std::runtime_error& failure) {
            asio::post(io_, [this, cause = std::string{failure.what()}, is_final] {
                observer_.commit_failed(cause, is_final);
            });
        }
        if (is_final) return false;
        std::this_thread::sleep_for(retries_.pause);
    }
}

void StoreThread::commit_once(std::span<const Record> records) {
    std::optional<std::chrono::nanoseconds> commit_time;
    if (!records.empty()) {
        const auto start = std::chrono::steady_clock::now();
        store_.commit(records);
        commit_time = std::chrono::steady_clock::now() - start;
    }
    asio::post(io_, [this, commit_time] { observer_.batch_committed(commit_time); });
}

void StoreThread::tidy(WallTime now) {
    asio::post(thread_, [this, now] {
        try {
            asio::post(io_,
                       [this, has_more = store_.tidy(now)] { observer_.tidied(has_more, std::nullopt); });
        } catch (const std::runtime_error& failure) {
            asio::post(io_, [this, cause = std::string{failure.what()}] { observer_.tidied(false, cause); });
        }
    });
}

}  // namespace nim::server
