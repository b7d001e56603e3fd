#include "client/app/system_random.hpp"

#include <cerrno>
#include <system_error>

#include <sys/random.h>
#include <unistd.h>

namespace nim::client {

std::uint64_t SystemRandom::next() {
    std::uint64_t bits = 0;
    if (::getentropy(&bits, sizeof bits) != 0)
        throw std::system_error{errno, std::generic_category(), "The system gives no random numbers"};
    return bits;
}

}  // namespace nim::client
