import { linkedSession } from "../game/linked_session.js";
import { settle } from "../game/settle.js";
import { announce, box, button, complain, el, fill, linkButton, showDeadEnd } from "../lib/dom.js";
import { describeSeat, forget, savedSeats } from "../lib/seats.js";
import { counted, isolated } from "../lib/wording.js";
import { PositionView } from "./position.js";
import { practice } from "./practice.js";

/** @typedef {import("../../wire").EnteredReply} Entered */

/** @type {(marks: Marks, startRun: () => void) => HTMLElement} */
function ownMarks({ table: [own], positions, status }, startRun) {
	const isOpen = status === "open";
	const score = `You solved ${own.won} of ${counted(positions, "position")}.`;
	announce(score);
	return box(
		"card",
		el("h1", {}, "Your marks"),
		el("p", { className: "status" }, score),
		own.runs > 1 &&
			el("p", {}, `That was run ${own.runs}. Your first run: ${own.first_run}. Your best: ${own.solved}.`),
		el(
			"p",
			{ className: "soft" },
			isOpen ? "Your teacher sees your first run and your best." : "Your teacher has ended this assignment.",
		),
		box(
			"row",
			isOpen && button("Start another run", startRun, own.solved < positions ? "primary" : ""),
			own.played > 0 && linkButton("Review this run", `#review/${own.room}/1`),
			linkButton("Back to the lobby", "#"),
		),
	);
}

/** A student's runs. The server goes from position to position at once, and this screen only when the student does. */
class StudentScreen {
	/** @type {PositionView | null} */
	#position = null;
	/** Where the server is, while the student is still on a finished position. @type {State | Marks | null} */
	#ahead = null;
	#endPractice = () => {};
	#context;
	#link;
	#entered;
	#session;
	#byline;

	/**
	 * @param {SceneContext} context
	 * @param {import("../lib/link.js").Link} link
	 * @param {Entered} entered
	 */
	constructor(context, link, entered) {
		this.#context = context;
		this.#link = link;
		this.#entered = entered;
		const { token, title, name = "" } = entered;
		this.#session = linkedSession(context, link, { type: "resume", token }, (reply, outcome) =>
			this.#receive(reply, outcome),
		);
		this.#byline = el("p", { className: "soft byline" }, `${isolated(title || "Assignment")} · ${isolated(name)}`);
	}

	/** @type {(reply: Reply, outcome: import("../game/game_session.js").Outcome) => void} */
	#receive(reply, outcome) {
		if (outcome === "left") this.#showRemoved();
		else if (reply.type === "state") this.#takeState(reply, outcome);
		else if (reply.type === "marks") this.#takeMarks(reply);
		else if (this.#position) this.#position.receive(reply, outcome);
		else if (reply.type === "error")
			showDeadEnd(
				this.#context,
				reply.message,
				button("Try again", () => location.reload()),
			);
	}

	/** @type {(state: State, outcome: import("../game/game_session.js").Outcome) => void} */
	#takeState(state, outcome) {
		const position = this.#position;
		if (!position) this.#showPosition(state);
		else if (position.room === state.room && position.number === state.game) position.receive(state, outcome);
		else this.#holdBack(state);
	}

	/** @param {Marks} marks */
	#takeMarks(marks) {
		if (marks.status === "finished") describeSeat(this.#entered.token, { status: "over" });
		if (this.#position && marks.table[0].played >= this.#position.number) this.#holdBack(marks);
		else this.#showMarks(marks);
	}

	/** @param {State | Marks} news */
	#holdBack(news) {
		this.#ahead = news;
		this.#position?.finish();
	}

	#goOn() {
		if (this.#ahead?.type === "state") this.#showPosition(this.#ahead);
		else if (this.#ahead) this.#showMarks(this.#ahead);
		else complain("The server is out of reach.");
	}

	/** @param {PositionView | null} position */
	#moveTo(position) {
		this.#endPractice();
		this.#position?.end();
		this.#position = position;
		this.#ahead = null;
		document.title = "Nim";
	}

	/** @param {HTMLElement} content */
	#show(content) {
		const { root } = this.#context;
		fill(root, this.#byline, content).focus({ preventScroll: true });
		scrollTo(0, 0);
		settle(root);
	}

	/** @param {State} state */
	#showPosition(state) {
		const position = new PositionView(
			this.#context,
			{
				link: this.#link,
				session: this.#session,
				positions: this.#entered.positions ?? 0,
				goOn: () => this.#goOn(),
				practise: (title, request) => this.#showPractice(title, request, position),
			},
			state,
		);
		this.#moveTo(position);
		this.#show(position.element);
		position.receive(state, "new_position");
	}

	/** @type {(title: string, request: WireRequest, position: PositionView) => void} */
	#showPractice(title, request, position) {
		const game = { name: this.#entered.name ?? "Player", title, request };
		const { element, end } = practice(this.#context, game, () => this.#show(position.element));
		this.#endPractice = end;
		this.#show(element);
	}

	/** @param {Marks} marks */
	#showMarks(marks) {
		this.#moveTo(null);
		this.#show(ownMarks(marks, () => this.#startRun()));
	}

	#startRun() {
		if (!this.#link.isReady) return complain("The server is out of reach.");
		this.#link.send({ type: "again" });
		this.#show(el("h1", {}, "Starting…"));
	}

	#showRemoved() {
		this.#moveTo(null);
		this.#link.close();
		showDeadEnd(this.#context, "Your teacher has removed you from this assignment.");
	}
}

/** @type {(context: SceneContext, link: import("../lib/link.js").Link, entered: Entered) => void} */
export function showStudent(context, link, entered) {
	const { event, token, name, title } = entered;
	// A pass ends the student's earlier token. Several students may have an erased name.
	for (const seat of name === "(erased)" ? [] : savedSeats())
		if (!seat.isKey && seat.code === event && seat.name === name && seat.token !== token) forget(seat.token);
	describeSeat(token, { game: title });
	new StudentScreen(context, link, entered);
}
