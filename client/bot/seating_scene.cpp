#include "client/bot/seating_scene.hpp"

#include "client/bot/assignment_bot.hpp"
#include "client/bot/room_bot.hpp"
#include "client/bot/tournament_bot.hpp"
#include "client/model/assignment/positions_file.hpp"
#include "client/model/scenes/joining_scene.hpp"

namespace nim::client {
namespace {

using namespace protocol;

Assign assignment_for(const Options& options) {
    return {
        .rules = rules_for_assignment(options.game, /*is_dealt=*/!options.positions && !options.takes_ladder),
        .mode = options.game.mode.value_or(Mode::beginner),
        .positions = options.positions,
        .deals = options.deals,
        .ladder = options.takes_ladder};
}

}  // namespace

void SeatingScene::open() {
    request_ = first_request();
    context_.wants_link = true;
}

Request SeatingScene::first_request() {
    const Options& options = context_.options;
    if (options.is_local_assignment()) return assignment_for(options);
    if (options.command == Command::quick) return quick_request(options.game);
    if (options.command != Command::join) return Create{room_settings_for(options.game)};
    if (const auto seat = lock_saved_seat()) return Resume{seat->token, /*progress=*/true};
    return join(options.code);
}

Request SeatingScene::join(const std::string& code) {
    return Join{code, /*progress=*/true, context_.new_nonce()};
}

/// The name must match too, or a bot would take the seat that its author plays in by hand.
std::optional<SavedSeat> SeatingScene::lock_saved_seat() {
    const Options& options = context_.options;
    for (const SavedSeat& seat : context_.seats.free_seats())
        if (!seat.is_key && seat.name == options.name &&
            Code::parse(seat.code) == Code::parse(options.code) &&
            context_.seats.save_and_lock(seat) != SeatStore::LockResult::locked_by_another)
            return seat;
    return std::nullopt;
}

void SeatingScene::ask(Request request) {
    request_ = std::move(request);
    context_.send(request_);
}

void SeatingScene::receive(const Reply& reply) {
    if (const auto* error = std::get_if<Error>(&reply)) refused(*error);
    if (const auto* hosting = std::get_if<Hosting>(&reply)) ask(join(hosting->event.text()));
    if (const auto* joined = std::get_if<Joined>(&reply)) go_to<RoomBot>(program_, *joined);
    if (const auto* entered = std::get_if<Entered>(&reply)) enter(*entered);
}

void SeatingScene::enter(const Entered& entered) {
    if (context_.options.bot.games) context_.complain("This is not a room, so --games is ignored.");
    if (entered.assignment == true)
        go_to<AssignmentBot>(program_, entered);
    else
        go_to<TournamentBot>(program_, entered);
}

void SeatingScene::refused(const Error& error) {
    const auto* resume = std::get_if<Resume>(&request_);
    if (resume == nullptr || error.reason != Reason::bad_token)
        return context_.finish(1, with_line_of_position(error.message, context_.options.position_lines));
    context_.seats.forget({.token = resume->token});
    context_.complain("The saved place is gone, so the bot asks for a new one.");
    ask(join(context_.options.code));
}

}  // namespace nim::client
