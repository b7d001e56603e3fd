import { box, el, field, select } from "../lib/dom.js";

const MAX_CLOCK_SECONDS = 86400;
const STARTERS = /** @type {const} */ ({ "": null, first: 1, second: 2, random: "random" });

/** Throws a sentence for the player. @type {(text: string, wanted: string) => number[]} */
function numbersIn(text, wanted) {
	if (!/^[\d\s,x+-]*\d[\d\s,x+-]*$/i.test(text)) throw new RangeError(wanted);
	return (text.match(/\d+/g) ?? []).map(Number);
}

/** @type {(text: string) => Rules["piles"]} */
function pilesIn(text) {
	const wanted = "Piles must be sizes from 1 to 10000, such as 3,4,5, or a random deal such as 3x1-25.";
	const numbers = numbersIn(text, wanted);
	const isRandom = /x/i.test(text);
	if (numbers.includes(0) || (isRandom ? numbers.length !== 3 : text.includes("-"))) throw new RangeError(wanted);
	return isRandom ? { count: numbers[0], min: numbers[1], max: numbers[2] } : numbers;
}

/** @param {string} text */
function clockIn(text) {
	if (!text.trim()) return null;
	const wanted = `The clock must be seconds from 1 to ${MAX_CLOCK_SECONDS}, or with an increment, such as 60+2.`;
	const [seconds, increment = 0, extra] = numbersIn(text, wanted);
	if (extra !== undefined || text.includes("-") || seconds < 1 || Math.max(seconds, increment) > MAX_CLOCK_SECONDS)
		throw new RangeError(wanted);
	return { seconds, increment };
}

/** The choice of game and options. Reading one that makes no sense throws a RangeError. @param {Site} site */
export function settingsForm({ games }) {
	const choices = [...games, { key: "custom", title: "Custom", summary: "your own piles and rules" }];
	const radios = choices.map(({ key }, index) =>
		el("input", { type: "radio", name: "game", value: key, checked: index === 0 }),
	);
	const chosen = () => games[radios.findIndex((radio) => radio.checked)];
	const size = el("input", { type: "number", min: 2, max: 10000, value: 20 });
	const piles = el("input", { placeholder: "3,4,5 or 3x1-25" });
	const take = select({
		any: "Any number",
		half: "Up to half of a pile",
		listed: "One of these counts",
		wythoff: "As in Wythoff's game",
		fibonacci: "As in Fibonacci Nim",
	});
	const counts = el("input", { value: "1,2,3" });
	const lastStone = select({ wins: "wins", loses: "loses", forbidden: "may not be taken" });
	const mode = select({ beginner: "Beginner: counts shown", advanced: "Advanced: no counts" });
	const skill = select({ fair: "Fair: can be beaten", random: "Random", perfect: "Perfect" });
	const first = select({ "": "Taking turns", first: "You", second: "Your opponent", random: "By chance" });
	const clock = el("input", { placeholder: "such as 60+2" });
	const hints = el("input", { type: "checkbox" });
	const isPrivate = el("input", { type: "checkbox" });

	const sizeField = field("Marbles in the pile", size);
	const pilesField = field("Piles", piles);
	const countsField = field("Counts", counts);
	const customFields = [field("A move takes", take), field("The last stone", lastStone)];
	const element = box(
		"stack",
		el(
			"fieldset",
			{},
			el("legend", {}, "The game"),
			box(
				"games",
				...choices.map(({ title, summary }, index) =>
					el("label", {}, radios[index], el("b", {}, title), el("small", {}, summary)),
				),
			),
		),
		box("fields", sizeField, customFields[0], countsField, customFields[1]),
		el(
			"details",
			{},
			el("summary", {}, "Options"),
			box(
				"fields",
				field("Mode", mode),
				field("The computer", skill),
				field("Who starts", first),
				pilesField,
				field("Clock, in seconds", clock),
				el("label", {}, hints, "Allow hints"),
				el("label", {}, isPrivate, "Keep out of the lobby"),
			),
		),
	);
	element.onchange = () => {
		const game = chosen();
		sizeField.hidden = !game?.asks_for_size;
		pilesField.hidden = !sizeField.hidden;
		for (const custom of customFields) custom.hidden = Boolean(game);
		countsField.hidden = Boolean(game) || take.value !== "listed";
		const extras = /** @type {HTMLElement} */ (sizeField.parentElement);
		extras.hidden = Boolean(game) && sizeField.hidden;
		const home = game ? first.parentElement : sizeField;
		if (home?.nextElementSibling !== pilesField) home?.after(pilesField);
	};
	element.dispatchEvent(new Event("change"));

	/** @returns {Rules} */
	function rules() {
		const game = chosen();
		if (game?.asks_for_size && !(size.value && size.validity.valid))
			throw new RangeError("The pile must hold from 2 to 10000 marbles.");
		const deal = game?.asks_for_size
			? [Number(size.value)]
			: piles.value.trim()
				? pilesIn(piles.value)
				: game?.rules.piles;
		if (game) return { ...game.rules, piles: deal };
		return {
			piles: deal ?? games.find(({ key }) => key === take.value)?.rules.piles,
			take:
				take.value === "listed"
					? numbersIn(counts.value, "Counts must be 1 to 32 numbers, such as 1,2,3.")
					: take.value,
			last_stone: lastStone.value,
		};
	}

	const game = () => ({ rules: rules(), mode: mode.value, clock: clockIn(clock.value) });
	return {
		element,
		game,
		room: () => ({ ...game(), first: STARTERS[first.value], hints: hints.checked, private: isPrivate.checked }),
		skill: () => skill.value,
	};
}
