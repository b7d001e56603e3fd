#include <nim/protocol/codec.hpp>
#include <nim/protocol/sheets.hpp>

namespace nim::protocol {
namespace {

/// A spreadsheet would run what begins like a formula, and turn `007` or `1/2` into a number or a date.
/// An apostrophe before it keeps it text.
std::string text_cell(std::string_view text) {
    const bool is_misread = text.find_first_of("=+-@") == 0 ||
                            text.find_first_not_of("0123456789 .,:/-+%$()eE") == std::string_view::npos;
    std::string cell = is_misread && text.find_first_not_of("eE") != std::string_view::npos ? "\"'" : "\"";
    for (const char byte : text) cell.append(byte == '"' ? 2 : 1, byte);
    return cell + '"';
}

std::string number_cell(std::optional<int> number) { return number ? std::to_string(*number) : ""; }

std::string csv_row(std::initializer_list<std::string> cells) {
    std::string row;
    for (const std::string& cell : cells) row += cell + ',';
    row.back() = '\r';
    return row + '\n';
}

/// Such as `[3 4 5]`.
std::string piles_cell(const Piles& piles) {
    std::string cell;
    for (const Stones pile : piles) cell += (cell.empty() ? "[" : " ") + std::to_string(pile);
    return cell.empty() ? "" : cell + ']';
}

/// Such as `p2-5 p1-1`: five from pile 2, then one from pile 1.
std::string moves_cell(const std::vector<SeatMove>& moves) {
    std::string cell;
    for (const auto& [seat, move] : moves)
        cell += (cell.empty() ? "p" : " p") + std::to_string(move.pile.number) +
                (move.also ? "p" + std::to_string(move.also->number) : "") + "-" + std::to_string(move.count);
    return cell;
}

}  // namespace

std::string sheet_heading(Sheet sheet, FileType type) {
    if (type == FileType::jsonl) return "";
    // Without the byte-order mark Excel does not read UTF-8.
    return std::string{"\xEF\xBB\xBF"} + (sheet == Sheet::standings
                                              ? "rank,name,wins,losses,mistakes\r\n"
                                              : "round,room,game,first,second,winner,reason,first_mistakes,"
                                                "second_mistakes,start,moves\r\n");
}

std::string sheet_row(const Standing& standing, FileType type) {
    if (type == FileType::jsonl) return encode_row(standing);
    return csv_row({number_cell(standing.rank), text_cell(standing.name), number_cell(standing.wins),
                    number_cell(standing.losses), number_cell(standing.mistakes)});
}

std::string sheet_row(const EventGame& game, FileType type) {
    if (type == FileType::jsonl) return encode_row(game);
    const Seat first = game.game == 1 ? Seat::first : Seat::second;
    const auto mistakes = [&](Seat seat) { return game.mistakes ? number_cell((*game.mistakes)[seat]) : ""; };
    return csv_row({number_cell(game.round), game.room.text(), number_cell(game.game),
                    text_cell(game.names[first]), text_cell(game.names[other(first)]),
                    text_cell(game.names[game.result.winner]), std::string{word_for(game.result.reason)},
                    mistakes(first), mistakes(other(first)), piles_cell(game.start.value_or(Piles{})),
                    moves_cell(game.moves.value_or(std::vector<SeatMove>{}))});
}

}  // namespace nim::protocol
