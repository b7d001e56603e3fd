import { announce, box, button, deadEnd, fill, linkButton } from "./dom.js";
import { invitation } from "./invite.js";
import { forget } from "./memory.js";
import { reviewPanel } from "./review.js";
import { Table } from "./table.js";
import { nameAt, namesIn } from "./wording.js";

/**
 * A stay in one room: the wait, the games, and what comes after each.
 * @param {Stage} stage
 * @param {import("./link.js").Link} link which has just been given the seat, or is watching
 * @param {string} code
 * @param {{seat: Seat, token: string} | null} ticket
 */
export function showRoom(stage, link, code, ticket) {
  let wantsAgain = false;
  let isReturning = false;
  const again = button("Play again", () => {
    wantsAgain = true;
    link.send({ type: "again" });
  }, "primary");
  const review = button("Review", () => fill(below, reviewPanel(stage, link, code, table.state?.game ?? 1)));
  const leave = button("Leave", async () => {
    if (ticket && table.state?.status === "playing" && !confirm("Leaving loses this game. Leave?")) return;
    const reply = await link.ask({ type: "leave" });
    if (ticket && reply.type === "left") forget(ticket.token);
    location.hash = "";
  });
  const toEvent = linkButton("To the tournament", "#");
  const table = new Table(stage, link, again, review, toEvent, leave);
  const { aside } = table;
  const below = box("");
  table.seat = ticket?.seat ?? null;

  /** @type {(state: State, before: State | null) => void} */
  function update(state, before) {
    const me = ticket && state.players[ticket.seat - 1];
    const opponent = ticket && state.players[2 - ticket.seat];
    if (state.game !== before?.game) fill(below);
    if (state.status !== before?.status) fill(aside, state.status === "waiting" && invitation(stage.site, code));
    wantsAgain &&= state.result !== null;
    if (wantsAgain && isReturning && !me?.again) link.send({ type: "again" });
    isReturning = false;
    review.hidden = !state.result;
    toEvent.hidden = !state.event;
    toEvent.href = `#watch/${state.event}`;
    again.hidden = !state.result || !opponent || opponent.left;
    again.disabled = Boolean(me?.again);
    if (!ticket || !state.result) return;
    const name = nameAt(namesIn(state), 3 - ticket.seat);
    again.textContent = me?.again ? `Waiting for ${name}…` : "Play again";
    if (!before?.result) again.focus({ preventScroll: true });
    else if (opponent?.left) announce(`${name} has left.`);
    else if (opponent?.again) announce(`${name} wants to play again.`);
  }

  link.onReady = () => {
    isReturning = true;
    table.expectFreshState();
    link.send(ticket ? { type: "resume", token: ticket.token } : { type: "watch", code });
  };
  link.onReply = (reply) => {
    if (reply.type === "error" && isReturning) {
      if (ticket && reply.reason === "bad_token") forget(ticket.token);
      link.close();
      return deadEnd(stage, reply.message);
    }
    const before = table.state;
    if (reply.type === "state" && !before) fill(stage.root, table.element, below);
    table.receive(reply);
    if (reply.type === "state") update(reply, before);
  };
}
