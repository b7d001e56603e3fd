#include "server/runtime/store_thread.hpp"

#include <thread>

namespace nim::server {
namespace {

constexpr int max_attempts = 12;
constexpr Millis retry_pause{250};

}  // namespace

void StoreThread::write(Batch batch) {
    asio::post(thread_, [this, batch = std::move(batch)]() mutable {
        for (int attempt = 1; attempt <= max_attempts; ++attempt) {
            try {
                return write_once(batch);
            } catch (const std::runtime_error& failure) {
                asio::post(io_, [this, cause = std::string{failure.what()}, attempt] {
                    observer_.batch_failed(cause, attempt == max_attempts);
                });
            }
            std::this_thread::sleep_for(retry_pause);
        }
    });
}

/// Repeating it does no harm: a record that is stored twice counts once, and jobs only read.
void StoreThread::write_once(Batch& batch) {
    std::optional<std::chrono::nanoseconds> commit_time;
    if (!batch.records.empty()) {
        const auto start = std::chrono::steady_clock::now();
        store_.commit(batch.records);
        commit_time = std::chrono::steady_clock::now() - start;
    }
    std::vector<Sequel> sequels;
    sequels.reserve(batch.jobs.size());
    for (const StoreJob& job : batch.jobs) sequels.push_back(job(store_));
    asio::post(io_, [this, sequels = std::move(sequels), commit_time] {
        observer_.batch_written(sequels, commit_time);
    });
}

void StoreThread::tidy(Time now) {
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
