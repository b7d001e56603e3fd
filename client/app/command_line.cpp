#include "client/app/command_line.hpp"

#include <clocale>
#include <iostream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <langinfo.h>

#include <nim/named_games.hpp>
#include <nim/protocol/text.hpp>

#include "client/app/bot_flags.hpp"
#include "client/model/answer.hpp"
#include "client/model/assignment/positions_file.hpp"

namespace nim::client {
namespace {

using Usage = CLI::ValidationError;

/// A flag whose text `parse` turns into a value, or into nothing if it is not of the given `form`.
template <class T, class Parse>
CLI::Option* add_parsed(CLI::App& app, const std::string& flag, std::optional<T>& target, Parse parse,
                        std::string_view form) {
    const auto take = [&target, parse, flag, wanted = std::string{form}](const std::string& text) {
        target = parse(text);
        if (!target) throw Usage{fmt::format("{} must be {}, not \"{}\"", flag, wanted, text)};
    };
    return app.add_option_function<std::string>(flag, take, std::string{form})->type_name("TEXT");
}

template <Spelled E>
CLI::Option* add_word(CLI::App& app, const std::string& flag, std::optional<E>& target) {
    return add_parsed(
        app, flag, target, [](const std::string& text) { return from_word<E>(Answer{text}.phrase()); },
        "one of " + all_words<E>());
}

std::optional<std::string> parse_game(const std::string& text) {
    const std::string key = Answer{text}.phrase();
    return key == custom_game || find_named_game(key) != nullptr ? std::optional{key} : std::nullopt;
}

std::optional<protocol::Starter> parse_starter(const std::string& text) {
    if (text == "random") return protocol::Starter::random;
    return text == "1" || text == "2" ? std::optional{static_cast<protocol::Starter>(text.front() - '0')}
                                      : std::nullopt;
}

std::uint16_t parse_port(const std::string& text) {
    const int port = parse_number(text).value_or(0);
    if (port < 1 || port > UINT16_MAX)
        throw Usage{fmt::format(R"(PORT must be a number from 1 to {}, not "{}")", UINT16_MAX, text)};
    return static_cast<std::uint16_t>(port);
}

/// People paste `host:port`, or the link to the server's page.
void take_host(std::string text, ServerAddress& address) {
    if (const auto scheme = text.find("://"); scheme != std::string::npos) {
        address.uses_tls = address.uses_tls || text.starts_with("https");
        address.port = text.starts_with("https") ? 443 : 80;
        text = text.substr(scheme + 3, text.find('/', scheme + 3) - (scheme + 3));
    }
    const std::size_t colon = text.rfind(':');
    if (colon != std::string::npos && (colon == text.find(':') || text[colon - 1] == ']')) {
        address.port = parse_port(text.substr(colon + 1));
        text.erase(colon);
    }
    address.host = text.starts_with('[') && text.ends_with(']') ? text.substr(1, text.size() - 2) : text;
}

void declare_game(CLI::App& app, GameOptions& game) {
    std::string keys = "one of ";
    for (const NamedGame& named : named_games()) keys += std::string{named.key} + ", ";
    for (CLI::Option* option :
         {add_parsed(app, "--game", game.game, parse_game, keys + std::string{custom_game}),
          add_word(app, "--mode", game.mode), add_parsed(app, "--piles", game.piles, parse_piles, piles_form),
          add_parsed(app, "--take", game.take, parse_take, take_form),
          add_word(app, "--last-stone", game.last_stone),
          add_parsed(app, "--first", game.first, parse_starter, "1, 2 or random"),
          add_word(app, "--computer", game.computer),
          add_parsed(app, "--clock", game.clock, parse_clock, clock_form()),
          app.add_flag("--hints", game.hints, "Let the player on turn ask for a hint"),
          app.add_flag_callback(
              "--private", [&game] { game.is_private = true; }, "Keep the room out of the lobby"),
          app.add_flag_callback(
              "--public", [&game] { game.is_private = false; },
              "List a game against the computer in the lobby")})
        option->group("The game");
    app.get_option("--public")->excludes("--private");
}

void declare_tournament(CLI::App& app, GameOptions& tournament) {
    const auto parse_title = [](const std::string& text) {
        return protocol::clean_name(text, protocol::max_title_length);
    };
    const auto parse_rounds = [](const std::string& text) {
        return parse_number(text) > 0 ? parse_number(text) : std::nullopt;
    };
    for (CLI::Option* option :
         {add_word(app, "--format", tournament.format),
          add_parsed(app, "--title", tournament.title, parse_title,
                     fmt::format("1 to {} printable characters", protocol::max_title_length)),
          add_parsed(app, "--rounds", tournament.rounds, parse_rounds, "a number from 1")})
        option->group("With --host");
}

/// Where a comma is the decimal point, spreadsheets expect semicolons.
protocol::Separator separator_of_locale() {
    locale_t numbers = ::newlocale(LC_NUMERIC_MASK, "", nullptr);
    if (numbers == nullptr) return protocol::Separator::comma;
    const bool has_comma = *::nl_langinfo_l(RADIXCHAR, numbers) == ',';
    ::freelocale(numbers);
    return has_comma ? protocol::Separator::semicolon : protocol::Separator::comma;
}

void declare_separator(CLI::App& app, Options& options) {
    options.separator = separator_of_locale();
    const auto take = [&options](const std::string& text) {
        if (text == "," || text == "comma")
            options.separator = protocol::Separator::comma;
        else if (text == ";" || text == "semicolon")
            options.separator = protocol::Separator::semicolon;
        else
            throw Usage{fmt::format(R"(--separator must be comma or semicolon, not "{}")", text)};
    };
    app.add_option_function<std::string>(
           "--separator", take,
           "comma or semicolon, for CSV (default: what suits your locale's decimal point)")
        ->type_name("TEXT");
}

void check_separator(const CLI::App& app, Command command) {
    const bool can_export = command == Command::lobby || command == Command::host ||
                            command == Command::assign || command == Command::manage ||
                            command == Command::export_results;
    if (app.count("--separator") > 0 && !can_export) throw Usage{"--separator is for a host's export"};
}

void declare_assignment(CLI::App& app, Options& options) {
    const auto parse_deals = [](const std::string& text) {
        const auto deals = parse_number(text);
        return deals >= 1 && deals <= protocol::max_deals ? deals : std::nullopt;
    };
    const auto take_file = [&options](const std::string& path) {
        auto read = read_positions_file(path);
        if (const auto* wrong = std::get_if<WrongLine>(&read)) throw Usage{path + ": " + wrong->message};
        options.positions = std::move(std::get<PositionList>(read).positions);
        options.position_lines = std::move(std::get<PositionList>(read).lines);
    };
    const std::string group = "A new assignment (default: 10 deals)";
    add_parsed(app, "--deals", options.deals, parse_deals, "a number of positions from 1 to 100")
        ->group(group);
    app.add_option_function<std::string>("--positions", take_file, "One position a line, such as 3 4 5")
        ->type_name("FILE")
        ->excludes("--deals")
        ->group(group);
    app.add_flag("--ladder", options.takes_ladder, "Positions that lead a newcomer to the strategy")
        ->excludes("--deals", "--positions")
        ->group(group);
}

void check_assignment(const Options& options) {
    if (options.positions && options.game.piles) throw Usage{"give either --positions or --piles"};
    if (options.takes_ladder && options.game.piles) throw Usage{"give either --ladder or --piles"};
    const bool sets_one = options.command == Command::assign || options.is_local_assignment();
    if ((options.deals || options.positions || options.takes_ladder) && !sets_one)
        throw Usage{"--deals, --positions and --ladder are for a new assignment"};
}

void declare_commands(CLI::App& app, Options& options) {
    const auto choose = [&options](Command command, const std::string& code) {
        if (options.command != Command::lobby) throw Usage{"give only one of the flags that say what to do"};
        options.command = command;
        options.code = protocol::printable(code);
    };
    const std::string group = "What to do (default: show the lobby)";
    const auto add_flag = [&](const std::string& flag, Command command, const std::string& help) {
        app.add_flag_callback(flag, [=] { choose(command, ""); }, help)->group(group);
    };
    const auto add_code = [&](const std::string& flag, Command command, const std::string& help) {
        app.add_option_function<std::string>(
               flag, [=](const std::string& code) { choose(command, code); }, help)
            ->type_name("CODE")
            ->group(group);
    };
    add_flag("--create", Command::create, "Create a room");
    add_code("--join", Command::join, "Join a room, a tournament or an assignment");
    add_flag("--quick", Command::quick, "Play whoever else is waiting");
    add_code("--watch", Command::watch, "Watch a room or a tournament");
    add_code("--review", Command::review,
             "Replay a game of a room or a tournament, with its mistakes. CODE/2 is game 2");
    add_flag("--host", Command::host, "Create a tournament, and be its host");
    add_flag("--assign", Command::assign, "Set an assignment, and be its host. It also takes --title");
    add_code("--manage", Command::manage, "Return to a tournament or an assignment as its host");
    add_code("--export", Command::export_results, "Write its results into this folder, as its host");
}

void complete_game_options(Options& options) {
    GameOptions& game = options.game;
    if (!game.game && (game.take || game.last_stone)) game.game = custom_game;
    if (const auto fault = find_fault(game)) throw Usage{"these settings cannot be played: " + *fault};
    if (game.computer && options.command == Command::lobby) options.command = Command::create;
    const std::string unused = unused_flags(game, options.command);
    if (unused.empty()) return;
    const bool sets_up_game = options.command == Command::create || options.command == Command::quick ||
                              options.command == Command::host || options.command == Command::assign;
    if (sets_up_game || game.computer || game.is_private || game.hints || game.clock)
        throw Usage{
            unused +
            " cannot be used here. A quick match takes only the rules and --mode, and --assign those and "
            "--title; --format, --title and "
            "--rounds are for --host, which also takes --clock; the rest is for a room that you create"};
    std::cerr << "nim-client: the room or tournament has its settings already, so this ignores " << unused
              << ".\n";
}

void choose_server(CommandLine& command_line, bool is_local) {
    const ServerAddress& address = command_line.address;
    Options& options = command_line.options;
    if (is_local == !address.host.empty()) throw Usage{"give either a HOST or --local"};
    if (!address.ca_file.empty() && !address.uses_tls) throw Usage{"--ca needs --tls"};
    if (!is_local) {
        options.server = fmt::format("{} {}{}", address.host, address.port, address.uses_tls ? " --tls" : "");
        return;
    }
    if (address.uses_tls || options.game.is_private == false ||
        (options.command != Command::lobby && options.command != Command::create))
        throw Usage{"--local takes only the game's flags"};
    options.command = Command::create;
    options.name = options.name.value_or("Player 1");
}

}  // namespace

std::variant<CommandLine, int> parse_command_line(int argc, const char* const* argv) {
    CommandLine command_line;
    bool is_local = false;
    CLI::App app{"Plays Nim on a server, or at one keyboard. It asks for whatever the flags leave open.",
                 "nim-client"};
    app.set_version_flag("--version", "nim-client " NIM_VERSION);
    app.add_option_function<std::string>(
        "HOST", [&](const std::string& host) { take_host(host, command_line.address); },
        "The server's name or address");
    app.add_option_function<std::string>(
        "PORT", [&](const std::string& port) { command_line.address.port = parse_port(port); },
        fmt::format("Default {}", protocol::default_port));
    app.add_flag("--local", is_local, "Play at this keyboard, with no server");
    add_parsed(
        app, "--name", command_line.options.name,
        [](const std::string& name) { return protocol::clean_name(name); },
        fmt::format("your name, in 1 to {} printable characters", protocol::max_name_length));
    app.add_flag("--plain", command_line.is_plain, "Write plain lines rather than use the full screen");
    app.add_flag_callback("--tls", [&] { command_line.address.uses_tls = true; }, "Connect with TLS");
    app.add_option("--ca", command_line.address.ca_file, "Trust this certificate instead of the system's")
        ->type_name("FILE");
    declare_commands(app, command_line.options);
    declare_game(app, command_line.options.game);
    declare_tournament(app, command_line.options.game);
    declare_assignment(app, command_line.options);
    declare_bot(app, command_line.options.bot);
    declare_separator(app, command_line.options);
    declare_admin(app);
    try {
        app.parse(argc, argv);
        command_line.admin = admin_command(app);
        if (command_line.admin && command_line.address.host.empty())
            throw Usage{"give a HOST before --admin"};
        choose_server(command_line, is_local);
        complete_game_options(command_line.options);
        complete_bot_options(command_line.options);
        check_assignment(command_line.options);
        check_separator(app, command_line.options.command);
        return command_line;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::Error& error) {
        std::cerr << "nim-client: " << protocol::printable(error.what()) << " (see --help)\n";
        return 2;
    }
}

}  // namespace nim::client
