import { Board, legendEntry } from "../game/board.js";
import { box, button, el } from "../lib/dom.js";
import { adviceText, sourceOf } from "../lib/wording.js";
import { positionsOf } from "../review/positions.js";

/**
 * The move that threw a lost position away, beside a better one. Null if the student gave up without making one.
 * @type {(review: Review, playFrom: (ply: number) => void) => HTMLElement | null}
 */
export function mistakePanel(review, playFrom) {
	const { moves, start, rules, mode } = review;
	const ply = moves.findIndex(({ mistake }) => mistake);
	const move = moves[ply];
	if (!move?.better) return null;
	const board = new Board(start, rules, mode);
	board.show({ piles: positionsOf(review)[ply], marked: move, advised: move.better });
	const better = adviceText(move.better, start, mode);
	const made = `Your move ${ply / 2 + 1} threw the win away: you took ${move.count}${sourceOf(move, start)}.`;
	return box(
		"stack",
		el("p", { className: "notice", role: "status" }, el("b", {}, made), ` Better: ${better}.`),
		board.element,
		el("p", { className: "legend soft" }, legendEntry("marked", "your move"), legendEntry("advised", "a better move")),
		ply > 0 &&
			box(
				"row",
				button("Play from here, unmarked", () => playFrom(ply)),
			),
	);
}
