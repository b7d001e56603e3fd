import { checked } from "../lib/controls.js";
import { box, button, el } from "../lib/dom.js";
import { gameSettingsForm } from "./settings.js";

/**
 * The settings of the next game, starting from those of the last.
 * @param {Site} site
 * @param {State} state
 * @param {Seat} seat
 * @param {{propose: (settings: Partial<GameSettings>) => void, cancel: () => void}} actions
 */
export function proposalForm(site, state, seat, { propose, cancel }) {
	const settings = gameSettingsForm(site, state, seat);
	const submit = el("button", { className: "primary" }, state.opponent ? "Play this game" : "Propose this game");
	const form = el("form", { className: "stack" }, settings.element, box("row foot", submit, button("Cancel", cancel)));
	form.onsubmit = (event) => {
		event.preventDefault();
		checked(() => propose(settings.read()))();
	};
	return box("stack", el("h2", {}, "Another game in this room"), form);
}
