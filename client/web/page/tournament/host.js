import { settle } from "../game/settle.js";
import { box, button, card, confirmButton, complain, showDeadEnd, el, fill, linkButton, sync } from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { forget, save, savedSeats } from "../lib/seats.js";
import { keyNote, showKeyForm } from "../screens/host_key.js";
import { attendanceNotes } from "./attendance.js";
import { downloadControls } from "./downloads.js";
import { entrantControls } from "./entrant_controls.js";
import { overview } from "./overview.js";
import { followFeed } from "./watching.js";

/** @typedef {(request: HostCommand) => Promise<Reply>} HostRequest */

/** @type {(link: Link, askAsHost: HostRequest, code: string, key: string) => {element: HTMLElement, show: (feed: Feed) => void}} */
function hostControls(link, askAsHost, code, key) {
	/** @type {string[]} */
	let notes = [];
	let isStarting = false;
	async function begin() {
		if (isStarting || (notes.length > 0 && !confirm(`${notes.join("\n")}\nStart anyway?`))) return;
		isStarting = true;
		// Other buttons take the place of Start, and must not get the second half of a double click.
		settle(element);
		isStarting = (await askAsHost({ type: "start" })).type !== "error";
	}
	const manage = (/** @type {"pause" | "continue" | "end"} */ action) => askAsHost({ type: "manage", action });
	const start = button("Start", begin, "primary");
	const pause = button("Pause", () => manage(pause.textContent === "Pause" ? "pause" : "continue"));
	const end = confirmButton("End now", "End the tournament now? Running games will not count.", () => manage("end"));
	const projector = Object.assign(linkButton("Open the projector page", `#watch/${code}`), { target: "_blank" });
	const attendance = el("ul", { "aria-label": "Attendance" });
	const entrants = entrantControls(askAsHost);
	const element = card(
		"You are the host",
		box("row", start, projector, pause, end),
		entrants.element,
		downloadControls(link, code, key, code),
		keyNote(key, "Keep it off the projector."),
		attendance,
	);

	return {
		element,
		show(feed) {
			const { status, paused, table } = feed;
			start.hidden = status !== "open";
			start.disabled = table.length < 2;
			pause.hidden = end.hidden = status !== "running";
			pause.textContent = paused ? "Continue" : "Pause";
			notes = attendanceNotes(feed);
			attendance.hidden = notes.length === 0;
			sync(attendance, notes, String, (note) => el("li", {}, note));
			entrants.show(feed);
		},
	};
}

/** @type {(context: SceneContext, link: Link, code: string, controls: ReturnType<typeof hostControls>) => void} */
function showHosting(context, link, code, controls) {
	const view = overview(context, link, code, controls.element);
	followFeed(context, link, code, (feed) => {
		if (!view.element.isConnected) fill(context.root, view.element);
		view.show(feed);
		controls.show(feed);
	});
}

/** @type {(context: SceneContext, code: string) => void} */
function askForKey(context, code) {
	showKeyForm(context, `Tournament ${code}`, "Host it", (key) => showHost(context, code, key));
}

/** @type {(context: SceneContext, code: string, typedKey?: string) => void} */
export function showHost(context, code, typedKey) {
	const key = typedKey ?? savedSeats().find((seat) => seat.isKey && seat.code === code)?.token;
	if (!key) return askForKey(context, code);
	const link = new Link(context);
	/** @type {HostRequest} */
	const askAsHost = async (request) => {
		const reply = await link.ask({ ...request, code, key });
		if (reply.type === "error") complain(reply.message);
		return reply;
	};
	link.onReady = async () => {
		const reply = await askAsHost({ type: "manage", action: "check" });
		if (reply.type === "standings") {
			save({ code, name: reply.title, token: key, isKey: true });
			showHosting(context, link, code, hostControls(link, askAsHost, code, key));
			link.onReady();
		} else if (reply.type === "error" && reply.reason !== "offline") {
			link.close();
			if (["bad_token", "no_such_room"].includes(reply.reason)) forget(key);
			if (reply.reason === "bad_token") askForKey(context, code);
			else showDeadEnd(context, reply.message);
		}
	};
}
