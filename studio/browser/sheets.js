// Asks what a dropped sheet does not say of itself: how its letters are stored, and which column has the names.

import { filesFrom } from "../page/design/carried.js";
import { fileName } from "../page/design/jobs.js";
import { html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { Nameless, runTaskAlone, withoutDropFolder } from "./alone.js";
import { ask, passage } from "./dialogs.js";
import { newProject } from "./starting.js";

/** @typedef {import("./storage.js").Files} Files */

const READ = "Read it";
const SAMPLE_LINES = 6;
const SAMPLE_WIDTH = 160;
const ENCODINGS = {
  "windows-1252": "Western European (Windows)",
  macintosh: "Western European (Mac)",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  shift_jis: "Japanese",
  gbk: "Chinese (simplified)",
  big5: "Chinese (traditional)",
  "euc-kr": "Korean",
};

/** Whether some bytes are text, but not Unicode. UTF-16 has zeros, as has whatever is not text. @param {Uint8Array} bytes */
function isOldText(bytes) {
  const isMarked = ["255,254", "254,255", "239,187"].includes(bytes.subarray(0, 2).join());
  if (isMarked || bytes.includes(0)) return false;
  try {
    new TextDecoder("utf-8", { fatal: true }).decode(bytes);
    return false;
  } catch {
    return true;
  }
}

/** Gives the sheet's text as the designer has seen it to be right, or null. @param {string} path @param {Uint8Array} bytes */
async function askEncoding(path, bytes) {
  const chooser = html(
    "select",
    {},
    ...Object.entries(ENCODINGS).map(([value, text]) => html("option", { value }, text)),
  );
  const sample = html("pre", { tabindex: 0, "aria-live": "polite" });
  const text = () => new TextDecoder(chooser.value).decode(bytes);
  const show = () => {
    const lines = text()
      .split(/[\r\n]+/)
      .filter((line) => /\P{ASCII}/u.test(line));
    sample.textContent = lines
      .slice(0, SAMPLE_LINES)
      .map((line) => line.slice(0, SAMPLE_WIDTH))
      .join("\n");
  };
  chooser.addEventListener("change", show);
  show();
  const why = html(
    "p",
    {},
    `${fileName(path)} does not say how its letters are stored. Choose what makes these rows right.`,
  );
  const contents = [why, html("label", {}, "Its letters are ", chooser), sample];
  return (await ask("Do these letters look right?", contents, [READ, "Cancel"])) === READ ? text() : null;
}

/**
 * Turns each of some dropped things that is a sheet in an old encoding into UTF-8. False if the designer cancels.
 * @param {Files} files @param {string[]} paths
 */
export async function settleEncodings(files, paths) {
  for (const path of paths.filter((path) => /\.[ct]sv$/i.test(path))) {
    const bytes = files.get(path);
    if (!bytes || !isOldText(bytes)) continue;
    const text = await askEncoding(path, bytes);
    if (text === null) return false;
    // The mark wins over any encoding that the game names for a sheet which this replaces.
    files.set(path, new TextEncoder().encode(`\ufeff${text}`));
  }
  return true;
}

/**
 * Asks for the heading over the cards' names until `use` succeeds with the flag that says so. Null if the designer cancels.
 * @template T @param {string} path @param {string[]} headings Those that it is known to have.
 * @param {(flag: string) => Promise<T>} use
 */
async function withNames(path, headings, use) {
  const input = html("input", { required: true, list: "sheet-headings", value: headings[0] });
  const list = html("datalist", { id: "sheet-headings" }, ...headings.map((value) => html("option", { value })));
  const known = headings.length > 0 ? ` Its headings are: ${headings.join(", ")}.` : "";
  let why = `${fileName(path)} has no column called Name.${known}`;
  for (;;) {
    const contents = [passage(why), html("label", {}, "The heading over the cards' names", input), list];
    if ((await ask("Which column has the names?", contents, [READ, "Cancel"])) !== READ) return null;
    try {
      return await use(`--column=${input.value}=name`);
    } catch (error) {
      why = reason(error);
    }
  }
}

/** @param {string} name @param {string} path @param {Files} files */
export async function projectFromSheet(name, path, files) {
  const make = (/** @type {string[]} */ ...flags) => newProject(name, ["--sheet", path, ...flags], files);
  try {
    return await make();
  } catch (error) {
    if (!(error instanceof Nameless)) throw error;
    return withNames(path, [], make);
  }
}

/** Those that a new game would find in a sheet. @param {string} path @param {Files} files @returns {Promise<string[]>} */
async function headingsOf(path, files) {
  const made = await runTaskAlone(["new", "a-survey", "--sheet", path], files).catch(() => null);
  return made?.value.columns.map((/** @type {{heading: string}} */ it) => it.heading) ?? [];
}

/**
 * Makes a card file of a sheet that has no column of names, since a pack has nowhere to say which that is.
 * @param {string[]} opening The game's. @param {string} path @param {Files} files
 */
export async function importSheet([game, ...extras], path, files) {
  const stem = fileName(path)
    .replace(/\.\w+$/, "")
    .match(/[\p{Alphabetic}\p{N}]+/gu) ?? ["sheet"];
  const pack = `${stem.join("-")}.toml`;
  const asWritten = extras.filter((word) => !word.startsWith("--change="));
  return withNames(path, await headingsOf(path, files), async (flag) => {
    const result = await runTaskAlone(["import", game, path, "--output", pack, flag, ...asWritten], files);
    const changes = [...filesFrom(result.files)].map(([path, bytes]) => ({ path, bytes }));
    const packs = extras.includes(`--with=${pack}`) ? [] : [pack];
    return { changes, packs, report: withoutDropFolder([`Its cards are now in ${pack}.`, ...result.notes].join("\n")) };
  });
}
