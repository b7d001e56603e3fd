// What a host should know about who is there.
import { isolated } from "../lib/wording.js";
import { isAway, isForfeiting } from "./standings.js";

/** With more matches running, the round waits for nobody in particular. */
const MAX_NAMED_MATCHES = 5;

/** A sentence that lists the rows, or "" if there is none. @type {(opening: string, rows: {name: string}[]) => string} */
export const naming = (opening, rows) =>
	rows.length > 0 ? `${opening}: ${rows.map((row) => isolated(row.name)).join(", ")}.` : "";

/** @param {Feed} feed */
function awaitedMatches({ boards, table }) {
	if (boards.length > MAX_NAMED_MATCHES) return "";
	const nameOf = (/** @type {number} */ entrant) =>
		isolated(table.find((row) => row.entrant === entrant)?.name ?? "(removed)");
	const matches = boards.map(({ entrants, game }) => `${entrants.map(nameOf).join(" against ")} (game ${game})`);
	return matches.length > 0 ? `The round waits for ${matches.join("; ")}.` : "";
}

/** @type {(feed: Feed) => string[]} */
export function attendanceNotes(feed) {
	const { table, status } = feed;
	const away = table.filter((row) => isAway(row) && !isForfeiting(row));
	const absent = table.filter((row) => isForfeiting(row) && !row.timed_out);
	const timedOut = table.filter((row) => isForfeiting(row) && row.timed_out);
	const notes = {
		open: [naming("Away too long, and left out if you start now", absent), naming("Away, but still in", away)],
		running: [
			awaitedMatches(feed),
			naming("Away", away),
			naming("Forfeiting until they come back", absent),
			naming('Forfeiting after two timeouts, until they press "Play on"', timedOut),
		],
		finished: [],
	};
	return notes[status].filter(Boolean);
}
