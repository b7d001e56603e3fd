#pragma once

#include <stdexcept>

namespace nim::server {

class StoreError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

}  // namespace nim::server
