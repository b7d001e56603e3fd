#include "server/net/socket_options.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#ifdef __linux__
#include <linux/sockios.h>
#endif

namespace nim::server {
namespace {

template <int Name, int Level = IPPROTO_TCP>
void set_option(int descriptor, int value) {
    ::setsockopt(descriptor, Level, Name, &value, sizeof value);
}

}  // namespace

void tune_for_players(int descriptor) {
    set_option<TCP_NODELAY>(descriptor, 1);
    // A peer that vanished is found within a minute: by probes if all is quiet, else by the send timeout.
    set_option<SO_KEEPALIVE, SOL_SOCKET>(descriptor, 1);
#if defined TCP_KEEPIDLE
    set_option<TCP_KEEPIDLE>(descriptor, 30);
#elif defined TCP_KEEPALIVE  // Its name on macOS.
    set_option<TCP_KEEPALIVE>(descriptor, 30);
#endif
#if defined TCP_KEEPINTVL && defined TCP_KEEPCNT
    set_option<TCP_KEEPINTVL>(descriptor, 10);
    set_option<TCP_KEEPCNT>(descriptor, 3);
#endif
    set_send_timeout(descriptor, true);
#ifdef TCP_NOTSENT_LOWAT
    // Otherwise the kernel would hold megabytes for each peer that does not read.
    set_option<TCP_NOTSENT_LOWAT>(descriptor, 64 * 1024);
#endif
}

#if defined TCP_USER_TIMEOUT && defined SIOCOUTQNSD

void set_send_timeout(int descriptor, bool is_on) {
    set_option<TCP_USER_TIMEOUT>(descriptor, is_on ? 60'000 : 0);
}

bool has_unsent_bytes(int descriptor) {
    int count = 0;
    return ::ioctl(descriptor, SIOCOUTQNSD, &count) == 0 && count > 0;
}

#else

// The system's own limit on retransmissions finds a vanished peer, only later. Unsent bytes are counted only
// to decide when the timeout may be on.
void set_send_timeout(int /*descriptor*/, bool /*is_on*/) {}
bool has_unsent_bytes(int /*descriptor*/) { return false; }

#endif

}  // namespace nim::server
