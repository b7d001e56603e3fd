import { box, button, card, complain, el, every, field, fill, form, linkButton, select, sync } from "../lib/dom.js";
import { nameInput } from "./joining.js";
import { Link } from "../lib/link.js";
import { forget, freeSeats, rememberName, save } from "../lib/storage.js";
import { titleOf } from "../game/rules.js";
import { settingsForm } from "./settings.js";
import { isolated, namesIn } from "../lib/wording.js";

/**
 * @typedef {object} LobbyActions
 * @property {(name: string, request: WireRequest) => void} enter
 * @property {(code: string, name: string) => void} join
 */

const CODE_LENGTH = 6;
const KEY_LENGTH = 38;

/** @type {(action: () => void) => () => void} */
const checked = (action) => () => {
	try {
		action();
	} catch (error) {
		if (!(error instanceof RangeError)) throw error;
		complain(error.message);
	}
};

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

/** @type {(link: Link, settings: ReturnType<typeof settingsForm>) => HTMLElement} */
function hosting(link, settings) {
	const title = el("input", { maxLength: 64, placeholder: "Class 7b" });
	const format = select({ swiss: "Swiss: a few rounds", round_robin: "Round robin: all meet all" });
	const rounds = el("input", { type: "number", min: 1, placeholder: "as needed" });
	const create = checked(() => {
		link
			.ask({
				type: "host",
				...settings.game(),
				title: title.value,
				format: format.value,
				rounds: Number(rounds.value) || null,
			})
			.then((reply) => {
				if (reply.type === "error") complain(reply.message);
				if (reply.type !== "hosting") return;
				save({ code: reply.event, name: title.value, token: reply.key, isKey: true });
				location.hash = `host/${reply.event}`;
			});
	});
	return card(
		"Run a class",
		el(
			"p",
			{ className: "soft" },
			"A tournament of the game chosen above, for people and programs. One code, no sign-up.",
		),
		form(
			create,
			field("Title", title),
			field("Format", format),
			field("Rounds", rounds),
			el("button", {}, "Host a tournament"),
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

/** @type {(context: SceneContext, actions: LobbyActions) => Promise<void>} */
export async function showLobby(context, actions) {
	const link = new Link(context);
	const settings = settingsForm(context.site);
	const nameField = nameInput();
	const name = () => {
		rememberName(nameField.value.trim());
		return nameField.value.trim();
	};
	const start = (/** @type {string} */ label, /** @type {() => WireRequest} */ request, className = "") =>
		button(
			label,
			checked(() => actions.enter(name() || "Player", request())),
			className,
		);
	const join = (/** @type {string} */ code) => actions.join(code, name());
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
		box(
			"card",
			field("Your name", nameField),
			box(
				"row starts",
				start(
					"Play the computer",
					() => ({ type: "create", ...settings.room(), opponent: settings.skill() }),
					"primary",
				),
				start("Invite a friend", () => ({ type: "create", ...settings.room() })),
				start("Quick match", () => ({ type: "quick", ...settings.game() })),
			),
			settings.element,
		),
		box("columns", openRooms(context, link, join), byCode(join)),
		hosting(link, settings),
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
