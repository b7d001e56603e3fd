import { Board } from "./board.js";
import { announce, box, button, el } from "../lib/dom.js";
import { legalCounts, shareOf } from "./rules.js";
import { sourceOf } from "../lib/wording.js";

/** A board on which a move is first marked and then taken, so that a slip of the finger costs nothing. */
export class MovePicker {
	/** @type {Move | null} */
	#marked = null;
	/** @type {Move | null} */
	#pointed = null;
	#isActive = false;
	#state;
	#board;
	#fewer = button("−", () => this.#step(-1));
	#more = button("+", () => this.#step(1));
	#count = el("input", { type: "number", min: 1, "aria-label": "How many", oninput: () => this.#type() });
	#both = el("input", {
		type: "checkbox",
		onchange: () => this.#pick(this.#marked?.pile ?? 1, this.#marked?.count ?? 0),
	});
	#take = el("button", { className: "primary" });
	#bar;

	/**
	 * @param {State} state
	 * @param {(move: Move) => void} onMove
	 * @param {boolean} isPlayer
	 */
	constructor(state, onMove, isPlayer) {
		this.#state = state;
		const start = state.piles.map((size, index) => size + shareOf(state.last_move, index + 1));
		this.#board = new Board(start, state.rules, state.mode);
		this.#board.onPick = (pile, count) => this.#pick(pile, count);
		this.#board.onPoint = (pile, count) => {
			this.#pointed = count > 0 && this.#isActive ? this.#nearest(pile, count) : null;
			this.#drawBoard();
		};
		this.#board.element.onkeydown = (event) => this.#press(event);
		this.#fewer.setAttribute("aria-label", "Fewer");
		this.#more.setAttribute("aria-label", "More");
		// In Advanced mode a number here would count the pile for the player.
		this.#bar = el(
			"form",
			{ className: "row take" },
			this.#fewer,
			state.mode === "beginner" && this.#count,
			this.#more,
			state.rules.take === "wythoff" && el("label", {}, this.#both, "Both piles"),
			this.#take,
		);
		this.#bar.onsubmit = (event) => {
			event.preventDefault();
			if (this.#marked) onMove(this.#marked);
		};
		this.element = box("stack", this.#board.element, isPlayer && this.#bar);
	}

	/** @type {(state: State, isActive: boolean) => void} */
	show(state, isActive) {
		const hasBegun = isActive && !this.#isActive;
		if (state.ply !== this.#state.ply || state.result) this.#marked = this.#pointed = null;
		if (!this.#marked) this.#both.checked = false;
		this.#state = state;
		this.#isActive = isActive;
		this.#bar.hidden = state.result !== null;
		this.#draw();
		const focus = document.activeElement;
		if (hasBegun && (!focus || focus.matches("body, main, :disabled")))
			this.#board.rows.find((row) => !row.disabled)?.focus({ preventScroll: true });
	}

	/** @param {Move | null} move */
	mark(move) {
		this.#marked = move;
		this.#both.checked = Boolean(move?.also);
		this.#draw();
		if (move) announce(this.#take.textContent ?? "");
	}

	/** @type {(pile: number, also?: number) => number[]} */
	#counts(pile, also) {
		const { rules, piles, last_move } = this.#state;
		return legalCounts(rules, { piles, lastTake: last_move?.count ?? 0 }, pile, also);
	}

	/** The legal move that takes the most without taking more than was asked. @type {(pile: number, count: number) => Move | null} */
	#nearest(pile, count) {
		const also = this.#both.checked ? 3 - pile : undefined;
		const counts = this.#counts(pile, also);
		return counts.length ? { pile, also, count: counts.filter((legal) => legal <= count).pop() ?? counts[0] } : null;
	}

	/** @type {(pile: number, count: number) => void} */
	#pick(pile, count) {
		const keepsCount = count === 0 && this.#marked?.pile === pile;
		this.mark(this.#nearest(pile, keepsCount ? shareOf(this.#marked, pile) : count));
	}

	/** @param {number} by */
	#step(by) {
		const move = this.#marked;
		if (!move) return this.#pick(this.#board.rows.findIndex((row) => !row.disabled) + 1, 0);
		const counts = this.#counts(move.pile, move.also);
		this.mark({ ...move, count: counts[counts.indexOf(move.count) + by] ?? move.count });
	}

	#type() {
		if (this.#marked) this.#marked = this.#nearest(this.#marked.pile, Number(this.#count.value));
		this.#draw();
	}

	/** @param {KeyboardEvent} event */
	#press(event) {
		const rows = this.#board.rows.filter((row) => !row.disabled);
		const row = /** @type {HTMLButtonElement} */ (event.target);
		const pile = this.#board.rows.indexOf(row) + 1;
		const isMarked = shareOf(this.#marked, pile) > 0;
		// The marks grow from the right end, so Left takes more.
		if (event.key === "ArrowLeft" || event.key === "ArrowRight")
			isMarked ? this.#step(event.key === "ArrowLeft" ? 1 : -1) : this.#pick(pile, 0);
		else if (event.key === "ArrowUp" || event.key === "ArrowDown")
			rows.at((rows.indexOf(row) + (event.key === "ArrowUp" ? -1 : 1)) % rows.length)?.focus();
		else if (event.key === "Enter" && isMarked) this.#take.click();
		else if (event.key === "Escape") this.mark(null);
		else return;
		event.preventDefault();
	}

	#drawBoard() {
		const { piles, last_move } = this.#state;
		const playable = piles.map((_, index) => this.#isActive && this.#counts(index + 1).length > 0);
		this.#board.show({ piles, taken: last_move, marked: this.#marked, pointed: this.#pointed, playable });
	}

	#draw() {
		this.#drawBoard();
		const move = this.#marked;
		const { mode, piles } = this.#state;
		this.#fewer.disabled = this.#more.disabled = this.#both.disabled = !this.#isActive;
		this.#take.disabled = this.#count.disabled = !this.#isActive || !move;
		if (document.activeElement !== this.#count || !move) this.#count.value = move ? String(move.count) : "";
		this.#take.textContent = move
			? `Take ${mode === "beginner" ? move.count : "these"}${sourceOf(move, piles)}`
			: this.#isActive
				? "Pick stones"
				: "Take";
	}
}
