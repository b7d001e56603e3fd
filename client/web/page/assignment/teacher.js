import { describe, titleOf } from "../game/rules.js";
import { box, complain, el, fill, showDeadEnd } from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { forget, forgetAllOf, save, savedSeats } from "../lib/seats.js";
import { showKeyForm } from "../screens/host_key.js";
import { invitation } from "../screens/invite.js";
import { positionsCard, studentsCard } from "./marks_tables.js";
import { partOf } from "../lib/part.js";
import { teacherControls } from "./teacher_controls.js";

/** Lays the page out, and returns what keeps it current. @type {(context: SceneContext, link: Link, key: string, first: Marks) => (marks: Marks) => void} */
function layOut({ root, site }, link, key, { event, title, rules, table, starts = [] }) {
	// The rules hold only the first of the given positions, which may have a single pile.
	const game = { ...rules, piles: starts.find((piles) => piles.length > 1) ?? rules.piles };
	const [students, positions, controls] = [studentsCard(), positionsCard(), teacherControls(link, event, key)];
	const invite = el(
		"details",
		{ open: table.length === 0 },
		el("summary", {}, `The code and the link for students: ${event}`),
		invitation(site, event),
	);
	const ended = el("p", { className: "notice" }, "This assignment has ended.");
	fill(
		root,
		box(
			"",
			el("h1", {}, title || "Assignment"),
			el("p", { className: "soft" }, `${titleOf(site, game)}. ${describe(site, game)}`),
		),
		invite,
		ended,
		box("marks", students.element, box("stack", positions.element, controls.element)),
	);
	return (marks) => {
		invite.hidden = marks.status === "finished";
		ended.hidden = !invite.hidden;
		for (const part of [students, positions, controls]) part.show(marks);
	};
}

/** @type {(context: SceneContext, link: Link, code: string) => void} */
function askForKey(context, link, code) {
	link.onReady = () => {};
	showKeyForm(context, `Assignment ${code}`, "Show the marks", (key) => watchMarks(context, link, code, key));
}

/** @type {(context: SceneContext, link: Link, code: string, key: string) => void} */
function watchMarks(context, link, code, key) {
	/** @type {((marks: Marks) => void) | undefined} */
	let show;
	link.onReady = () => link.send({ type: "watch", code, key });
	link.onReply = (reply) => {
		if (reply.type === "marks") {
			const status = reply.status === "finished" ? "over" : "playing";
			if (!show || status === "over")
				save({ code, name: reply.title, token: key, isKey: true, isAssignment: true, status });
			(show ??= layOut(context, link, key, reply))(reply);
		} else if (reply.type === "error" && reply.reason === "bad_token") {
			if (savedSeats().some((seat) => seat.isKey && seat.token === key)) forget(key);
			askForKey(context, link, code);
			complain(reply.message);
		} else if (reply.type === "error") {
			link.close();
			if (reply.reason === "closed") forgetAllOf(code);
			showDeadEnd(context, reply.message);
		}
	};
	link.onReady();
}

/**
 * The teacher's page, if the code is an assignment's. Only the server can tell that from a code or a key.
 * @param {SceneContext} parent
 * @param {{code: string, key?: string}} address
 * @param {() => void} otherwise
 */
export function showTeacher(parent, { code, key: typedKey }, otherwise) {
	const saved = savedSeats().find((seat) => seat.isKey && seat.code === code);
	if (saved?.isTournament) return otherwise();
	const { context, end } = partOf(parent);
	const link = new Link(context);
	link.onReady = async () => {
		const reply = await link.ask({ type: "marks", code });
		const key = typedKey ?? saved?.token;
		if (reply.type === "marks") return key ? watchMarks(context, link, code, key) : askForKey(context, link, code);
		if (reply.type === "error" && reply.reason === "offline") return;
		end();
		if (!saved?.isAssignment || reply.type !== "error") return otherwise();
		if (reply.reason === "no_such_room") forgetAllOf(code);
		showDeadEnd(parent, reply.message);
	};
}
