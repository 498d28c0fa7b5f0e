// A drop that takes the place of the designer's files: asks first, and is then an edit that can be undone.

import { carried } from "../page/design/carried.js";
import { ask, passage } from "./dialogs.js";
import { exportZip } from "./exporting.js";
import { KEPT } from "./project.js";

/** @typedef {import("./project.js").Project} Project */
/** @typedef {import("./storage.js").Change} Change */

// The folder, its files' form and the limit are those of workbench/src/session/kept_edits.rs, which reads them.
const EDITS = `${KEPT}edits/`;
const LIST = `${EDITS}list`;
const MOST_BYTES = 12 << 20;
/** An edit that has the same extras before and after leaves the game's own as they are. */
const NO_EXTRAS = { packs: [], options: [], lineups: [], players: null, changes: [], encoding: null };

const REPLACE = "Replace";
const DOWNLOAD = "Download mine first";
const UNDOABLE = "“Undo edit”, under “Design”, brings your version back.";
const FINAL = "This is too large to undo: your version is lost for good, and earlier edits can no longer be undone.";

/** @param {string} path @param {unknown} value @returns {Change} */
const jsonFile = (path, value) => ({ path, bytes: new TextEncoder().encode(JSON.stringify(value)) });

/** @param {Change} change */
async function keptFile({ path, bytes }) {
  return bytes ? carried(new Blob([bytes.slice()]), path) : { path, base64: null };
}

/** The files that make this the project's latest edit.
 * @param {Project} project @param {string} title @param {Change[]} before @param {Change[]} after */
async function keptEdit({ files, record }, title, before, after) {
  const edit = {
    title,
    before: await Promise.all(before.map(keptFile)),
    after: await Promise.all(after.map(keptFile)),
    extras_before: NO_EXTRAS,
    extras_after: NO_EXTRAS,
  };
  const [game] = record.opening;
  const stored = files.get(LIST);
  const list = stored && JSON.parse(new TextDecoder().decode(stored));
  const numbers = [...files.keys()].filter((path) => path.startsWith(EDITS) && path !== LIST);
  const number = 1 + Math.max(0, ...numbers.map((path) => Number(path.slice(EDITS.length))));
  const done = [number, ...(list?.game === game ? list.done : [])];
  return [jsonFile(`${EDITS}${number}`, edit), jsonFile(LIST, { game, done, undone: [] })];
}

/** @param {Project} project @param {Change[]} replaced @param {string} outcome */
async function mayReplace(project, replaced, outcome) {
  const paths = replaced.map(({ path }) => path).join("\n");
  const contents = [
    "What you dropped differs from this project's own version of:",
    paths,
    `If you replace it, any changes that you made to it here are lost. ${outcome}`,
  ].map(passage);
  for (;;) {
    const choice = await ask("Replace your files?", contents, [REPLACE, DOWNLOAD, "Cancel"]);
    if (choice !== DOWNLOAD) return choice === REPLACE;
    await exportZip(project);
  }
}

/**
 * What to write for a drop on a project, and what to say of it. Null if the designer cancels.
 * @param {Project} project @param {string} names Of what was dropped.
 * @param {{changes: Change[], packs: string[]}} drop The packs are those that the game does not yet have.
 */
export async function settleDrop(project, names, { changes, packs }) {
  const { files } = project;
  const differing = changes.filter(({ path, bytes }) => {
    const old = files.get(path);
    return old?.length !== bytes?.length || old?.some((byte, at) => byte !== bytes?.[at]);
  });
  const replaced = differing.filter(({ path }) => files.has(path));
  if (replaced.length === 0) return { changes, message: `Added ${names} to this project.` };

  // A new pack stays in the game after an undo, so its files must too.
  const after = packs.length > 0 ? replaced : differing;
  const before = after.map(({ path }) => ({ path, bytes: files.get(path) ?? null }));
  const fits = [...before, ...after].reduce((sum, { bytes }) => sum + (bytes?.length ?? 0), 0) <= MOST_BYTES;
  if (!(await mayReplace(project, replaced, fits ? UNDOABLE : FINAL))) return null;
  const message = `Added ${names} in the place of your version.`;
  if (!fits) return { changes: [...changes, { path: LIST, bytes: null }], message };
  const kept = await keptEdit(project, `Replace with ${names}`, before, after);
  return { changes: [...changes, ...kept], message: `${message} ${UNDOABLE}` };
}
