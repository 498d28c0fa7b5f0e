// What the server sends. Players are numbered from 0, and times are in milliseconds on the game's clock.

export interface Cell {
  word: string;
  x: number;
  y: number;
  ground: number | null;
}
export interface Ground {
  names: string[];
  colour: string | null;
  owner: number | null;
}
export interface Board {
  is_hex: boolean;
  cells: Cell[];
  grounds: Ground[];
}
export interface Face {
  word: string;
  card: string | null;
  name: string;
  symbol: string;
  owner: number | null;
}
export interface Piece extends Face {
  id: number;
  cells: string[];
  layer: number;
  badge: number | null;
  lost: number | null;
  facing: string | null;
  is_face_down: boolean;
  holds: Face[];
  effects: string[];
}
export interface Pile {
  name: string;
  is_hand: boolean;
  cards: Face[];
}
export interface Holdings {
  counters: [string, number][];
  effects: string[];
  piles: Pile[];
}
export interface Player extends Holdings {
  id: string;
  name: string;
  colour: string;
  team: number;
  bot: string | null;
  is_to_act: boolean;
  is_out: boolean;
}
export interface Timer {
  name: string;
  owner: number | null;
  length: number;
  ends: number | null;
  piece: number | null;
}
export interface Option {
  word: string;
  label: string;
  is_cell?: boolean;
  is_card?: boolean;
}

/** The beginning of an action. It is open-ended if more members could join a group that is already whole,
 * and direct if it begins with a token or takes only one click. */
export interface Thread {
  words: string[];
  next: Option[];
  is_whole: boolean;
  is_open_ended: boolean;
  is_direct: boolean;
  refusal: string | null;
  usage: string | null;
  text: string | null;
}
export interface Card {
  name: string;
  sorts?: string;
  text: string;
  owner?: number | null;
  traits: [string, string][];
  notes: string[];
  stats: {
    name: string;
    value: string;
    steps: { change: string; source: string; rules: string[]; counts: boolean }[];
  }[];
}
export interface Scene {
  game: string;
  name: string;
  you: number | null;
  viewer: string;
  has_secrets: boolean;
  stamp: number;
  moment: number;
  moments: number;
  time: number;
  standing: string;
  question: string | null;
  is_over: boolean;
  board: Board;
  pieces: Piece[];
  players: Player[];
  shared: Holdings;
  timers: Timer[];
  formations: { name: string; owner: number; cells: string[] }[];
  log: [number, string[]][];
  dice: { die: string; result: string }[];
  stage: Thread[];
  clock: { mode: "stepped" | "paused" | "running"; now: number; speed: number } | null;
  may_pause: boolean;
  notice: { text: string; is_bad: boolean } | null;
  host?: {
    links: { id: string; name: string; path: string }[];
    cards: [string, string][];
    can_redo: boolean;
    look: string;
  };
}
