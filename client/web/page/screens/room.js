import { announce, box, button, fill, linkButton } from "../lib/dom.js";
import { invitation } from "./invite.js";
import { linkedSession } from "../game/linked_session.js";
import { reviewPanel } from "./review.js";
import { GameController } from "../game/game_controller.js";
import { nameAt, namesIn } from "../lib/wording.js";

/**
 * A stay in one room: the wait, the games, and what comes after each.
 * @param {SceneContext} context
 * @param {import("../lib/link.js").Link} link which has just been given the seat, or is watching
 * @param {string} code
 * @param {{seat: Seat, token: string} | null} joined null for a watcher
 */
export function showRoom(context, link, code, joined) {
	const session = linkedSession(
		context,
		link,
		joined ? { type: "resume", token: joined.token } : { type: "watch", code },
		receive,
	);
	const again = button("Play again", () => session.playAgain(), "primary");
	const review = button("Review", () => fill(below, reviewPanel(context, link, code, controller.state?.game ?? 1)));
	const leave = button("Leave", async () => {
		if (joined && controller.state?.status === "playing" && !confirm("Leaving loses this game. Leave?")) return;
		// Offline, the page goes to the lobby at once and the seat stays saved.
		session.receive(await link.ask({ type: "leave" }));
		location.hash = "";
	});
	const toTournament = linkButton("To the tournament", "#");
	const controller = new GameController(context, link, session, again, review, toTournament, leave);
	const { aside } = controller;
	const below = box("");
	controller.seat = joined?.seat ?? null;

	/** @type {(state: State, before: State | null) => void} */
	function update(state, before) {
		const me = joined && state.players[joined.seat - 1];
		const opponent = joined && state.players[2 - joined.seat];
		if (state.game !== before?.game) fill(below);
		if (state.status !== before?.status) fill(aside, state.status === "waiting" && invitation(context.site, code));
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

	/** @type {(reply: Reply, outcome: import("../game/game_session.js").Outcome) => void} */
	function receive(reply, outcome) {
		const before = controller.state;
		if (reply.type === "state" && !before) fill(context.root, controller.element, below);
		controller.receive(reply, outcome);
		if (reply.type === "state") update(reply, before);
	}
}
