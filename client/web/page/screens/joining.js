// The ways into a room, a tournament or an assignment.
import { showStudent } from "../assignment/student.js";
import { box, button, complain, showDeadEnd, el, field, fill, form, linkButton } from "../lib/dom.js";
import { showEntrant } from "../tournament/entrant.js";
import { isPass } from "../lib/address.js";
import { Link } from "../lib/link.js";
import { forget, forgetNonce, joinNonce, freeSeats, saveAndLock, belongedToThisTab, savedSeats } from "../lib/seats.js";
import { lastName, rememberName } from "../lib/storage.js";
import { isolated } from "../lib/wording.js";
import { showTournament } from "../tournament/watching.js";
import { copyLink } from "./invite.js";
import { showRoom } from "./room.js";

export const nameInput = () => el("input", { value: lastName(), maxLength: 32, autocomplete: "nickname" });

/** An assignment may have numbered the name. @param {import("../../wire").EnteredReply} entered */
const entryIn = ({ assignment, name = "" }) =>
	assignment ? { isAssignment: true, name } : { isTournament: true, name };

/**
 * Sends a request to enter a room, a tournament or an assignment, and shows the screen for it.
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
			saveAndLock(context, { code, name, token: reply.token, ...(reply.type === "entered" && entryIn(reply)) });
			if (request.type === "join") forgetNonce();
			onSeated();
			const isNewRoom = request.type === "create" || request.type === "quick";
			history[isNewRoom ? "pushState" : "replaceState"](null, "", `#${code}`);
			if (reply.type === "joined") showRoom(context, link, code, reply);
			else if (reply.assignment) showStudent(context, link, reply);
			else showEntrant(context, link, reply.token);
		} else if (reply.type === "watching") {
			if (reply.event) showTournament(context, link, reply.event);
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

/** A room that its creator has closed is refused as full, but has nothing to watch. @param {ErrorReply} refusal */
const canWatch = ({ reason, message }) =>
	reason === "not_allowed" || (reason === "room_full" && !message.endsWith(" closed this room."));

/** @type {(context: SceneContext, code: string, name: string, request: WireRequest) => void} */
function takeSeat(context, code, name, request) {
	fill(context.root, el("h1", {}, "Joining…"));
	enter(context, name, request, (refusal) => {
		// An assignment that is full or has ended has nothing to watch, and needs no pass.
		if (/^(The|This|That) assignment /.test(refusal.message)) return showDeadEnd(context, refusal.message);
		showDeadEnd(context, refusal.message, canWatch(refusal) && linkButton("Watch", `#watch/${code}`));
		const hasTriedPass = request.type === "join" && (request.code !== code || isPass(code));
		if (refusal.reason === "not_allowed" ? /\bpass\b/.test(refusal.message) : hasTriedPass)
			context.root.append(passForm((pass) => takeSeat(context, code, name, { type: "join", code: pass })));
	});
}

/** @type {(context: SceneContext, seat: SavedSeat) => void} */
const resume = (context, { code, name, token }) => takeSeat(context, code, name, { type: "resume", token });

/** @type {(context: SceneContext, code: string, name: HTMLInputElement, className?: string) => HTMLElement} */
function nameForm(context, code, name, className = "") {
	const join = () => {
		if (!name.value.trim()) return complain("Type your name first.");
		rememberName(name.value.trim());
		takeSeat(context, code, name.value.trim(), { type: "join", code });
	};
	return form(join, field("Your name", name), el("button", { className }, "Join"));
}

/** @type {(context: SceneContext, code: string) => void} */
function showInvited(context, code) {
	const name = nameInput();
	const heading = el("h1", {}, "You are invited to play Nim");
	const note = el("p", { className: "soft" }, `The code is ${code}. All you need is a name.`);
	fill(context.root, box("card doorway", heading, note, nameForm(context, code, name, "primary")));
	name.focus();
}

/** A pass does not tell whom it is for, and only a latecomer's takes a name. @type {(context: SceneContext, code: string) => void} */
function showPass(context, code) {
	const goBack = button("Take my place again", () => takeSeat(context, code, "Player", { type: "join", code }));
	const name = nameInput();
	fill(
		context.root,
		box(
			"card doorway",
			el("h1", {}, "You have a pass"),
			el("p", {}, "If you had joined already, you keep your name and your score."),
			box("row even", goBack),
			el("details", {}, el("summary", {}, "I am joining for the first time"), nameForm(context, code, name)),
		),
	);
}

/**
 * For a link to where this browser has a seat already. Joining again would take the seat that is meant for a friend.
 * @param {SceneContext} context
 * @param {SavedSeat[]} seats
 * @param {boolean} isOpenElsewhere
 */
function showOwn(context, seats, isOpenElsewhere) {
	const [{ code, isTournament, isAssignment, status }] = seats;
	const contest = isAssignment ? "assignment" : isTournament && "tournament";
	const ways = seats.map((seat) =>
		button(`Continue as ${isolated(seat.name)}`, () => resume(context, seat), "primary"),
	);
	const name = Object.assign(nameInput(), { value: "" });
	fill(
		context.root,
		box(
			"card doorway",
			el("h1", {}, contest ? `You are in this ${contest}` : "This is your room"),
			isOpenElsewhere && el("p", { className: "soft" }, "It is open in another tab. Go back there, or move it here."),
			box("row even", ...ways),
			status === "waiting" && !isTournament && copyLink(context.site, code, "The link for your friend"),
			el("details", {}, el("summary", {}, "Someone else wants to play in this browser"), nameForm(context, code, name)),
		),
	);
	ways[0].focus();
}

/** Where a link leads: back to this tab's seat, or else to a name and a new one. @type {(context: SceneContext, code: string, knownName?: string) => Promise<void>} */
export async function showJoin(context, code, knownName) {
	const isHere = (/** @type {SavedSeat} */ seat) => seat.code === code && !seat.isKey;
	const free = (await freeSeats()).filter(isHere);
	if (context.signal.aborted) return;
	const own = free.find(belongedToThisTab);
	const seats = savedSeats().filter(isHere);
	if (own) resume(context, own);
	else if (seats.length > 0) showOwn(context, free.length > 0 ? free : seats, free.length === 0);
	else if (knownName) takeSeat(context, code, knownName, { type: "join", code });
	else if (isPass(code)) showPass(context, code);
	else showInvited(context, code);
}
