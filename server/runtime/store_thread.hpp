#pragma once

#include <boost/asio/thread_pool.hpp>

#include "server/engine/storage/commit_gate.hpp"
#include "server/net/asio.hpp"

namespace nim::server {

/// Does all the store's work on a thread of its own, so that nobody waits for the disk but those who must.
class StoreThread {
public:
    /// These are called on the I/O thread.
    class Observer {
    public:
        virtual ~Observer() = default;
        /// `commit_time` is empty if the batch had only jobs.
        virtual void batch_written(const std::vector<Sequel>& sequels,
                                   std::optional<std::chrono::nanoseconds> commit_time) = 0;
        /// Unless it `is_final`, the batch will be tried again.
        virtual void batch_failed(const std::string& cause, bool is_final) = 0;
        virtual void tidied(bool has_more, const std::optional<std::string>& failure) = 0;
    };

    StoreThread(asio::io_context& io, Store& store, Observer& observer)
        : io_{io}, store_{store}, observer_{observer} {}

    void write(Batch batch);
    void tidy(Time now);

private:
    void write_once(Batch& batch);

    asio::io_context& io_;
    Store& store_;
    Observer& observer_;
    asio::thread_pool thread_{1};
};

}  // namespace nim::server
