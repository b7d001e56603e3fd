import { Board } from "../game/board.js";
import { box, button, card, el, field, fill, linkButton, select } from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { describe, shareOf, titleOf } from "../game/rules.js";
import { counted, nameAt, sourceOf, verdict } from "../lib/wording.js";

/** All pages of it. @type {(link: Link, code: string, game: number) => Promise<Reply>} */
async function fetchReview(link, code, game) {
	const review = await link.ask({ type: "review", code, game });
	while (review.type === "review" && review.next !== null) {
		const page = await link.ask({ type: "review", code, game, after: review.next });
		if (page.type !== "review") return page;
		review.moves.push(...page.moves);
		review.next = page.next;
	}
	return review;
}

/** @type {(review: Review, ply: number) => string} */
function caption({ moves, names, result, start, mode }, ply) {
	const move = moves[ply];
	if (!move) return verdict(result, names);
	const made = `${ply + 1}. ${nameAt(names, move.seat)} took ${move.count}${sourceOf(move, start)}.`;
	if (!move.better) return made;
	return `${made} That threw a win away. Better: ${mode === "beginner" ? move.better.count + sourceOf(move.better, start) : "the marked stones"}.`;
}

/** @type {(context: SceneContext, review: Review) => HTMLElement[]} */
function replay(context, review) {
	const { moves, names, rules } = review;
	const positions = [review.start];
	for (const move of moves)
		positions.push(positions[positions.length - 1].map((size, index) => size - shareOf(move, index + 1)));
	const board = new Board(review.start, rules, review.mode);
	const status = el("p", { className: "status", role: "status" });
	let ply = 0;
	const goTo = (/** @type {number} */ wanted) => {
		ply = Math.max(0, Math.min(moves.length, wanted));
		board.show({ piles: positions[ply], marked: moves[ply]?.better ?? moves[ply] });
		status.textContent = caption(review, ply);
		status.classList.toggle("warning", Boolean(moves[ply]?.mistake));
	};
	const mistakes = moves.flatMap((move, index) => (move.mistake ? [index] : []));
	const tally = [1, 2].map(
		(seat) =>
			`${nameAt(names, seat)} made ${counted(mistakes.filter((index) => moves[index].seat === seat).length, "mistake")}.`,
	);
	goTo(0);
	return [
		el(
			"p",
			{ className: "soft" },
			`${titleOf(context.site, rules)}. ${describe(context.site, rules)} ${tally.join(" ")}`,
		),
		board.element,
		box(
			"row",
			button("Back", () => goTo(ply - 1)),
			button("Next", () => goTo(ply + 1), "primary"),
			mistakes.length > 0 && button("Next mistake", () => goTo(mistakes.find((index) => index > ply) ?? mistakes[0])),
		),
		status,
	];
}

/** @type {(context: SceneContext, link: Link, code: string, game: number) => HTMLElement} */
export function reviewPanel(context, link, code, game) {
	const content = box("stack", "Loading…");
	const show = async (/** @type {number} */ number) => {
		const review = await fetchReview(link, code, number);
		if (review.type !== "review")
			return fill(content, el("p", { role: "alert" }, review.type === "error" && review.message));
		const games = select(
			Object.fromEntries(
				Array.from({ length: Math.min(review.games, 1000) }, (_, index) => [index + 1, `Game ${index + 1}`]),
			),
		);
		Object.assign(games, { value: String(number), onchange: () => show(Number(games.value)) });
		fill(content, ...replay(context, review), review.games > 1 && field("Another game of this room", games));
		content.querySelector(".row")?.querySelectorAll("button")[1].focus();
	};
	show(game);
	return card("Review", content);
}

/** @type {(context: SceneContext, code: string, game: number) => void} */
export function showReview(context, code, game) {
	const link = new Link(context);
	link.onReady = () => {
		link.onReady = () => {};
		fill(
			context.root,
			el("h1", {}, `Room ${code}`),
			reviewPanel(context, link, code, game),
			box("row", linkButton("Back to the lobby", "#")),
		);
	};
}
