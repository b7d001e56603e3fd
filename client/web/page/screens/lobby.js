import { box, button, card, el, every, field, fill, form, linkButton, sync } from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { forget, freeSeats, save } from "../lib/storage.js";
import { titleOf } from "../game/rules.js";
import { startForm } from "./start.js";
import { isolated, namesIn } from "../lib/wording.js";

const CODE_LENGTH = 6;
const KEY_LENGTH = 38;

/** @type {(context: SceneContext, link: Link, join: (code: string) => void) => HTMLElement} */
function openRooms(context, link, join) {
	const list = el("ul", { className: "list" });
	const empty = el("p", { className: "soft" }, "No room is open. Invite a friend!");
	let pages = 1;
	const more = button("Show more", () => (pages++, refresh()));
	async function refresh() {
		/** @type {ListedRoom[]} */
		const rooms = [];
		/** @type {string | null} */
		let after = null;
		for (let page = 0; page < pages && (page === 0 || after); page++) {
			const reply = await link.ask({ type: "list", after });
			if (reply.type !== "rooms") return;
			rooms.push(...reply.rooms);
			after = reply.next;
		}
		empty.hidden = rooms.length > 0;
		more.hidden = !after;
		sync(
			list,
			rooms,
			({ room }) => room,
			(room) => {
				const waits = room.status === "waiting";
				const players = namesIn(room).filter(Boolean).map(isolated).join(" against ");
				return el(
					"li",
					{},
					el(
						"span",
						{},
						el("b", {}, players),
						el("br"),
						el("small", {}, `${titleOf(context.site, room.rules)}, ${room.mode}`),
					),
					waits ? button("Join", () => join(room.room)) : linkButton("Watch", `#watch/${room.room}`),
				);
			},
		);
	}
	more.hidden = true;
	link.onReady = refresh;
	every(context, 2000, () => document.hidden || refresh());
	return card("Open rooms", empty, list, more);
}

/** @type {(join: (code: string) => void) => HTMLElement} */
function byCode(join) {
	const input = el("input", {
		required: true,
		autocomplete: "off",
		autocapitalize: "characters",
		spellcheck: false,
		placeholder: "KXQ7M4",
	});
	const code = () => input.value.replace(/^.*[#/]|[^a-z\d]/gi, "").toUpperCase();
	const submit = () => {
		if (code().length !== KEY_LENGTH) return join(code());
		const tournament = code().slice(0, CODE_LENGTH);
		save({ code: tournament, name: "", token: tournament + code().slice(CODE_LENGTH).toLowerCase(), isKey: true });
		location.hash = `host/${tournament}`;
	};
	const open = (/** @type {string} */ screen) => () =>
		input.reportValidity() && (location.hash = `${screen}/${code().slice(0, CODE_LENGTH)}`);
	return card(
		"Got a code?",
		form(
			submit,
			field("Code", input),
			el("button", {}, "Join"),
			button("Watch", open("watch")),
			button("Review", open("review")),
		),
	);
}

/** @param {SavedSeat} seat */
function savedEntry({ code, name, token, isKey }) {
	const label = isKey ? `Host ${code} ${name}` : `Continue ${code} as ${name}`;
	const drop = button(
		"Forget",
		() =>
			(!isKey || confirm("Without its key you cannot host this tournament. Forget it?")) &&
			(forget(token), entry.remove()),
	);
	const entry = el("li", {}, el("a", { href: `#${isKey ? "host/" : ""}${code}` }, label), drop);
	return entry;
}

/** @type {(context: SceneContext, join: (code: string) => void) => Promise<void>} */
export async function showLobby(context, join) {
	const link = new Link(context);
	const saved = box("");
	saved.hidden = true;
	fill(
		context.root,
		el(
			"div",
			{},
			el("h1", {}, "Take some stones. Mind the last one."),
			el("p", { className: "soft" }, "Two players, a few piles, and a secret that wins every time."),
		),
		saved,
		startForm(context, link),
		box("columns", openRooms(context, link, join), byCode(join)),
	);
	const seats = await freeSeats();
	saved.hidden = seats.length === 0;
	fill(
		saved,
		el(
			"details",
			{ className: "card", open: seats.length < 3 },
			el("summary", {}, "Your games"),
			el("ul", { className: "list" }, ...seats.map(savedEntry)),
		),
	);
}
