// The few figures that go with a verdict: a bar for each score, how long a game lasts, and playtesters' notes.

import { html } from "../dom.js";

/** @typedef {{value: number, low: number, high: number}} Interval */
/** @typedef {{games: number, score: Interval}} SeatRecord */
/** @typedef {{seats: SeatRecord[], score: Interval, length: {median: number, unit: string} | null}} Figures */

/** @param {number} share */
const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {string} name @param {Interval} score */
function bar(name, { value, low, high }) {
  const shares = { "--value": percent(value), "--low": percent(low), "--high": percent(high) };
  return [
    html("span", {}, name),
    html("span", { class: "gauge", "aria-hidden": "true", ...shares }),
    html("span", {}, html("b", {}, percent(value)), html("small", {}, `likely ${percent(low)} to ${percent(high)}`)),
  ];
}

/** @param {Figures} figures @param {import("../scene").Player[]} players */
function seatBars({ seats }, players) {
  const isKnown = players.length === seats.length;
  if (isKnown && players.length > 1 && players.every(({ team }) => team === players[0].team)) {
    return bar("The players", seats[0].score);
  }
  return seats.flatMap(({ score }, seat) => {
    const isNamed = isKnown && players[seat].name !== players[seat].id;
    return bar(isNamed ? players[seat].name : `Player ${seat + 1}`, score);
  });
}

/**
 * @param {Figures & {versions?: Figures[], pairs?: number, challenger?: SeatRecord & {name: string}}} value
 *   What `sim`, `compare` or `results` gave.
 * @param {import("../scene").Player[]} players Empty if the games were of another game than the open one.
 */
export function mainFigures(value, players) {
  const [before, after] = value.versions ?? [value];
  if (!before.length || value.pairs === 0 || value.challenger?.games === 0) return [];
  const own = value.challenger ? bar(value.challenger.name, value.challenger.score) : seatBars(before, players);
  const bars = after ? [...bar("Before your edits", before.score), ...bar("After your edits", after.score)] : own;
  const { median, unit } = before.length;
  const length =
    after?.length && after.length.median !== median
      ? `went from ${median} to ${after.length.median} ${unit}`
      : `lasts ${median} ${median === 1 ? unit.slice(0, -1) : unit}`;
  return [
    html("div", { class: "scores" }, ...bars),
    html("p", { class: "soft" }, `The share of games won, with a draw as half. A typical game ${length}.`),
  ];
}

/** @param {{file: string, by: string, text: string}[]} notes */
export function playtestersNotes(notes) {
  const written = notes.filter(({ text }) => text !== "");
  if (written.length === 0) return [];
  const quoted = written.map(({ file, by, text }) =>
    html("p", {}, text, html("small", { class: "soft" }, `${by}, in ${file}`)),
  );
  return [html("h3", {}, "What they noted"), ...quoted];
}
