#pragma once

#include <stdexcept>
#include <string>

namespace nim::test {

class Violation : public std::logic_error {
public:
    using logic_error::logic_error;
};

inline void require(bool promise_is_kept, std::string_view promise) {
    if (!promise_is_kept) throw Violation{"broken: " + std::string{promise}};
}

}  // namespace nim::test
