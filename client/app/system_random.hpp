#pragma once

#include <nim/random.hpp>

namespace nim::client {

/// The operating system's randomness, which is fit for secrets.
class SystemRandom final : public Random {
public:
    std::uint64_t next() override;
};

}  // namespace nim::client
