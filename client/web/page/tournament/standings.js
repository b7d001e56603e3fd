import { el, sync } from "../lib/dom.js";
import { counted } from "../lib/wording.js";

/** @param {Standing} row */
export const isAway = (row) => !row.connected && !row.left;

/** Such an entrant loses each game at once. @param {Standing} row */
export const isForfeiting = (row) => !row.left && Boolean(row.absent || row.timed_out);

/** A word on an entrant who is not playing as usual, or "". @type {(row: Standing, tournament: TournamentSummary) => string} */
export function noteOn(row, { status }) {
	if (row.left) return "left";
	if (status === "finished") return "";
	if (status === "running" && isForfeiting(row)) return "forfeiting";
	return isAway(row) ? "away" : "";
}

/** @type {(row: Standing, tournament: TournamentSummary) => import("../lib/dom.js").Child[]} */
export function nameWithNote(row, tournament) {
	const note = noteOn(row, tournament);
	return [el("bdi", {}, row.name), note && el("small", {}, ` ${note}`)];
}

/** What a recount of the games would miss. @param {Standing} row */
function unplayed({ byes, forfeits }) {
	return [byes && counted(byes, "bye"), forfeits && counted(forfeits, "forfeit")].filter(Boolean).join(", ");
}

/** The ranking, as a table that can be kept current. */
export function standingsTable() {
	const body = el("tbody");
	const headings = ["Rank", "Name", "Won", "Lost", "Mistakes"].map((heading) => el("th", { scope: "col" }, heading));
	return {
		element: el("table", { className: "standings" }, el("thead", {}, el("tr", {}, ...headings)), body),
		/** @type {(tournament: Standings | Feed, me?: number) => void} */
		show(tournament, me) {
			sync(
				body,
				tournament.table,
				(row) => row.entrant,
				(row) =>
					el(
						"tr",
						{ className: row.entrant === me ? "me" : "" },
						el("td", {}, String(row.rank)),
						el("td", {}, ...nameWithNote(row, tournament), el("p", { className: "soft" }, unplayed(row))),
						...[row.wins, row.losses, row.mistakes ?? "–"].map((cell) => el("td", {}, String(cell))),
					),
			);
		},
	};
}
