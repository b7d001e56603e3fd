#include "client/ui/full_console.hpp"

#include <algorithm>
#include <iostream>
#include <utility>

#include <nim/protocol/text.hpp>

namespace nim::client {
namespace {

constexpr std::size_t max_messages = 20;
constexpr std::size_t max_typed = 200;

/// `resign` or `quit` means the same on any turn. A number does not.
bool could_be_a_move(const std::u32string& typed) {
    return typed.find_first_of(U"0123456789") != std::u32string::npos;
}

}  // namespace

FullConsole::~FullConsole() {
    terminal_.reset();
    for (const std::string& line : last_result_) std::cout << line << '\n';
    std::cout.flush();
}

void FullConsole::tell(const Notice& notice) {
    if (notice.board) is_result_complete_ = true;
    if (notice.tone == Tone::transcript) return;
    if (notice.tone == Tone::result) {
        if (std::exchange(is_result_complete_, false)) last_result_.clear();
        last_result_.push_back(notice.text);
    }
    console_state_.messages.push_back(notice);
    if (console_state_.messages.size() > max_messages) console_state_.messages.pop_front();
}

std::vector<Choice> FullConsole::choices() const {
    return view_.question ? view_.question->menu.choices : std::vector<Choice>{};
}

void FullConsole::draw(const View& view) {
    const bool is_new_question =
        !view.question || !view_.question || view.question->prompt != view_.question->prompt;
    view_ = view;
    const auto shown = choices();
    if (is_new_question || std::ranges::find(shown, console_state_.selected, &Choice::number) == shown.end())
        console_state_.selected.reset();
    terminal_->paint(view_, console_state_);
}

void FullConsole::discard_typing() {
    // Keys that have not been read yet were typed out of turn too.
    Terminal::discard_keys();
    if (could_be_a_move(console_state_.typed)) console_state_.typed.clear();
}

std::optional<Input> FullConsole::read() {
    while (listens()) {
        const auto key = Terminal::next_key();
        if (!key) break;
        if (auto input = std::visit([this](auto pressed) { return this->act_on(pressed); }, *key))
            return input;
    }
    terminal_->paint(view_, console_state_);
    return std::nullopt;
}

std::optional<Input> FullConsole::act_on(char32_t character) {
    if (console_state_.typed.size() < max_typed) console_state_.typed += character;
    return std::nullopt;
}

std::optional<Input> FullConsole::act_on(Arrow arrow) {
    const auto shown = choices();
    if (shown.empty()) return arrow;
    const auto at = std::ranges::find(shown, console_state_.selected, &Choice::number);
    if (arrow == Arrow::down)
        console_state_.selected = (at == shown.end() || at + 1 == shown.end() ? shown.front() : at[1]).number;
    if (arrow == Arrow::up) console_state_.selected = (at == shown.begin() ? shown.back() : at[-1]).number;
    return std::nullopt;
}

std::optional<Input> FullConsole::act_on(Key key) {
    if (key == Key::hung_up || (key == Key::end_of_file && console_state_.typed.empty())) return EndOfInput{};
    if (key == Key::erase && !console_state_.typed.empty()) console_state_.typed.pop_back();
    if (key == Key::erase_line) console_state_.typed.clear();
    if (key != Key::enter) return std::nullopt;
    // An error message is about the previous answer, so a new answer clears it.
    std::erase_if(console_state_.messages, [](const Notice& notice) { return notice.tone == Tone::problem; });
    if (console_state_.typed.empty() && console_state_.selected)
        return std::to_string(*console_state_.selected);
    return protocol::to_utf8(std::exchange(console_state_.typed, {}));
}

}  // namespace nim::client
