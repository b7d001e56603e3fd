import { el, fill, linkButton, box, showDeadEnd } from "../lib/dom.js";
import { Link } from "../lib/link.js";

/**
 * Holds a review back while the room is a running match: its second game has the same deal, so the marks would give
 * the winning move away. For any other code it goes on at once.
 * @param {SceneContext} context
 * @param {string} code
 * @param {() => void} goOn
 */
export function whenMatchIsOver(context, code, goOn) {
	const link = new Link(context);
	link.onReady = () => link.send({ type: "watch", code });
	link.onReply = (reply) => {
		if (reply.type === "state" && reply.event && !reply.closed) {
			if (!context.root.hasChildNodes())
				fill(
					context.root,
					el("h1", {}, "This match is still running"),
					el("p", {}, "Both games have the same deal, so the review opens here once the match is over."),
					box("row", linkButton("Watch the match", `#watch/${code}`)),
				);
		} else if (reply.type === "error" && reply.reason === "closed") {
			showDeadEnd(context, reply.message);
		} else if (["state", "feed", "error"].includes(reply.type)) {
			link.close();
			goOn();
		}
	};
}
