import { el, sync } from "../lib/dom.js";

/** @param {Standing} row */
export const isAway = (row) => !row.connected && !row.left;

/** The ranking, as a table that can be kept current. */
export function standingsTable() {
	const body = el("tbody");
	const headings = ["Rank", "Name", "Won", "Lost", "Mistakes"].map((heading) => el("th", { scope: "col" }, heading));
	return {
		element: el("table", {}, el("thead", {}, el("tr", {}, ...headings)), body),
		/** @type {(event: Standings | Feed, me?: number) => void} */
		show({ table, status }, me) {
			sync(
				body,
				table,
				(row) => row.entrant,
				(row) => {
					const note = row.left ? " left" : isAway(row) && status === "running" ? " away" : "";
					return el(
						"tr",
						{ className: row.entrant === me ? "me" : "" },
						el("td", {}, String(row.rank)),
						el("td", {}, el("bdi", {}, row.name), el("small", {}, note)),
						...[row.wins, row.losses, row.mistakes ?? "–"].map((cell) => el("td", {}, String(cell))),
					);
				},
			);
		},
	};
}
