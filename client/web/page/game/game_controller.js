import { announce, box, button, confirmButton, complain, el, every, fill, setText } from "../lib/dom.js";
import { MovePicker } from "./move_picker.js";
import { describe, titleOf } from "./rules.js";
import { clockText, counted, nameAt, namesIn, sourceOf, verdict } from "../lib/wording.js";

/** @type {(before: State | null, state: State) => boolean} */
function isNewDeal(before, state) {
	if (before?.room !== state.room || before.game !== state.game || before.status === "waiting") return true;
	// The `waiting` state between two guests may go unseen. Only a deal makes the revision rise by more than the moves
	// and the result.
	return before.ply === 0 && state.revision - before.revision > state.ply + (state.result ? 1 : 0);
}

/** Shows a room's games, and turns the player's input during a game into requests for the session. */
export class GameController {
	/** Null for a watcher. @type {Seat | null} */
	seat = null;
	/** @type {State | null} */
	state = null;

	/** A place above the board, for the caller to fill. */
	aside = box("");

	#stateAt = 0;
	/** A hint that was asked for in an earlier deal can have this game and ply. */
	#wantsHint = false;
	/** @type {MovePicker | null} */
	#picker = null;
	#context;
	#link;
	#session;

	#title = el("h1");
	#rule = el("p", { className: "rule soft" });
	#players = box("players");
	#status = el("p", { className: "status" });
	#countdown = el("p", { className: "warning" });
	#game = box("");
	#lesson = el("pre", { className: "card" });
	#hint = button("Hint", () => {
		this.#wantsHint = true;
		this.#link.send({ type: "hint" });
	});
	#claim = button("Claim the win", () => this.#request({ type: "claim" }), "primary");
	#resign = confirmButton("Resign", "Give this game up?", () => this.#request({ type: "resign" }));

	/**
	 * @param {SceneContext} context
	 * @param {import("../lib/link.js").Link} link
	 * @param {import("./game_session.js").GameSession} session
	 * @param {HTMLElement[]} actions more buttons, to stand beside its own
	 */
	constructor(context, link, session, ...actions) {
		this.#context = context;
		this.#link = link;
		this.#session = session;
		this.element = box(
			"stack",
			el("div", {}, this.#title, this.#rule),
			this.#players,
			this.#status,
			this.#countdown,
			this.aside,
			this.#game,
			box("row", this.#claim, this.#hint, this.#resign, ...actions),
			this.#lesson,
		);
		every(context, 250, () => this.#drawTimes());
	}

	/** @type {(reply: Reply, outcome: import("./game_session.js").Outcome) => void} */
	receive(reply, outcome) {
		if (outcome === "new_position") {
			this.#lesson.textContent = "";
			this.#wantsHint = false;
		}
		if (reply.type === "state") this.#takeState(reply);
		if (reply.type === "hint") this.#takeHint(reply);
		if (reply.type !== "error" || outcome !== "refused") return;
		complain(reply.message);
		this.#draw();
	}

	/** @param {State} state */
	#takeState(state) {
		const before = this.state;
		const isNewGame = isNewDeal(before, state);
		if (isNewGame || state.status === "waiting") {
			this.#picker =
				state.status === "waiting"
					? null
					: new MovePicker(state, (move) => this.#request({ type: "move", ...move }), this.seat !== null);
			fill(this.#game, this.#picker?.element);
		}
		this.state = state;
		this.#stateAt = performance.now();
		this.#draw();
		// On a phone the bar that takes stones could hide the last pile.
		if (isNewGame && this.#picker && this.seat !== null) this.#game.scrollIntoView({ block: "nearest" });
		announce(`${isNewGame ? this.#rule.textContent : ""} ${this.#status.textContent}`);
	}

	/** @param {Hint} hint */
	#takeHint({ game, ply, moves, lesson }) {
		if (!this.#wantsHint || game !== this.state?.game || ply !== this.state.ply) return;
		const advice = moves.length
			? "You can win: take the marked stones."
			: "No move wins against perfect play. Take little, and wait for a slip.";
		this.#lesson.textContent = [advice, ...lesson].join("\n");
		announce(advice);
		this.#picker?.mark(moves[0] ?? null);
	}

	/** @param {GameRequest} request */
	#request(request) {
		this.#session.submit(request);
		this.#draw();
	}

	/** @param {State} state */
	#statusOf(state) {
		const names = namesIn(state);
		if (state.result) return verdict(state.result, names);
		if (!state.turn) return state.paused ? "The host has paused the tournament." : "Waiting for an opponent to join.";
		const last = state.last_move;
		const news = last
			? `${last.seat === this.seat ? "You" : nameAt(names, last.seat)} took ${last.count}${sourceOf(last, state.piles)}. `
			: "";
		const absent = state.players.findIndex((player) => !player?.connected) + 1;
		return (
			news +
			(state.turn === this.seat ? "Your turn." : `Waiting for ${nameAt(names, state.turn)}.`) +
			(absent ? ` ${nameAt(names, absent)} is away.` : "")
		);
	}

	#draw() {
		const { state, seat } = this;
		if (!state) return;
		const { site } = this.#context;
		const isMyTurn = seat !== null && state.turn === seat;
		this.#title.textContent = `${titleOf(site, state.rules)}, game ${state.game}`;
		document.title = isMyTurn ? "Your turn · Nim" : "Nim";
		fill(
			this.#rule,
			describe(site, state.rules),
			state.hints && " Hints are allowed.",
			state.rules.last_stone === "forbidden" && el("span", { className: "stone poison" }),
		);
		this.#status.textContent = this.#statusOf(state);
		fill(this.#players, ...state.players.map((player, index) => player && this.#playerCard(state, player, index + 1)));
		this.#players.hidden = state.status === "waiting";
		this.#picker?.show(state, isMyTurn && !this.#session.hasPending);
		this.#resign.hidden = seat === null || state.status !== "playing" || Boolean(state.paused);
		this.#hint.hidden = this.#resign.hidden || !state.hints;
		this.#hint.disabled = !isMyTurn;
		this.#drawTimes();
	}

	/** @type {(state: State, player: Player, seat: number) => HTMLElement} */
	#playerCard(state, player, seat) {
		const note = player.left
			? " · left"
			: !player.connected
				? " · away"
				: player.again && !state.opponent
					? " · wants to play again"
					: "";
		return box(
			`player ${state.turn === seat ? "on-turn" : ""}`,
			el("b", {}, nameAt(namesIn(state), seat), seat === this.seat && " (you)"),
			el("span", { className: "clock" }),
			el("small", {}, counted(player.wins, "win") + note),
		);
	}

	#drawTimes() {
		const { state } = this;
		if (!state) return;
		const age = this.#link.isReady ? performance.now() - this.#stateAt : 0;
		this.#players.querySelectorAll(".clock").forEach((clock, index) => {
			const ms = state.players[index]?.clock_ms;
			if (ms !== undefined) setText(clock, clockText(ms - (state.clock_running && state.turn === index + 1 ? age : 0)));
		});
		const wait = this.seat === null || state.claim_ms === undefined ? null : state.claim_ms - age;
		this.#claim.hidden = wait === null || wait > 0;
		setText(
			this.#countdown,
			wait === null
				? ""
				: wait > 0
					? `You can claim the win in ${clockText(wait)}.`
					: "You can claim the win, or wait on.",
		);
	}
}
