import { announce, box, button, showDeadEnd, fill, linkButton } from "../lib/dom.js";
import { invitation } from "./invite.js";
import { forget } from "../lib/storage.js";
import { reviewPanel } from "./review.js";
import { GameController } from "../game/game_controller.js";
import { nameAt, namesIn } from "../lib/wording.js";

/**
 * A stay in one room: the wait, the games, and what comes after each.
 * @param {SceneContext} context
 * @param {import("../lib/link.js").Link} link which has just been given the seat, or is watching
 * @param {string} code
 * @param {{seat: Seat, token: string} | null} joined
 */
export function showRoom(context, link, code, joined) {
	let wantsAgain = false;
	let isReturning = false;
	const again = button(
		"Play again",
		() => {
			wantsAgain = true;
			link.send({ type: "again" });
		},
		"primary",
	);
	const review = button("Review", () => fill(below, reviewPanel(context, link, code, controller.state?.game ?? 1)));
	const leave = button("Leave", async () => {
		if (joined && controller.state?.status === "playing" && !confirm("Leaving loses this game. Leave?")) return;
		const reply = await link.ask({ type: "leave" });
		if (joined && reply.type === "left") forget(joined.token);
		location.hash = "";
	});
	const toTournament = linkButton("To the tournament", "#");
	const controller = new GameController(context, link, again, review, toTournament, leave);
	const { aside } = controller;
	const below = box("");
	controller.seat = joined?.seat ?? null;

	/** @type {(state: State, before: State | null) => void} */
	function update(state, before) {
		const me = joined && state.players[joined.seat - 1];
		const opponent = joined && state.players[2 - joined.seat];
		if (state.game !== before?.game) fill(below);
		if (state.status !== before?.status) fill(aside, state.status === "waiting" && invitation(context.site, code));
		wantsAgain &&= state.result !== null;
		if (wantsAgain && isReturning && !me?.again) link.send({ type: "again" });
		isReturning = false;
		review.hidden = !state.result;
		toTournament.hidden = !state.event;
		toTournament.href = `#watch/${state.event}`;
		again.hidden = !state.result || !opponent || opponent.left;
		again.disabled = Boolean(me?.again);
		if (!joined || !state.result) return;
		const name = nameAt(namesIn(state), 3 - joined.seat);
		again.textContent = me?.again ? `Waiting for ${name}…` : "Play again";
		if (!before?.result) again.focus({ preventScroll: true });
		else if (opponent?.left) announce(`${name} has left.`);
		else if (opponent?.again) announce(`${name} wants to play again.`);
	}

	link.onReady = () => {
		isReturning = true;
		controller.expectFreshState();
		link.send(joined ? { type: "resume", token: joined.token } : { type: "watch", code });
	};
	link.onReply = (reply) => {
		if (reply.type === "error" && isReturning) {
			if (joined && reply.reason === "bad_token") forget(joined.token);
			link.close();
			return showDeadEnd(context, reply.message);
		}
		const before = controller.state;
		if (reply.type === "state" && !before) fill(context.root, controller.element, below);
		controller.receive(reply);
		if (reply.type === "state") update(reply, before);
	};
}
