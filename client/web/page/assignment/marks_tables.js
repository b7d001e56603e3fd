// The teacher's two views of the marks: by student, and by position.
import { card, el, fill, setText, sync } from "../lib/dom.js";
import { counted } from "../lib/wording.js";

const MOST_CALLED_HARD = 3;

/** @type {(headings: string[], body: HTMLElement) => HTMLTableElement} */
const table = (headings, body) =>
	el("table", {}, el("thead", {}, el("tr", {}, ...headings.map((text) => el("th", { scope: "col" }, text)))), body);

/** Of the first run. @type {(mark: Mark, positions: number) => number} */
const doneBy = ({ runs, played }, positions) => (runs > 1 ? positions : played);

/** @param {Mark[]} marks */
export const byName = (marks) =>
	[...marks].sort((one, another) => one.name.localeCompare(another.name, undefined, { numeric: true }));

/** @type {(mark: Mark, positions: number) => HTMLElement} */
function studentRow(mark, positions) {
	const note = mark.left ? " left" : mark.connected ? " online" : "";
	const cells = [`${doneBy(mark, positions)}/${positions}`, mark.first_run, mark.solved, mark.runs];
	return el(
		"tr",
		{},
		el("th", { scope: "row" }, el("bdi", {}, mark.name), el("small", {}, note)),
		...cells.map((cell) => el("td", {}, String(cell))),
	);
}

export function studentsCard() {
	const [summary, body] = [el("p"), el("tbody")];
	const rows = table(["Name", "Done", "First run", "Best run", "Runs"], body);
	const caveat =
		"A run's mark is the number of positions solved. Marks are not proof, since anyone can rehearse under another name.";
	return {
		element: card("Students", summary, el("p", { className: "soft" }, caveat), rows),
		/** @param {Marks} marks */
		show({ table: marks, positions }) {
			const finished = marks.filter((mark) => doneBy(mark, positions) === positions).length;
			rows.hidden = marks.length === 0;
			setText(summary, rows.hidden ? "Nobody has joined yet." : `${finished} of ${marks.length} finished.`);
			sync(
				body,
				byName(marks),
				(mark) => mark.entrant,
				(mark) => studentRow(mark, positions),
			);
		},
	};
}

/** @typedef {{number: number, piles: number[], solved: number, played: number}} Tally */

/** Those that the largest share lost, hardest first. @param {Tally[]} tallies */
const hardest = (tallies) =>
	tallies
		.filter(({ solved, played }) => solved < played)
		.sort((one, another) => one.solved / one.played - another.solved / another.played || another.played - one.played)
		.slice(0, MOST_CALLED_HARD);

/** @type {(tally: Tally, isHard: boolean) => HTMLElement} */
function positionRow({ number, piles, solved, played }, isHard) {
	const share = el("progress", { max: played || 1, value: solved, "aria-hidden": true });
	return el(
		"tr",
		{},
		el("th", { scope: "row" }, el("small", {}, `${number}.`), " ", piles.join(", ")),
		el("td", {}, played > 0 && share),
		el("td", { className: isHard ? "warning" : "" }, played > 0 ? `${solved} of ${played}` : "–"),
	);
}

export function positionsCard() {
	const [summary, body] = [el("p"), el("tbody")];
	const note = el("p", { className: "soft" }, "Only first runs count here.");
	return {
		element: card("Positions", summary, note, table(["Piles", "Share", "Solved by"], body)),
		/** @param {Marks} marks */
		show({ starts = [], solved_by = [], played_by = [] }) {
			const tallies = starts.map((piles, index) => ({
				number: index + 1,
				piles,
				solved: solved_by[index],
				played: played_by[index],
			}));
			const hard = hardest(tallies);
			const numbers = hard.map(({ number }) => number).join(", ");
			const named = `Hardest so far: position${hard.length > 1 ? "s" : ""} ${numbers}.`;
			setText(summary, hard.length > 0 ? named : `${counted(starts.length, "position")}, and none lost yet.`);
			fill(body, ...tallies.map((tally) => positionRow(tally, hard.includes(tally))));
		},
	};
}
