import { card, complain, el, field, fill, form } from "../lib/dom.js";
import { verdict } from "../lib/wording.js";

/**
 * One round's finished games. The round stays with the address, so that going back from a review finds the list again.
 * @param {import("../lib/link.js").Link} link
 * @param {string} code
 * @returns {{element: HTMLElement, show: (feed: Feed) => void}}
 */
export function pastGames(link, code) {
	const round = el("input", { type: "number", min: 1, value: history.state?.round ?? 1, required: true });
	const list = el("ul", { className: "list" });
	/** The rooms whose match is not over. @type {string[]} */
	let running = [];
	let shownAt = "";

	async function load() {
		if (!history.state?.round) return;
		const reply = await link.ask({ type: "round", code, round: history.state.round });
		if (reply.type === "error") complain(reply.message);
		if (reply.type !== "round") return;
		const entries = reply.games.map(({ room, game, names, result }) => {
			const text = `Game ${game}: ${verdict(result, names)}`;
			if (running.includes(room)) return el("li", {}, text, el("small", {}, "match still running"));
			return el("li", {}, el("a", { href: `#review/${room}/${game}` }, text));
		});
		fill(list, entries.length === 0 && el("li", {}, "No game of that round is finished."), ...entries);
	}

	function choose() {
		history.replaceState({ ...history.state, round: Number(round.value) }, "");
		load();
	}

	return {
		element: card("Review a game", form(choose, field("Round", round), el("button", {}, "List its games")), list),
		show(feed) {
			round.max = String(Math.max(1, feed.round));
			running = feed.boards.map((board) => board.room);
			// The list changes when a match ends, and when a name is removed.
			const now = [feed.status, feed.round, feed.matches_left, feed.table.length].join();
			if (now !== shownAt) load();
			shownAt = now;
		},
	};
}
