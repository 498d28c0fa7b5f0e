// Names the seats and bots in the lab's sentences, and gives its remedies their buttons.

import { html } from "../dom.js";

/**
 * @typedef {object} Remedies What the Lab can do about a piece of advice.
 * @property {() => unknown} teach
 * @property {(games: number) => unknown} playGames
 * @property {(bots: string) => unknown} playBots
 */

/** A `Remedy` of the workbench's lab.
 * @typedef {{do: "teach"} | {do: "play_games", with: number} | {do: "play_bots" | "try_plan", with: string}} Remedy */

export const TEACH = "Teach the bot this game";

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

/** Calls a bot as the Lab's list does, where its id says nothing. @param {string} text */
export const withBotNames = (text) => text.replace(/(?<= )mcts(:\d+)?(?=[ .,])/g, "trial-and-error");

/** @param {Remedy} remedy @param {Remedies} remedies */
export function buttonFor(remedy, remedies) {
  /** @param {string} words @param {() => unknown} click */
  const button = (words, click) => html("button", { type: "button", class: "remedy", click }, words);
  if (remedy.do === "teach") return button(TEACH, remedies.teach);
  if (remedy.do === "play_games") return button(`Play ${remedy.with} games`, () => remedies.playGames(remedy.with));
  const words = remedy.do === "try_plan" ? "Try that plan" : withBotNames(`Play with ${remedy.with} bots`);
  return button(words, () => remedies.playBots(remedy.with));
}
