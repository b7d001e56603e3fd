import { GameController } from "../game/game_controller.js";
import { focusWhenSettled } from "../game/settle.js";
import { soundButton } from "../game/sound.js";
import { box, button, el, fill, linkButton } from "../lib/dom.js";
import { fetchReview } from "../review/panel.js";
import { gameFrom, positionsOf } from "../review/positions.js";
import { mistakePanel } from "./mistake.js";
import { partOf } from "../lib/part.js";

/**
 * @typedef {object} Run what a position needs of the run that it is in
 * @property {import("../lib/link.js").Link} link
 * @property {import("../game/game_session.js").GameSession} session
 * @property {number} positions
 * @property {() => void} goOn
 * @property {(title: string, request: WireRequest) => void} practise
 */

/** @type {(state: State, review: Review) => State} */
function finalState(state, review) {
	const { result, moves } = review;
	const piles = positionsOf(review)[moves.length];
	const players = state.players.map(
		(player, index) => player && { ...player, wins: player.wins + Number(result.winner === index + 1) },
	);
	return {
		...state,
		players,
		status: "over",
		turn: null,
		result,
		piles,
		ply: moves.length,
		last_move: moves.at(-1) ?? null,
	};
}

/** One position of a run, from its first move until the student goes on. */
export class PositionView {
	#isOver = false;
	#part;
	#run;
	#controller;
	#next;
	#buttons = box("go-on");
	#note = el("p", { className: "notice", role: "status" });

	/**
	 * @param {SceneContext} context
	 * @param {Run} run
	 * @param {State} state the first that is known of it
	 */
	constructor(context, run, { room, game }) {
		this.room = room;
		this.number = game;
		this.#run = run;
		this.#part = partOf(context);
		this.#next = button(game === run.positions ? "See your marks" : "Next position", run.goOn, "primary");
		this.#controller = new GameController(this.#part.context, run.link, run.session, {
			title: `Position ${game} of ${run.positions}`,
			top: [soundButton(), Object.assign(linkButton("Lobby", "#"), { className: "button quiet" })],
			bottom: box("", this.#note, this.#buttons),
		});
		this.#controller.seat = 1;
		this.element = this.#controller.element;
	}

	/** @type {GameController["receive"]} */
	receive(reply, outcome) {
		this.#controller.receive(reply, outcome);
		if (reply.type === "state" && reply.result) this.finish();
	}

	/** Offers to go on. If the result was lost with a connection, the review gives it. */
	finish() {
		if (this.#isOver) return;
		this.#isOver = true;
		fill(this.#buttons, this.#next);
		focusWhenSettled(this.#next);
		if (this.#controller.state?.result?.winner !== 1) this.#explain();
	}

	end() {
		this.#part.end();
	}

	async #explain() {
		const review = await fetchReview(this.#run.link, this.room, this.number);
		const { state } = this.#controller;
		if (this.#part.context.signal.aborted || !state) return;
		if (review.type === "error")
			fill(
				this.#note,
				`${review.message} `,
				button("Show why", () => this.#explain()),
			);
		if (review.type !== "review") return;
		fill(this.#note);
		if (!state.result) this.#controller.receive(finalState(state, review), "new_position");
		if (review.result.winner === 1) return;
		const playFrom = (/** @type {number} */ ply) =>
			this.#run.practise(`Position ${this.number}, unmarked`, gameFrom(review, ply));
		this.#buttons.append(button("Try again, unmarked", () => playFrom(0)));
		const panel = mistakePanel(review, playFrom);
		if (panel) this.#controller.showPanel(panel);
		else fill(this.#note, "You could still have won when you resigned.");
	}
}
