#include "client/app/stdin_watcher.hpp"

#include <csignal>
#include <system_error>

#include <poll.h>
#include <unistd.h>

namespace nim::client {

StdinWatcher::StdinWatcher(std::function<void()> on_ready) {
    if (::pipe(orders_.data()) != 0) throw std::system_error{errno, std::generic_category(), "pipe"};
    thread_ = std::thread{[this, on_ready = std::move(on_ready)] { watch(on_ready); }};
}

StdinWatcher::~StdinWatcher() {
    ::close(orders_[1]);
    thread_.join();
    ::close(orders_[0]);
}

void StdinWatcher::arm() {
    if (::write(orders_[1], "!", 1) != 1) throw std::system_error{errno, std::generic_category(), "write"};
}

void StdinWatcher::watch(const std::function<void()>& on_ready) {
    // A signal would interrupt the calls below, and is the event loop's business.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    for (char order = 0; ::read(orders_[0], &order, 1) == 1;) {
        std::array<pollfd, 2> sources{{{orders_[0], POLLIN, 0}, {STDIN_FILENO, POLLIN, 0}}};
        ::poll(sources.data(), sources.size(), -1);
        on_ready();
    }
}

}  // namespace nim::client
