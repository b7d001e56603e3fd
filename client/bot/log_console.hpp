#pragma once

#include <iostream>

#include "client/ui/console.hpp"

namespace nim::client {

/// Prints each notice as one line, and leaves standard input alone.
class LogConsole final : public Console {
public:
    void tell(const Notice& notice) override { std::cout << notice.text << '\n' << std::flush; }
    void draw(const View& /*view*/) override {}
    void discard_typing() override {}
    [[nodiscard]] bool listens() const override { return false; }
    [[nodiscard]] std::optional<Input> read() override { return std::nullopt; }
};

}  // namespace nim::client
