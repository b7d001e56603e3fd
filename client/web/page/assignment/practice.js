import { GameController } from "../game/game_controller.js";
import { linkedSession } from "../game/linked_session.js";
import { focusWhenSettled } from "../game/settle.js";
import { box, button, complain, el, fill } from "../lib/dom.js";
import { Link } from "../lib/link.js";
import { partOf } from "../lib/part.js";

/**
 * An unmarked game against the computer. It has a connection of its own, so that the run waits where it is.
 * @param {SceneContext} parent
 * @param {{name: string, title: string, request: WireRequest}} game
 * @param {() => void} onReturn
 */
export function practice(parent, { name, title, request }, onReturn) {
	const content = box("stack", el("h1", {}, "Starting…"));
	const { context, end } = partOf(parent, content);
	const link = new Link(context, name);
	const close = () => {
		link.send({ type: "leave" });
		end();
		onReturn();
	};
	const back = button("Back to the assignment", close);
	const footer = box("row", back);

	/** @param {import("../../wire").JoinedReply} joined */
	function play({ seat, token }) {
		const session = linkedSession(context, link, { type: "resume", token }, (reply, outcome) => {
			if (reply.type === "state") {
				again.hidden = !reply.result;
				back.className = reply.result ? "primary" : "";
				if (reply.result) focusWhenSettled(back);
			}
			controller.receive(reply, outcome);
		});
		const again = Object.assign(
			button("Once more", () => session.playAgain()),
			{ hidden: true },
		);
		const controller = new GameController(context, link, session, { title, bottom: box("go-on", back, again) });
		controller.seat = seat;
		footer.remove();
		fill(content, controller.element);
	}

	link.onReady = () => link.send(request);
	link.onReply = (reply) => {
		if (reply.type === "joined") play(reply);
		if (reply.type !== "error") return;
		complain(reply.message);
		close();
	};
	return { element: box("stack", content, footer), end };
}
