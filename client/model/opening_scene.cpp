#include "client/model/opening_scene.hpp"

#include <nim/protocol/text.hpp>

#include "client/model/entry_scene.hpp"
#include "client/model/host_scene.hpp"
#include "client/model/lobby_scene.hpp"
#include "client/model/review_scene.hpp"
#include "client/model/setup_scene.hpp"

namespace nim::client {
namespace {

constexpr std::size_t max_offers = 5;

bool is_worth_offering(const SavedSeat& seat, const Wishes& wishes) {
    if (seat.is_key || (wishes.name && wishes.name != seat.name)) return false;
    return wishes.errand == Errand::lobby ||
           (wishes.errand == Errand::join &&
            protocol::Code::parse(wishes.code) == protocol::Code::parse(seat.code));
}

}  // namespace

void OpeningScene::open() {
    for (SavedSeat& seat : stage_.seats.free_seats())
        if (offers_.size() < max_offers && is_worth_offering(seat, stage_.wishes))
            offers_.push_back(std::move(seat));
    connect_when_ready();
}

void OpeningScene::connect_when_ready() {
    const Wishes& wishes = stage_.wishes;
    const bool will_play = wishes.errand == Errand::lobby || wishes.errand == Errand::create ||
                           wishes.errand == Errand::join || wishes.errand == Errand::quick;
    stage_.wants_link = offers_.empty() && (wishes.name || !will_play);
}

void OpeningScene::linked() {
    const Wishes& wishes = stage_.wishes;
    if (chosen_) return go_to<EntryScene>(protocol::Resume{chosen_->token, /*progress=*/true});
    switch (wishes.errand) {
        case Errand::lobby: return go_to<LobbyScene>();
        case Errand::create: return go_to<SetupScene>(SetupScene::Purpose::room);
        case Errand::join: return go_to<EntryScene>(protocol::Join{wishes.code, /*progress=*/true});
        case Errand::quick: return go_to<EntryScene>(quick_request(wishes.game));
        case Errand::watch: return go_to<EntryScene>(protocol::Watch{wishes.code});
        case Errand::review: return go_to<ReviewScene>(wishes.code);
        case Errand::host: return go_to<SetupScene>(SetupScene::Purpose::event);
        case Errand::manage:
        case Errand::export_results: break;
    }
    if (const auto event = protocol::Code::parse(wishes.code)) {
        go_to<HostScene>(*event, HostScene::Role::host);
    } else {
        stage_.finish(1, "No tournament has that code.");
    }
}

void OpeningScene::answer(const Answer& answer) {
    if (stage_.wants_link) return;
    if (!offers_.empty()) {
        answer_offer(answer);
    } else {
        stage_.wishes.name = protocol::clean_name(answer.text());
        if (!stage_.wishes.name) stage_.complain(protocol::name_rule);
    }
    connect_when_ready();
}

void OpeningScene::answer_offer(const Answer& answer) {
    if (answer.is("forget"))
        for (const SavedSeat& seat : offers_) stage_.seats.forget(seat);
    if (answer.is_no() || answer.is("forget")) return offers_.clear();
    const int number = answer.is_yes() || answer.is("continue") ? 1 : answer.number().value_or(0);
    if (number < 1 || number > std::ssize(offers_))
        return stage_.complain("Type y to continue, n for something else, or forget to be asked no more.");
    const auto seat = offers_.begin() + (number - 1);
    if (stage_.seats.hold(*seat) == SeatKeeper::Hold::held_by_another) {
        offers_.erase(seat);
        return stage_.complain("Another nim-client has just taken that seat.");
    }
    chosen_ = *seat;
    stage_.wishes.name = seat->name;
    offers_.clear();
}

Question OpeningScene::offer() const {
    if (offers_.size() == 1)
        return {"Continue your game in " + offers_.front().code + " as " + offers_.front().name +
                " (y, n or forget)?"};
    Question question{"Continue which (a number, n or forget)?", {"You have seats on this server:", {}}};
    for (const SavedSeat& seat : offers_)
        question.menu.choices.push_back(
            {static_cast<int>(question.menu.choices.size()) + 1, seat.code, seat.code + " as " + seat.name});
    return question;
}

void OpeningScene::show(View& view) const {
    view.is_busy = stage_.wants_link;
    if (stage_.wants_link)
        view.status = "Connecting...";
    else
        view.question = offers_.empty() ? Question{"What is your name?"} : offer();
}

}  // namespace nim::client
