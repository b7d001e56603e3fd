#include "client/app/prompt.hpp"

#include <array>
#include <csignal>
#include <iostream>

#include <termios.h>
#include <unistd.h>

namespace nim::client {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP, SIGQUIT};
termios terminal_before;

void restore_terminal_and_end(int signal) {
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &terminal_before);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

}  // namespace

std::string prompt_for_line(std::string_view question) {
    const bool is_typed = ::isatty(STDIN_FILENO) == 1;
    std::cerr << question << (is_typed ? ' ' : '\n');
    std::string line;
    if (!std::getline(std::cin, line) && is_typed) std::cerr << '\n';
    return line;
}

std::string prompt_for_secret(std::string_view question) {
    if (::tcgetattr(STDIN_FILENO, &terminal_before) != 0) return prompt_for_line(question);
    termios hidden = terminal_before;
    hidden.c_lflag = (hidden.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    for (const int signal : ending_signals) std::signal(signal, restore_terminal_and_end);
    ::tcsetattr(STDIN_FILENO, TCSANOW, &hidden);
    std::string secret = prompt_for_line(question);
    ::tcsetattr(STDIN_FILENO, TCSANOW, &terminal_before);
    for (const int signal : ending_signals) std::signal(signal, SIG_DFL);
    return secret;
}

}  // namespace nim::client
