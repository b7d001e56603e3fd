// The ways into a room or a tournament.
import { box, button, complain, showDeadEnd, el, field, fill, form, linkButton } from "../lib/dom.js";
import { showEntrant } from "../tournament/entrant.js";
import { Link } from "../lib/link.js";
import {
	forget,
	forgetNonce,
	freeSeats,
	joinNonce,
	saveAndLock,
	lastName,
	rememberName,
	belongedToThisTab,
} from "../lib/storage.js";
import { showProjector } from "../tournament/projector.js";
import { showRoom } from "./room.js";

export const nameInput = () => el("input", { value: lastName(), maxLength: 32, autocomplete: "nickname" });

/**
 * Sends a request to enter a room or a tournament, and shows the screen for it.
 * @param {SceneContext} context
 * @param {string} name
 * @param {WireRequest} request
 * @param {(refusal: ErrorReply) => void} onRefusal
 * @param {() => void} onSeated
 */
export function enter(context, name, request, onRefusal, onSeated = () => {}) {
	const link = new Link(context, name);
	link.onReady = () => {
		if (request.type === "join") link.send({ ...request, progress: true, nonce: joinNonce() });
		else link.send(request.type === "resume" ? { ...request, progress: true } : request);
	};
	link.onReply = (reply) => {
		if (reply.type === "joined" || reply.type === "entered") {
			const code = reply.type === "joined" ? reply.room : reply.event;
			saveAndLock(context, { code, name, token: reply.token });
			if (request.type === "join") forgetNonce();
			onSeated();
			const isNewRoom = request.type === "create" || request.type === "quick";
			history[isNewRoom ? "pushState" : "replaceState"](null, "", `#${code}`);
			if (reply.type === "joined") showRoom(context, link, code, reply);
			else showEntrant(context, link, reply.token);
		} else if (reply.type === "watching") {
			if (reply.event) showProjector(context, link, reply.event);
			else showRoom(context, link, reply.room, null);
		} else if (reply.type === "error") {
			link.close();
			if (reply.reason === "bad_token" && request.type === "resume") forget(request.token);
			onRefusal(reply);
		}
	};
}

/** @type {(context: SceneContext, code: string) => void} */
export const showWatch = (context, code) =>
	enter(context, "Visitor", { type: "watch", code }, ({ message }) => showDeadEnd(context, message));

/** The way into a tournament that has started. @type {(onPass: (pass: string) => void) => HTMLElement} */
function passForm(onPass) {
	const pass = el("input", { required: true, autocomplete: "off" });
	return form(() => onPass(pass.value.trim()), field("Pass", pass), el("button", {}, "Join"));
}

/** Where a link leads: back to this tab's seat, or else to a name and a new one. @type {(context: SceneContext, code: string, knownName?: string) => Promise<void>} */
export async function showJoin(context, code, knownName) {
	const seats = (await freeSeats()).filter((seat) => seat.code === code && !seat.isKey);
	if (context.signal.aborted) return;
	const go = (/** @type {string} */ name, /** @type {WireRequest} */ request) => {
		fill(context.root, el("h1", {}, "Joining…"));
		enter(context, name, request, ({ message, reason }) => {
			showDeadEnd(
				context,
				message,
				["room_full", "not_allowed"].includes(reason) && linkButton("Watch", `#watch/${code}`),
			);
			const hasTriedPass = request.type === "join" && request.code !== code;
			if (reason === "not_allowed" || hasTriedPass)
				context.root.append(passForm((pass) => go(name, { type: "join", code: pass })));
		});
	};
	const resume = (/** @type {SavedSeat} */ { name, token }) => go(name, { type: "resume", token });
	const own = seats.find(belongedToThisTab);
	if (own) return resume(own);
	if (knownName && seats.length === 0) return go(knownName, { type: "join", code });

	const name = nameInput();
	const join = () => {
		if (!name.value.trim()) return complain("Type your name first.");
		const earlier = seats.find((seat) => seat.name === name.value.trim());
		if (earlier) return resume(earlier);
		rememberName(name.value.trim());
		go(name.value.trim(), { type: "join", code });
	};
	fill(
		context.root,
		el("h1", {}, "You are invited to play Nim"),
		seats.length > 0 &&
			box("row", ...seats.map((seat) => button(`Continue as ${seat.name}`, () => resume(seat), "primary"))),
		box(
			"card",
			form(join, field("Your name", name), el("button", { className: seats.length > 0 ? "" : "primary" }, "Join")),
		),
	);
	name.focus();
}
