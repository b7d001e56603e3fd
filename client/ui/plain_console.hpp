#pragma once

#include "client/ui/console.hpp"

namespace nim::client {

/// Lines out and lines in: for pipes, screen readers and simple terminals.
class PlainConsole final : public Console {
public:
    PlainConsole();
    PlainConsole(const PlainConsole&) = delete;
    PlainConsole& operator=(const PlainConsole&) = delete;
    ~PlainConsole() override { end_prompt(); }

    void tell(const Notice& notice) override;
    void draw(const View& view) override;
    void discard_typing() override;
    [[nodiscard]] bool listens() const override { return listens_; }
    [[nodiscard]] std::optional<Input> read() override;

private:
    void end_prompt();
    void fill();

    /// A person types, and may do so out of turn. A pipe's lines are all answers, and wait for their
    /// questions.
    bool is_typed_;
    /// The answer is echoed on the question's own line.
    bool is_echoed_;
    bool listens_ = false;
    /// The question that is on the screen with nothing after it.
    std::optional<std::string> prompt_;
    Menu menu_;
    std::string unread_;
    bool has_ended_ = false;
};

}  // namespace nim::client
