import { box, card, complain, showDeadEnd, el, field, fill, form, setText, sync } from "../lib/dom.js";
import { invitation } from "../screens/invite.js";
import { describe, titleOf } from "../game/rules.js";
import { isAway, standingsTable } from "./standings.js";
import { isolated, statusText, verdict } from "../lib/wording.js";

const MAX_DOTS = 30;
/** More rows of standings than this would run off a projector. */
const MAX_ROWS = 15;

/** @type {(board: MatchBoard, feed: Feed) => HTMLElement} */
function smallBoard({ room, game, entrants, piles, turn }, { table, rules }) {
	const largest = Math.max(20, ...(Array.isArray(rules.piles) ? rules.piles : [rules.piles.max]));
	const names = entrants.map((entrant, index) => {
		const row = table.find((other) => other.entrant === entrant);
		return el(
			turn === index + 1 ? "b" : "span",
			{},
			turn === index + 1 && "▸ ",
			isolated(row?.name ?? ""),
			row && isAway(row) && el("span", { className: "warning" }, " away"),
		);
	});
	const bars = piles.map((size) => {
		const bar = box(largest > MAX_DOTS ? "mini solid" : "mini");
		bar.style.setProperty("--step", `${9.2 / largest}rem`);
		bar.style.width = `${(9.2 * size) / largest}rem`;
		return bar;
	});
	return el("a", { href: `#watch/${room}` }, names[0], ...bars, names[1], el("small", {}, `Game ${game} of 2`));
}

/** @type {(link: import("../lib/link.js").Link, code: string) => HTMLElement} */
function pastGames(link, code) {
	const round = el("input", { type: "number", min: 1, max: 500, value: 1, required: true });
	const list = el("ul", { className: "list" });
	const show = async () => {
		const reply = await link.ask({ type: "round", code, round: Number(round.value) });
		if (reply.type === "error") complain(reply.message);
		if (reply.type !== "round") return;
		fill(
			list,
			reply.games.length === 0 && el("li", {}, "No game of that round is finished."),
			...reply.games.map(({ room, game, names, result }) =>
				el("li", {}, el("a", { href: `#review/${room}/${game}` }, `Game ${game}: ${verdict(result, names)}`)),
			),
		);
	};
	return card("Review a game", form(show, field("Round", round), el("button", {}, "List its games")), list);
}

/**
 * A tournament for all to see. It knows no key.
 * @param {SceneContext} context
 * @param {import("../lib/link.js").Link} link which is watching the tournament
 * @param {string} code
 * @param {{element: HTMLElement, show: (feed: Feed) => void}} [controls] the host's
 */
export function showProjector(context, link, code, controls) {
	const title = el("h1");
	const rule = el("p", { className: "soft" });
	const status = el("p", { className: "status", role: "status" });
	const names = el("ul", { className: "names", "aria-label": "Entrants" });
	const boards = box("boards");
	const [upper, lower] = [standingsTable(), standingsTable()];
	const opening = box("stack", invitation(context.site, code), names);
	const playing = box(
		"tournament",
		box("stack", boards, pastGames(link, code)),
		card("Standings", box("columns", upper.element, lower.element)),
	);
	document.body.classList.add("wide");
	context.signal.addEventListener("abort", () => document.body.classList.remove("wide"));

	link.onReady = () => link.send({ type: "watch", code });
	link.onReply = (feed) => {
		if (feed.type === "error") showDeadEnd(context, feed.message);
		if (feed.type !== "feed") return;
		if (!title.isConnected) fill(context.root, el("div", {}, title, rule), controls?.element, status, opening, playing);
		const isOpen = feed.status === "open";
		setText(title, `${feed.title || "Tournament"}${isOpen ? "" : ` · ${code}`}`);
		setText(rule, `${titleOf(context.site, feed.rules)}. ${describe(context.site, feed.rules)}`);
		const away = feed.status === "running" ? feed.table.filter(isAway).length : 0;
		setText(status, statusText(feed) + (away ? ` ${away} away.` : ""));
		opening.hidden = !isOpen;
		playing.hidden = isOpen;
		sync(
			names,
			isOpen ? feed.table : [],
			(row) => row.entrant,
			(row) => el("li", {}, el("bdi", {}, row.name), isAway(row) && el("small", {}, " away")),
		);
		sync(
			boards,
			feed.boards,
			(board) => board.room,
			(board) => smallBoard(board, feed),
		);
		const split = feed.table.length > MAX_ROWS ? Math.ceil(feed.table.length / 2) : MAX_ROWS;
		upper.show({ ...feed, table: feed.table.slice(0, split) });
		lower.show({ ...feed, table: feed.table.slice(split) });
		lower.element.hidden = feed.table.length <= split;
		controls?.show(feed);
	};
}
