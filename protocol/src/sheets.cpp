#include <nim/protocol/codec.hpp>
#include <nim/protocol/sheets.hpp>

#include "csv.hpp"

namespace nim::protocol {

std::string sheet_heading(Sheet sheet, FileType type) {
    if (type == FileType::jsonl) return "";
    if (sheet == Sheet::standings)
        return csv_heading({"rank", "name", "wins", "losses", "mistakes"}, Separator::comma);
    return csv_heading({"round", "room", "game", "first", "second", "winner", "reason", "first_mistakes",
                        "second_mistakes", "start", "moves"},
                       Separator::comma);
}

std::string sheet_row(const Standing& standing, FileType type) {
    if (type == FileType::jsonl) return encode_row(standing);
    return csv_row({number_cell(standing.rank), text_cell(standing.name), number_cell(standing.wins),
                    number_cell(standing.losses), number_cell(standing.mistakes)},
                   Separator::comma);
}

std::string sheet_row(const EventGame& game, FileType type) {
    if (type == FileType::jsonl) return encode_row(game);
    const Seat first = game.game == 1 ? Seat::first : Seat::second;
    const auto mistakes = [&](Seat seat) { return game.mistakes ? number_cell((*game.mistakes)[seat]) : ""; };
    return csv_row(
        {number_cell(game.round), game.room.text(), number_cell(game.game), text_cell(game.names[first]),
         text_cell(game.names[other(first)]), text_cell(game.names[game.result.winner]),
         std::string{word_for(game.result.reason)}, mistakes(first), mistakes(other(first)),
         piles_cell(game.start.value_or(Piles{})), moves_cell(game.moves.value_or(std::vector<SeatMove>{}))},
        Separator::comma);
}

}  // namespace nim::protocol
