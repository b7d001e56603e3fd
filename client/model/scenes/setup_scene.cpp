#include "client/model/scenes/setup_scene.hpp"

#include <fmt/format.h>

#include <nim/named_games.hpp>

#include "client/model/scenes/joining_scene.hpp"
#include "client/model/scenes/lobby_scene.hpp"

namespace nim::client {
namespace {

using namespace protocol;

Menu game_menu() {
    std::vector<std::pair<std::string, std::string>> games;
    for (const NamedGame& game : named_games())
        games.emplace_back(game.key, fmt::format("{}: {}", game.title, game.summary));
    games.emplace_back(custom_game, "Custom: your own piles and rules");
    Menu menu = menu_of("Games", games);
    menu.footer = "For extras, first type hints, private or clock 60+2.";
    return menu;
}

Menu starter_menu(bool is_local, bool has_computer) {
    if (is_local && !has_computer)
        return menu_of("Who starts", {{"player 1", "Player 1"}, {"player 2", "Player 2"}});
    return menu_of("Who starts",
                   {{"you", "Player 1 (you)"},
                    {"opponent", has_computer ? "Player 2 (the computer)" : "Player 2 (your opponent)"}});
}

RoomSettings settings_for(const GameOptions& options, bool is_local) {
    RoomSettings settings{rules_for(options), *options.mode, options.first, options.is_private,
                          options.computer,   options.hints, options.clock};
    const NamedGame* game = find_named_game(*options.game);
    if (is_local && !settings.first && game != nullptr && game->player_one_starts)
        settings.first = Starter::first_seat;
    return settings;
}

EventSettings event_for(const GameOptions& options) {
    return {*options.format,    options.title.value_or(""),
            rules_for(options), *options.mode,
            options.rounds,     options.clock.value_or(EventSettings{}.clock)};
}

template <class T>
std::optional<std::string> store(const std::optional<T>& parsed, std::optional<T>& setting,
                                 std::string_view form) {
    setting = parsed;
    return parsed ? std::nullopt : std::optional{fmt::format("Type {}.", form)};
}

}  // namespace

std::optional<SetupScene::Topic> SetupScene::topic() const {
    const GameOptions& options = chosen();
    if (purpose_ == Purpose::tournament && !options.format) return Topic::format;
    if (!options.game) return Topic::game;
    if (!options.mode) return Topic::mode;
    const NamedGame* game = find_named_game(*options.game);
    if (game == nullptr && !options.take) return Topic::take;
    if (!options.piles && game == nullptr) return Topic::piles;
    if (game == nullptr && !options.last_stone) return Topic::last_stone;
    if (game != nullptr && game->asks_for_size && !options.piles) return Topic::size;
    if (game != nullptr && game->asks_for_size && !options.first && purpose_ != Purpose::tournament)
        return Topic::starter;
    if (purpose_ == Purpose::computer && !options.computer) return Topic::skill;
    return std::nullopt;
}

Question SetupScene::question(Topic topic) const {
    switch (topic) {
        case Topic::game: return {"Which game?", game_menu()};
        case Topic::mode:
            return {"Beginner or Advanced mode?",
                    menu_of("Modes", {{"beginner", "Beginner: each pile shows its count"},
                                      {"advanced", "Advanced: you count for yourself"}})};
        case Topic::size: return {"How many marbles in the pile (2 or more)?"};
        case Topic::starter:
            return {"Which player starts (1 or 2)?",
                    starter_menu(context_.options.is_local(),
                                 chosen().computer || purpose_ == Purpose::computer)};
        case Topic::take: return {fmt::format("What may a move take ({})?", take_form)};
        case Topic::piles: return {fmt::format("Which piles ({})?", piles_form)};
        case Topic::last_stone:
            return {
                "What about the last stone?",
                menu_of("The last stone", {{"wins", "Whoever takes it wins"},
                                           {"loses", "Whoever takes it loses"},
                                           {"forbidden", "It may not be taken: whoever faces it loses"}})};
        case Topic::format:
            return {"Which format?",
                    menu_of("Formats", {{"swiss", "Swiss: a few rounds, against others with the same score"},
                                        {"round_robin", "Round robin: everyone meets everyone"}})};
        case Topic::skill: break;
    }
    return {"How well should the computer play?",
            menu_of("The computer", {{"random", "Random: any legal move"},
                                     {"fair", "Fair: good, but it can be beaten"},
                                     {"perfect", "Perfect: it never misses a win"}})};
}

std::optional<std::string> SetupScene::read(Topic topic, const Answer& answer, GameOptions& options) const {
    const Menu menu = question(topic).menu;
    const Choice* choice = answer.choice_in(menu);
    if (choice == nullptr && !menu.choices.empty()) return not_in(menu);
    switch (topic) {
        case Topic::game: options.game = choice->word; break;
        case Topic::format: options.format = from_word<Format>(choice->word); break;
        case Topic::mode: options.mode = from_word<Mode>(choice->word); break;
        case Topic::starter: options.first = static_cast<Starter>(choice->number); break;
        case Topic::last_stone: options.last_stone = from_word<LastStone>(choice->word); break;
        case Topic::skill: options.computer = from_word<Skill>(choice->word); break;
        case Topic::take: return store(parse_take(answer.text()), options.take, take_form);
        case Topic::piles: return store(parse_piles(answer.text()), options.piles, piles_form);
        case Topic::size:
            const int size = answer.number().value_or(0);
            if (size < 2 || size > max_stones)
                return fmt::format("Type a whole number from 2 to {}.", max_stones);
            options.piles = Piles{size};
    }
    return std::nullopt;
}

void SetupScene::answer(const Answer& answer) {
    if (answer.is("back")) return go_back();
    if (take_extra(answer)) return;
    GameOptions options = chosen();
    if (const auto complaint = read(*topic(), answer, options)) return context_.complain(*complaint);
    if (const auto fault = find_fault(options)) return context_.complain("That cannot be played: " + *fault);
    steps_.push_back(std::move(options));
    finish_if_complete();
}

bool SetupScene::take_extra(const Answer& answer) {
    GameOptions& options = steps_.back();
    if (purpose_ == Purpose::tournament && (answer.is("hints") || answer.is("private"))) {
        context_.complain("A tournament has no hints, and is never listed.");
    } else if (answer.is("hints")) {
        options.hints = !options.hints;
        context_.say(options.hints ? "Hints will be allowed." : "Hints will be off.");
    } else if (answer.is("private")) {
        options.is_private = !options.is_private;
        context_.say(options.is_private ? "The lobby will not list the room."
                                        : "The lobby will list the room.");
    } else if (answer.starts_with("clock")) {
        options.clock = parse_clock(answer.phrase(1));
        context_.say(options.clock
                         ? fmt::format("Each player will have {} seconds, plus {} a move.",
                                       options.clock->seconds, options.clock->increment)
                         : fmt::format("There will be no clock. For one, type clock and {}.", clock_form()));
    } else {
        return false;
    }
    return true;
}

void SetupScene::go_back() {
    if (steps_.size() > 1)
        steps_.pop_back();
    else if (context_.options.command == Command::lobby)
        go_to<LobbyScene>();
    else
        context_.complain("This is the first question.");
}

void SetupScene::finish_if_complete() {
    if (topic()) return;
    if (purpose_ == Purpose::tournament)
        go_to<JoiningScene>(Host{event_for(chosen())});
    else
        go_to<JoiningScene>(Create{settings_for(chosen(), context_.options.is_local())});
}

void SetupScene::show(View& view) const {
    view.title = "A new game";
    view.question = question(*topic());
    view.keys = "back   help   quit";
}

std::string SetupScene::help() const {
    return "Answer with a number or a word. You can also type hints, private, clock 60+2, back or quit.";
}

}  // namespace nim::client
