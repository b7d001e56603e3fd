// What the pages of a tournament's host and of a teacher do with the host's key.
import { el, field, fill, form } from "../lib/dom.js";

/** @type {(key: string, warning: string) => HTMLElement} */
export function keyNote(key, warning) {
	const text = el("p");
	const help = "This browser remembers it. On another machine, type it where the lobby asks for a code.";
	const note = el(
		"details",
		{ ontoggle: () => (text.textContent = note.open ? key : "") },
		el("summary", {}, "Show the host's key"),
		text,
		el("p", { className: "soft" }, `${help} ${warning}`),
	);
	return note;
}

/** @type {(context: SceneContext, heading: string, action: string, onKey: (key: string) => void) => void} */
export function showKeyForm({ root }, heading, action, onKey) {
	const key = el("input", { type: "password", required: true, autocomplete: "off" });
	fill(
		root,
		el("h1", {}, heading),
		form(() => onKey(key.value.trim()), field("The host's key", key), el("button", { className: "primary" }, action)),
	);
}
