// Puts the lab's sentences, which are written for the command line, into the words and buttons of the page.

import { html } from "../dom.js";

/**
 * @typedef {object} Remedies What the Lab can do about a piece of advice.
 * @property {() => unknown} teach
 * @property {(games: string) => unknown} playGames
 * @property {(bots: string) => unknown} playBots
 */

export const TEACH = "Teach the bot this game";

/** @type {[RegExp, string][]} */
const REWORDINGS = [
  [/This game has no weights, so the bots/, "The smart bot has not been taught this game, so it"],
  [/The weights in \S+ are stale/, "What the smart bot was taught is out of date"],
  [/judged by the weights in \S+?(?=\.(\s|$))/g, "went by what it was taught about this game"],
  [/judged by the stale weights in \S+?(?=\.(\s|$))/g, "went by what it was taught about earlier rules"],
  [/ `sandtable train [^`]+` fits them( again)?\./, ""],
  [/`--bots smart` says what is wrong, and `sandtable train [^`]+`/, "Teaching the bot"],
  [/`sandtable train[^`]*`/g, `“${TEACH}”`],
  [/`--bots smart` do\./, "the smart bots do."],
  [/; `--bots [^`]+` plays it/, ""],
  [/`--bots ([^`]+)` shows/g, "playing with the $1 bots shows"],
  [/--games (\d+)/g, "$1 games"],
  [/^Not checked (.*): shards and --no-checks leave that out/, "Not yet checked $1"],
  [/`sandtable replay [^`]+` tells it, and `load` in the REPL opens it/, "Download it below, and Load opens it"],
  [/run `sim` with each --players/, "ask “How balanced is it now?” of each version"],
  [/; `sandtable check` may say why/, ""],
  [/(?<= )mcts(:\d+)?(?=[ .,])/g, "trial-and-error"],
];

/** @param {string} text */
export function reworded(text) {
  return REWORDINGS.reduce((words, [pattern, plain]) => words.replace(pattern, plain), text);
}

/** A verdict, less the intervals that its bars show. @param {string} text */
export function shortVerdict(text) {
  return text.replace(/% \([\d.]+ to [\d.]+\)/g, "%").replace("points (", "points (likely ");
}

/** Calls each seat by its player's name, or by its number if that would not tell it from another.
 * @param {string} text @param {import("../scene").Player[]} players */
export function withNames(text, players) {
  let words = text;
  for (const { id, name } of players) {
    const namesakes = players.filter((other) => other.name === name);
    if (namesakes.length === 1) words = words.replaceAll(`${id} ${name}`, () => name);
  }
  return words.replace(/(?<![\w`./-])p(\d+)(?![\w=`/-]|[:.]\w)/g, "Player $1");
}

/** The buttons that follow a sentence's advice. @param {string} text @param {Remedies} remedies */
export function buttonsFor(text, remedies) {
  /** @type {HTMLElement[]} */
  const buttons = [];
  /** @param {string} words @param {() => unknown} click */
  const add = (words, click) => buttons.push(html("button", { type: "button", class: "remedy", click }, words));
  if (text.includes("`sandtable train")) add(TEACH, remedies.teach);
  const games = Math.max(0, ...[...text.matchAll(/--games (\d+)/g)].map((found) => Number(found[1])));
  if (games > 0) add(`Play ${games} games`, () => remedies.playGames(String(games)));
  const [, bots, purpose] = /`--bots ([^`]+)` (do|shows|plays)/.exec(text) ?? [];
  if (bots)
    add(purpose === "plays" ? "Try that plan" : reworded(`Play with ${bots} bots`), () => remedies.playBots(bots));
  return buttons;
}
