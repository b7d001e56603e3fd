// The lobby's form for a new game. It shows only what applies to the chosen kind of opponent.
import { checked, checkField, plainInput, readField, tiles } from "../lib/controls.js";
import { box, complain, el, field, form, select } from "../lib/dom.js";
import { rememberName, save } from "../lib/storage.js";
import { parseRounds, refusalText } from "../lib/typed_settings.js";
import { nameInput } from "./joining.js";
import { gameSettingsForm } from "./settings.js";

/** @typedef {ReturnType<ReturnType<typeof gameSettingsForm>["read"]>} Settings */
/**
 * @typedef {object} Way
 * @property {string} title
 * @property {string} summary
 * @property {string} action the button's label
 * @property {HTMLElement[]} fields
 * @property {import("./settings.js").Offer} offer
 * @property {(settings: Settings) => void} start
 */

/** @type {(context: SceneContext, name: HTMLElement) => Way} */
function againstComputer(context, name) {
	const level = select({ fair: "Fair", random: "Random", perfect: "Perfect" });
	const isListed = el("input", { type: "checkbox" });
	return {
		title: "Computer",
		summary: "play at once",
		action: "Play the computer",
		fields: [name, field("Computer's level", level)],
		offer: { options: ["first", "clock", "hints"], extras: [checkField("Show in the lobby", isListed)] },
		start: (settings) =>
			context.start({ type: "create", ...settings, opponent: level.value, private: !isListed.checked }),
	};
}

/** @type {(context: SceneContext, name: HTMLElement) => Way} */
function againstFriend(context, name) {
	const isPrivate = el("input", { type: "checkbox" });
	return {
		title: "Friend",
		summary: "send a link",
		action: "Invite a friend",
		fields: [name],
		offer: { options: ["first", "clock", "hints"], extras: [checkField("Keep out of the lobby", isPrivate)] },
		start: (settings) => context.start({ type: "create", ...settings, private: isPrivate.checked }),
	};
}

/** @type {(context: SceneContext, name: HTMLElement) => Way} */
const againstAnyone = (context, name) => ({
	title: "Anyone",
	summary: "whoever waits",
	action: "Quick match",
	fields: [name],
	offer: { options: [] },
	start: (settings) => context.start({ type: "quick", ...settings }),
});

/** @type {(link: import("../lib/link.js").Link) => Way} */
function withClass(link) {
	const title = el("input", { maxLength: 64, placeholder: "Class 7b" });
	const format = select({ swiss: "Swiss: a few rounds", round_robin: "Round robin: all meet all" });
	const rounds = plainInput({ inputMode: "numeric", placeholder: "as needed" });
	const roundsField = field("Rounds", rounds);
	format.onchange = () => (roundsField.hidden = format.value !== "swiss");
	let isAsking = false;
	/** @param {WireRequest} request */
	async function host(request) {
		if (isAsking) return;
		isAsking = true;
		const reply = await link.askWhenReady(request);
		isAsking = false;
		if (reply.type === "error") complain(refusalText(reply));
		if (reply.type !== "hosting") return;
		save({ code: reply.event, name: title.value, token: reply.key, isKey: true });
		location.hash = `host/${reply.event}`;
	}
	return {
		title: "Class",
		summary: "a tournament",
		action: "Host a tournament",
		fields: [field("Title", title), Object.assign(field("Format", format), { className: "long" }), roundsField],
		offer: { options: ["clock"], usualClock: "90+5" },
		start: (settings) =>
			host({
				type: "host",
				...settings,
				title: title.value,
				format: format.value,
				rounds: roundsField.hidden ? null : readField(rounds, parseRounds),
			}),
	};
}

/** @type {(context: SceneContext, link: import("../lib/link.js").Link) => HTMLElement} */
export function startForm(context, link) {
	const name = nameInput();
	name.placeholder = "Player";
	name.oninput = () => rememberName(name.value.trim());
	const nameField = field("Your name", name);
	const ways = [
		againstComputer(context, nameField),
		againstFriend(context, nameField),
		againstAnyone(context, nameField),
		withClass(link),
	];
	const choices = ways.map(({ title, summary }, index) => ({ key: String(index), title, summary }));
	const choice = tiles("Play with", "ways", choices, "0");
	const way = () => ways[Number(choice.value())];
	const settings = gameSettingsForm(context.site);
	const fields = box("fields");
	const submit = el("button", { className: "primary" });
	const update = () => {
		fields.replaceChildren(...way().fields);
		settings.offer(way().offer);
		submit.textContent = way().action;
	};
	choice.element.addEventListener("change", update);
	update();
	const start = checked(() => {
		rememberName(name.value.trim());
		way().start(settings.read());
	});
	const element = form(start, choice.element, fields, settings.element, box("go", submit));
	element.className = "card start";
	return element;
}
