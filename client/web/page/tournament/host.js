import {
	box,
	button,
	card,
	confirmButton,
	complain,
	showDeadEnd,
	el,
	field,
	fill,
	form,
	linkButton,
	sync,
} from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { forget, save, savedSeats } from "../lib/storage.js";
import { downloadControls } from "./downloads.js";
import { showProjector } from "./projector.js";
import { isolated } from "../lib/wording.js";

/** @typedef {(request: HostCommand) => Promise<Reply>} HostRequest */

/** @type {(link: Link, askAsHost: HostRequest, code: string, key: string) => {element: HTMLElement, show: (feed: Feed) => void}} */
function hostControls(link, askAsHost, code, key) {
	const passes = el("div", { className: "status", role: "log" });
	const whom = el("select");
	const manage = async (/** @type {import("../../wire").ManageRequest["action"]} */ action) => {
		const name = action === "admit" ? "a latecomer" : isolated(whom.selectedOptions[0]?.textContent ?? "");
		const reply = await askAsHost({ type: "manage", action, entrant: Number(whom.value) || null });
		if (reply.type === "pass")
			passes.append(el("p", {}, `Pass for ${name}: ${reply.code}. It works once, typed in place of the code.`));
	};
	const careful = (/** @type {string} */ label, /** @type {import("../../wire").ManageRequest["action"]} */ action) =>
		button(label, () => confirm(`${label}: ${whom.selectedOptions[0]?.textContent}?`) && manage(action));

	const start = button("Start", () => askAsHost({ type: "start" }), "primary");
	const pause = button("Pause", () => manage(pause.textContent === "Pause" ? "pause" : "continue"));
	const admit = button("Admit a latecomer", () => manage("admit"));
	const end = confirmButton("End now", "End the tournament now? Running games will not count.", () => manage("end"));
	const decide = careful("Give them their match", "decide");
	const entrants = el(
		"details",
		{},
		el("summary", {}, "Help or remove an entrant"),
		box(
			"row form",
			field("Entrant", whom),
			button("Let back in", () => manage("readmit")),
			decide,
			careful("Remove", "remove"),
		),
	);
	const keyText = el("p");
	const keyNote = el(
		"details",
		{ ontoggle: () => (keyText.textContent = keyNote.open ? key : "") },
		el("summary", {}, "Show the host's key"),
		keyText,
		el(
			"p",
			{ className: "soft" },
			"This browser remembers it. On another machine, type it where the lobby asks for a code. Keep it off the projector.",
		),
	);
	const projector = Object.assign(linkButton("Open the projector page", `#watch/${code}`), { target: "_blank" });

	return {
		element: card(
			"You are the host",
			box("row", start, projector, pause, admit, end),
			entrants,
			passes,
			downloadControls(link, code, key, code),
			keyNote,
		),
		show({ status, paused, format, table }) {
			start.hidden = status !== "open";
			start.disabled = table.length < 2;
			pause.hidden = end.hidden = decide.hidden = status !== "running";
			pause.textContent = paused ? "Continue" : "Pause";
			admit.hidden = status !== "running" || format !== "swiss";
			entrants.hidden = status === "finished" || table.length === 0;
			const byName = [...table].sort((one, another) => one.name.localeCompare(another.name));
			sync(
				whom,
				byName,
				(row) => `${row.entrant} ${row.name}`,
				(row) => el("option", { value: row.entrant }, row.name),
			);
		},
	};
}

/** @type {(context: SceneContext, code: string) => void} */
function askForKey(context, code) {
	const key = el("input", { type: "password", required: true, autocomplete: "off" });
	const submit = () => showHost(context, code, key.value.trim());
	fill(
		context.root,
		el("h1", {}, `Tournament ${code}`),
		form(submit, field("The host's key", key), el("button", { className: "primary" }, "Host it")),
	);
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
			showProjector(context, link, code, hostControls(link, askAsHost, code, key));
			link.onReady();
		} else if (reply.type === "error" && reply.reason !== "offline") {
			link.close();
			if (reply.reason !== "bad_token") return showDeadEnd(context, reply.message);
			forget(key);
			askForKey(context, code);
		}
	};
}
