#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace nim::server {

class StoreError : public std::runtime_error {
public:
    using runtime_error::runtime_error;
};

/// Takes the cause of a failure that the store passes over.
using Report = std::function<void(std::string)>;

}  // namespace nim::server
