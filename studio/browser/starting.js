// Starts a project from one of the templates of `new`, as a copy of a game, or to play one.

import { filesFrom } from "../page/design/carried.js";
import { html } from "../page/dom.js";
import { runTaskAlone, withoutDropFolder } from "./alone.js";
import { ask } from "./dialogs.js";
import { Project } from "./project.js";
import { listProjects } from "./storage.js";

/** @typedef {{id: string, name: string}} Game */

const MAKE = "Make it";
const MINE = "Continue with my changes";
const ORIGINAL = "Play the original";
const TEMPLATES = {
  sample: "A small game, in which two squads fight",
  bare: "A bare board, with one piece for each side",
  sheet: "My spreadsheet of cards",
  pack: "New cards for one of these games:",
};

/** Runs `new`. @param {string} name @param {string[]} flags @param {import("./storage.js").Files} files */
export async function newProject(name, flags, files = new Map()) {
  const result = await runTaskAlone(["new", name, ...flags], files);
  if (!result.passed) throw new Error(result.text);
  const written = filesFrom(result.files.filter(({ path }) => !path.startsWith("editor/")));
  const project = Project.create({ title: name, opening: [name], isUnexported: true }, written);
  return { project, report: withoutDropFolder([result.text, ...result.notes].join("\n")) };
}

/** Asks for a name that will do for a folder. Gives null if the designer thinks better of it.
 * @param {string} title @param {string} usual @param {HTMLElement[]} more */
async function askName(title, usual, ...more) {
  const input = html("input", { required: true, maxlength: 60, value: usual });
  const asked = ask(title, [html("label", {}, "Its name", input), ...more], [MAKE, "Cancel"]);
  input.select();
  if ((await asked) !== MAKE) return null;
  const words = input.value.normalize().match(/[\p{Alphabetic}\p{N}]+/gu) ?? ["game"];
  if (!/^\p{Alphabetic}/u.test(words[0])) words.unshift("Game");
  return words.join("-");
}

/**
 * The project to play one of the gallery's games in, which is a new one only if no other will do.
 * @param {Game} game @param {import("./storage.js").Seating} seating
 */
export async function projectToPlay(game, seating) {
  const records = (await listProjects().catch(() => [])).filter(({ opening }) => opening[0] === game.id);
  const edited = records.find((record) => record.hasWork);
  if (edited) {
    const text = `Your changes are kept in “${edited.title}”, under Yours. Playing the original leaves them as they are.`;
    const choice = await ask(`You have changed ${game.name}`, [html("p", {}, text)], [MINE, ORIGINAL, "Cancel"]);
    if (choice === MINE) return Project.read(edited.id);
    if (choice !== ORIGINAL) return null;
  }
  const plain = records.find(({ hasWork, isRenamed, opening }) => !hasWork && !isRenamed && opening.length === 1);
  const project = (plain && (await Project.read(plain.id))) ?? Project.create({ title: game.name, opening: [game.id] });
  project.record.errands = { startsAfresh: true, seating };
  return project;
}

/** @param {Game} game */
export async function copyGame(game) {
  const name = await askName(`Copy ${game.name}`, `My ${game.name}`);
  return name ? (await newProject(name, ["--from", game.id])).project : null;
}

/** @param {Game[]} games Those that a pack can be for. @param {(name: string) => void} chooseSheet */
export async function startFromTemplate(games, chooseSheet) {
  const choices = Object.entries(TEMPLATES).map(([value, text], at) =>
    html("label", {}, html("input", { type: "radio", name: "template", value, checked: at === 0 }), text),
  );
  const options = games.map(({ id, name }) => html("option", { value: id }, name));
  const game = html(
    "select",
    { "aria-label": "The game to add to", change: () => choices.at(-1)?.click() },
    ...options,
  );
  const fieldset = html("fieldset", {}, html("legend", {}, "Start from"), ...choices, game);
  const name = await askName("A new game", "My game", fieldset);
  if (!name) return null;
  const template = fieldset.querySelector("input:checked")?.getAttribute("value");
  if (template === "sheet") {
    chooseSheet(name);
    return null;
  }
  if (template !== "pack") return (await newProject(name, template === "bare" ? ["--bare"] : [])).project;
  const { project } = await newProject(name, ["--pack", game.value]);
  project.record.opening = [game.value, `--with=cards/homebrew/${name}`];
  return project;
}
