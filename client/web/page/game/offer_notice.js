import { announce, box, button, el, fill } from "../lib/dom.js";
import { changesOf } from "./changes.js";
import { offeringSeat } from "./game_session.js";
import { nameAt, namesIn } from "../lib/wording.js";

/** @type {(site: Site, state: State, seat: Seat | null) => HTMLElement | undefined} */
function changeList(site, state, seat) {
	if (!state.proposal) return;
	const nameOf = (/** @type {number} */ first) => (first === seat ? "you" : nameAt(namesIn(state), first));
	const changes = changesOf(site, state, state.proposal, nameOf);
	if (changes.length === 0) return el("p", {}, "The settings stay the same.");
	const rows = changes.flatMap(({ label, from, to }) => [
		el("dt", {}, label),
		el("dd", {}, from && `${from} → `, el("b", {}, to)),
	]);
	return el("dl", { className: "changes" }, ...rows);
}

/** @type {(state: State, seat: Seat | null) => string} */
function question(state, seat) {
	const by = offeringSeat(state);
	const [asker, asked] = [by, 3 - by].map((each) => nameAt(namesIn(state), each));
	if (state.proposal) return by === seat ? `You proposed to ${asked}:` : `${asker} proposes another game:`;
	if (by === seat) return `You asked ${asked} to let you take your move back.`;
	const reply = state.turn === by ? `, and ${seat ? "your" : "the"} reply with it` : "";
	return `${asker} asks to take their last move back${reply}.`;
}

/** An open takeback or proposal with its answers, or what became of one that was not accepted. */
export class OfferNotice {
	element = box("notice offer");

	/** @type {State | null} */
	#state = null;
	#hasDeclined = false;
	#site;
	#accept;
	#decline;

	/**
	 * @param {Site} site
	 * @param {(request: GameRequest) => void} submit
	 */
	constructor(site, submit) {
		this.#site = site;
		this.#accept = () => submit({ type: "accept" });
		this.#decline = () => {
			this.#hasDeclined = true;
			submit({ type: "decline" });
		};
		this.element.hidden = true;
	}

	/** @type {(state: State, seat: Seat | null) => void} */
	show(state, seat) {
		const before = this.#state;
		this.#state = state;
		const isSamePosition = before?.room === state.room && before.revision === state.revision;
		if (isSamePosition && offeringSeat(before) === offeringSeat(state)) return;
		if (offeringSeat(state))
			this.#say(question(state, seat), changeList(this.#site, state, seat), this.#answers(state, seat));
		else this.#say(isSamePosition ? this.#ending(before, state, seat) : "");
		this.#hasDeclined = false;
	}

	/** @type {(state: State, seat: Seat | null) => HTMLElement | null} */
	#answers(state, seat) {
		if (seat === null) return null;
		if (offeringSeat(state) === seat) return box("row", button("Withdraw", this.#decline));
		return box("row", button("Accept", this.#accept, "primary"), button("Decline", this.#decline));
	}

	/** The state does not say who ended an offer: if this player did not, the other did. @type {(before: State, state: State, seat: Seat | null) => string} */
	#ending(before, state, seat) {
		if (seat === null || state.players.some((player) => player?.left)) return "";
		const isMine = offeringSeat(before) === seat;
		const who = this.#hasDeclined ? "You" : nameAt(namesIn(state), 3 - seat);
		return `${who} ${isMine === this.#hasDeclined ? "withdrew" : "declined"} the ${before.proposal ? "proposal" : "takeback"}.`;
	}

	/** @type {(text: string, ...more: import("../lib/dom.js").Child[]) => void} */
	#say(text, ...more) {
		fill(this.element, el("p", {}, text), ...more);
		this.element.hidden = !text;
		if (!text) return;
		// The player may have scrolled down in a review.
		this.element.scrollIntoView({ block: "nearest" });
		announce(text);
	}
}
