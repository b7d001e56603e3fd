// The parts of protocol/schema.json that the page uses, for the type checker alone.

type Seat = 1 | 2;
type Mode = "beginner" | "advanced";

interface Rules {
  piles: number[] | { count: number; min: number; max: number };
  take: string | number[];
  last_stone: string;
}

interface Move { pile: number; count: number; also?: number }
interface Position { piles: number[]; lastTake: number }
interface Result { winner: Seat; loser: Seat; reason: string }
interface Player { name: string; connected: boolean; wins: number; again: boolean; left: boolean; clock_ms?: number }

interface State {
  type: "state";
  room: string;
  status: string;
  game: number;
  ply: number;
  piles: number[];
  turn: Seat | null;
  last_move: (Move & { seat: Seat }) | null;
  result: Result | null;
  players: (Player | null)[];
  rules: Rules;
  mode: Mode;
  hints: boolean;
  opponent?: string;
  claim_ms?: number;
  clock_running?: boolean;
  event?: string;
  paused?: boolean;
}

interface Review {
  type: "review";
  room: string;
  game: number;
  games: number;
  rules: Rules;
  mode: Mode;
  names: string[];
  start: number[];
  result: Result;
  moves: (Move & { seat: Seat; mistake: boolean; better?: Move })[];
  next: number | null;
}

interface Standing {
  rank: number;
  name: string;
  wins: number;
  losses: number;
  mistakes: number | null;
  entrant: number;
  connected: boolean;
  left: boolean;
}

interface EventSummary {
  event: string;
  title: string;
  format: string;
  status: string;
  paused: boolean;
  round: number;
  rounds: number;
  round_seconds: number;
  entrants: number;
  matches_left: number;
  rules: Rules;
  mode: Mode;
}

interface MatchBoard { room: string; game: number; entrants: number[]; piles: number[]; turn: Seat | null }
interface Feed extends EventSummary { type: "feed"; table: Standing[]; boards: MatchBoard[] }
interface Standings extends EventSummary { type: "standings"; table: Standing[] }

interface Progress extends EventSummary {
  type: "progress";
  you: Standing;
  in_match: boolean;
  bye: boolean;
  must_resume: boolean;
  last_match: { opponent: string; wins: number; losses: number } | null;
}

interface ErrorReply { type: "error"; reason: string; message: string }
interface Hint { type: "hint"; moves: Move[]; game: number; ply: number; lesson: string[] }
interface ListedRoom { room: string; status: string; rules: Rules; mode: Mode; players: (Player | null)[] }

type Reply = { id?: number } & (
  | State | Review | Feed | Standings | Progress | ErrorReply | Hint
  | { type: "welcome" | "pong" | "left" }
  | { type: "rooms"; rooms: ListedRoom[]; next: string | null }
  | { type: "joined"; room: string; seat: Seat; token: string; round?: number }
  | { type: "watching"; room: string; event?: string }
  | { type: "hosting"; event: string; key: string }
  | { type: "entered"; event: string; token: string }
  | { type: "pass"; code: string }
  | { type: "round"; games: { room: string; game: number; names: string[]; result: Result }[] }
  | { type: "export"; text: string; next: number | null }
);

type WireRequest = { type: string; [field: string]: unknown };

interface NamedGame { key: string; title: string; summary: string; rules: Rules; asks_for_size: boolean }
interface Site { public_url: string; games: NamedGame[] }
interface SavedSeat { code: string; name: string; token: string; isKey?: boolean }

/** What a screen is given: where to draw, and a signal that fires when the player goes elsewhere. */
interface SceneContext { root: HTMLElement; signal: AbortSignal; site: Site }
