import { button, showDeadEnd } from "../lib/dom.js";
import { forget } from "../lib/seats.js";
import { GameSession, isFatal } from "./game_session.js";

/**
 * Runs a game session over a link, and ends the screen if the place is lost.
 * @param {SceneContext} context
 * @param {import("../lib/link.js").Link} link
 * @param {WireRequest} rejoin
 * @param {(reply: Reply, outcome: import("./game_session.js").Outcome) => void} onReply gets all other replies
 */
export function linkedSession(context, link, rejoin, onReply) {
	const session = new GameSession(rejoin, {
		send: (request) => link.send(request),
		forgetToken: () => rejoin.type === "resume" && forget(rejoin.token),
	});
	link.onLost = () => session.linkLost();
	link.onReady = () => session.rejoin();
	link.onReply = (reply) => {
		const outcome = session.receive(reply);
		if (reply.type !== "error" || !isFatal(outcome)) return onReply(reply, outcome);
		link.close();
		showDeadEnd(context, reply.message, outcome === "replaced" && button("Try again here", () => location.reload()));
	};
	return session;
}
