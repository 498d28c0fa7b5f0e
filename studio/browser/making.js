// Makes a project of whatever was dropped, or adds that to the open one.

import { listed } from "../page/dom.js";
import { Nameless, askProject, runTaskAlone, withoutDropFolder } from "./alone.js";
import { tell } from "./dialogs.js";
import { readDropped } from "./dropping.js";
import { KEPT_GAME, Project, applyChanges, isWork } from "./project.js";
import { settleDrop } from "./replacing.js";
import { importSheet, projectFromSheet, settleEncodings } from "./sheets.js";
import { listProjects } from "./storage.js";

/** @typedef {import("./storage.js").Files} Files */
/** @typedef {import("./storage.js").Change} Change */

/** A save belongs with the newest project that has its game's files. @param {string} game @param {string} text */
async function projectForSave(game, text) {
  const records = await listProjects().catch(() => []);
  const home = records.find((record) => record.hasWork && record.opening[0] === game);
  const project = home && (await Project.read(home.id));
  if (project) {
    project.record.errands = { save: text };
    return project;
  }
  const files = new Map([[KEPT_GAME, new TextEncoder().encode(text)]]);
  return Project.create(
    { title: game, opening: [game], errands: { message: "The save is open.", showsNotes: true } },
    files,
  );
}

/**
 * @param {Project} project @param {string} names @param {{changes: Change[], packs: string[]}} drop
 * @param {string[]} remarks @returns {Promise<Intake>}
 */
async function additionTo(project, names, drop, remarks) {
  const settled = await settleDrop(project, names, drop);
  if (!settled) return {};
  const errands = { packs: drop.packs, message: [settled.message, ...remarks].join(" "), tellsWarnings: true };
  return { addition: { changes: settled.changes, errands } };
}

/**
 * @typedef {object} Intake What is to be done about a drop. With nothing in it, nothing is.
 * @property {Project} [project] Another project, to open.
 * @property {string} [save] A save of the open game.
 * @property {{changes: Change[], errands: import("./storage.js").Errands}} [addition] To the open project.
 */

/**
 * @param {import("./dropping.js").Dropped} dropped @param {Project | null} open
 * @param {string} [name] What to call a game that is made from a sheet.
 * @returns {Promise<Intake>}
 */
export async function takeIn(dropped, open, name) {
  const { files, paths } = await readDropped(dropped);
  const names = listed([...new Set([...dropped.keys()].map((path) => path.split("/")[0]))]);
  const all = () => new Map([...(open?.work ?? []), ...files]);
  if (!(await settleEncodings(files, paths))) return {};
  let answer;
  try {
    answer = await askProject({ do: "take_in", paths, into: open?.record.opening ?? null }, all());
  } catch (error) {
    const isOneSheet = paths.length === 1 && /\.(csv|tsv|xlsx|ods)$/i.test(paths[0]);
    if (!open || !isOneSheet || !(error instanceof Nameless)) throw error;
    const made = await importSheet(open.record.opening, paths[0], all());
    return made ? additionTo(open, names, made, [made.report]) : {};
  }
  const { value } = answer;
  const changes = answer.changes.filter(({ path }) => isWork(path));
  switch (value.made) {
    case "apart":
      return takeIn(dropped, null);
    case "saves":
      void tell("The playtesters' games", withoutDropFolder((await runTaskAlone(["results", ...paths], all())).text));
      return {};
    case "save":
      if (value.game === open?.record.opening[0]) return { save: value.text };
      return { project: await projectForSave(value.game, value.text) };
    case "sheet": {
      const made = await projectFromSheet(name ?? value.name, paths[0], files);
      if (!made) return {};
      const { project, report } = made;
      const advice = "To add the cards to a game instead, open that game and drop the sheet there.";
      const start =
        "It has cards to edit and print, but no rules yet, so nothing can be played. " +
        "To start on the rules, open game.toml and take the # off the lines at its end.";
      const text = `${start}\n\n${report}\n\n${advice}`;
      void tell(`A new game was made from ${names}`, text);
      return { project };
    }
    case "addition":
      return open ? additionTo(open, names, { changes, packs: value.packs }, value.remarks ?? []) : {};
    default: {
      const errands = {
        message: `Made a new project from ${names}. Edits are kept here, and do not change the original.`,
      };
      const facts = { title: value.opening[0], opening: value.opening, errands };
      return { project: Project.create(facts, applyChanges(new Map(), changes)) };
    }
  }
}
