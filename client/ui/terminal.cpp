#include "client/ui/terminal.hpp"

#include <climits>

#include <curses.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "client/ui/board_text.hpp"

namespace nim::client {
namespace {

enum Colour : short { none, red, yellow, cyan };

struct Ink {
    attr_t attributes = A_NORMAL;
    Colour colour = none;
};

constexpr char32_t control(char letter) { return static_cast<char32_t>(letter - 'A' + 1); }

Ink ink_for(Style style) {
    switch (style) {
        case Style::bar: return {A_REVERSE};
        case Style::strong: return {A_BOLD};
        case Style::faint: return {A_NORMAL, cyan};
        case Style::problem: return {A_BOLD, red};
        case Style::selected: return {A_BOLD, yellow};
        case Style::normal:
        case Style::board: break;
    }
    return {};
}

Ink ink_for_stone(char32_t glyph) {
    const auto is_among = [&](std::string_view glyphs) {
        return glyphs.find(static_cast<char>(glyph)) != std::string_view::npos;
    };
    if (is_among(marked_glyphs)) return {A_BOLD | A_REVERSE, yellow};
    if (is_among(better_glyphs)) return {A_BOLD, cyan};
    if (is_among(taken_glyphs)) return {A_BOLD, red};
    return {is_among(kept_glyphs) ? A_BOLD : A_NORMAL};
}

/// Above every code that ncurses gives to a key.
constexpr wint_t keypad_base = 0x4000;

/// `keypad` puts the numeric keypad in application mode, where each key sends ESC O and its character
/// plus 64.
void define_keypad() {
    for (const char character : std::string_view{"0123456789*+,-./\r"})
        define_key((std::string{"\x1BO"} + static_cast<char>(character + 64)).c_str(),
                   static_cast<int>(keypad_base) + character);
}

KeyPress special_key(wint_t code) {
    if (code == keypad_base + '\r') return Key::enter;
    if (code > keypad_base) return static_cast<char32_t>(code - keypad_base);
    switch (code) {
        case KEY_UP: return Arrow::up;
        case KEY_DOWN: return Arrow::down;
        case KEY_LEFT: return Arrow::left;
        case KEY_RIGHT: return Arrow::right;
        case KEY_PPAGE: return Key::page_up;
        case KEY_NPAGE: return Key::page_down;
        case KEY_ENTER: return Key::enter;
        case KEY_BACKSPACE: return Key::erase;
        default: return Key::other;
    }
}

KeyPress character_key(char32_t character) {
    if (character == U'\r' || character == U'\n') return Key::enter;
    if (character == U'\x7F' || character == control('H')) return Key::erase;
    if (character == U'\x1B' || character == control('U') || character == control('W'))
        return Key::erase_line;
    if (character == control('D')) return Key::end_of_file;
    if (character == control('L')) clearok(curscr, true);
    if (character == U'\t') return U' ';
    return character < U' ' ? KeyPress{Key::other} : character;
}

bool has_hung_up() {
    pollfd input{STDIN_FILENO, POLLIN, 0};
    return ::poll(&input, 1, 0) > 0 && (input.revents & (POLLHUP | POLLERR | POLLNVAL)) != 0;
}

}  // namespace

std::unique_ptr<Terminal> Terminal::open() {
    SCREEN* opened = newterm(nullptr, stdout, stdin);
    if (opened == nullptr) return nullptr;
    auto terminal = std::make_unique<Terminal>(opened);
    return tigetstr("cup") != nullptr ? std::move(terminal) : nullptr;
}

Terminal::Terminal(screen* opened) : screen_{opened} {
    cbreak();
    noecho();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    define_keypad();
    set_escdelay(25);
    const char* no_colour = std::getenv("NO_COLOR");
    has_colour_ = (no_colour == nullptr || *no_colour == '\0') && has_colors() && start_color() == OK &&
                  use_default_colors() == OK;
    if (!has_colour_) return;
    init_pair(red, COLOR_RED, -1);
    init_pair(yellow, COLOR_YELLOW, -1);
    init_pair(cyan, COLOR_CYAN, -1);
}

Terminal::~Terminal() {
    endwin();
    delscreen(screen_);
}

Window Terminal::paint(const View& view, const ConsoleState& console_state) const {
    const Frame frame = lay_out(view, console_state, static_cast<std::size_t>(std::max(COLS, 1)),
                                static_cast<std::size_t>(std::max(LINES, 1)));
    werase(stdscr);
    int line = 0;
    for (const Row& row : frame.rows) {
        wmove(stdscr, line++, 0);
        const bool has_stones = row.style == Style::board;
        for (const char32_t character : row.text) {
            const Ink ink = has_stones ? ink_for_stone(character) : ink_for(row.style);
            wattr_set(stdscr, ink.attributes, has_colour_ ? ink.colour : none, nullptr);
            const auto wide = static_cast<wchar_t>(character);
            waddnwstr(stdscr, &wide, 1);
        }
    }
    wmove(stdscr, static_cast<int>(frame.cursor_row), static_cast<int>(frame.cursor_column));
    wrefresh(stdscr);
    return frame.window;
}

std::optional<KeyPress> Terminal::next_key() {
    if (has_hung_up()) return Key::hung_up;
    wint_t code = 0;
    const int kind = wget_wch(stdscr, &code);
    if (kind == ERR) return std::nullopt;
    return kind == KEY_CODE_YES ? special_key(code) : character_key(static_cast<char32_t>(code));
}

void Terminal::discard_keys() { flushinp(); }

void Terminal::ring() { beep(); }

void Terminal::step_aside() { endwin(); }

void Terminal::follow_size() {
    winsize size{};
    if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0)
        resize_term(size.ws_row, size.ws_col);
    clearok(curscr, true);
}

}  // namespace nim::client
