// Gathers the files and folders that are dropped on the page or chosen, by their paths.

import { freeName } from "../page/design/carried.js";
import { html } from "../page/dom.js";

/** @typedef {Map<string, File>} Dropped */

const MOST_FILES = 10_000;
const MOST_BYTES = 256 << 20;
const TOO_MUCH = `That is more than ${MOST_FILES} files or ${MOST_BYTES >> 20} MB. Drop only the game's own folder.`;
const UNREADABLE =
  "This browser cannot read a folder that is dropped here. " +
  "Choose it with “Open a folder…”, in the gallery, or drop a zip of it.";

/** @param {FileSystemEntry} entry @param {string} path @param {Dropped} found */
async function gather(entry, path, found) {
  if (found.size > MOST_FILES) throw new Error(TOO_MUCH);
  if (entry.isFile) {
    const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
    found.set(path, await new Promise((resolve, reject) => fileEntry.file(resolve, reject)));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const inner of batch) if (!inner.name.startsWith(".")) await gather(inner, `${path}/${inner.name}`, found);
  }
}

/** @param {any} handle A file's or a folder's. @param {string} path @param {Dropped} found */
async function gatherByHandle(handle, path, found) {
  if (found.size > MOST_FILES) throw new Error(TOO_MUCH);
  if (handle.kind === "file") {
    found.set(path, await handle.getFile());
    return;
  }
  for await (const inner of handle.values()) {
    if (!inner.name.startsWith(".")) await gatherByHandle(inner, `${path}/${inner.name}`, found);
  }
}

/** Chromium's entries cannot be read by a page that was opened from a file, and other browsers have no handles.
 * @param {FileSystemEntry} entry @param {Promise<unknown> | undefined} handle @param {Dropped} found */
async function gatherFolder(entry, handle, found) {
  try {
    await gather(entry, entry.name, found).catch(async () => gatherByHandle(await handle, entry.name, found));
  } catch (cause) {
    throw new Error(found.size > MOST_FILES ? TOO_MUCH : UNREADABLE, { cause });
  }
}

/** @param {any} item A `DataTransferItem`. @returns {Promise<unknown> | undefined} */
const handleOf = (item) => item.getAsFileSystemHandle?.().catch(() => null);

/** @param {DataTransfer} transfer */
async function fromTransfer(transfer) {
  // A transfer is emptied as soon as anything is awaited.
  const items = [...transfer.items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return { entry, file: item.getAsFile(), handle: entry?.isDirectory ? handleOf(item) : undefined };
  });
  /** @type {Dropped} */
  const found = new Map();
  for (const { entry, file, handle } of items) {
    if (entry?.isDirectory) await gatherFolder(entry, handle, found);
    else if (file) found.set(freeName(file.name, found), file);
  }
  return found;
}

/** Takes every drop of files that nothing on the page has taken. @param {(files: Promise<Dropped>) => void} take */
export function listenForDrops(take) {
  const hint = html("p", { id: "drop-hint", hidden: true }, "Drop a spreadsheet, a pack, a zip, a folder or a save");
  document.body.append(hint);
  let fading = 0;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    hint.hidden = event.defaultPrevented;
    event.preventDefault();
    clearTimeout(fading);
    fading = setTimeout(() => (hint.hidden = true), 500);
  });
  addEventListener("drop", (event) => {
    hint.hidden = true;
    if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    take(fromTransfer(event.dataTransfer));
  });
}

/** @param {"files" | "folder"} sort @param {(files: Promise<Dropped>) => void} take */
export function choose(sort, take) {
  const input = html("input", { type: "file", multiple: true, webkitdirectory: sort === "folder" });
  input.addEventListener("change", () => {
    /** @type {Dropped} */
    const found = new Map();
    for (const file of input.files ?? []) {
      const path = file.webkitRelativePath || freeName(file.name, found);
      if (!path.includes("/.")) found.set(path, file);
    }
    take(Promise.resolve(found));
  });
  input.click();
}

/** Folders that hold saves, and no rules or cards, stand for those saves. @param {Dropped} dropped */
function withSavesLoose(dropped) {
  const paths = [...dropped.keys()];
  if (paths.some((path) => !path.includes("/") || /\.(toml|rhai|formations|zip|csv|tsv|xlsx|ods)$/i.test(path))) {
    return dropped;
  }
  /** @type {Dropped} */
  const saves = new Map();
  for (const [path, file] of dropped) if (/\.sandtable$/i.test(path)) saves.set(freeName(file.name, saves), file);
  return saves.size > 0 ? saves : dropped;
}

/**
 * Reads them as files under `.dropped/`, and lists the things that they make up. Loose rules files that came
 * together, with their pictures, are one folder.
 * @param {Dropped} given
 */
export async function readDropped(given) {
  const dropped = withSavesLoose(given);
  const size = [...dropped.values()].reduce((sum, file) => sum + file.size, 0);
  if (dropped.size > MOST_FILES || size > MOST_BYTES) throw new Error(TOO_MUCH);
  const paths = [...dropped.keys()];
  const loose = paths.filter((path) => !/\/|\.(zip|sandtable)$/i.test(path));
  const first = loose.find((path) => /^game\.toml$/i.test(path)) ?? loose.find((path) => /\.toml$/i.test(path));
  const isLibrary = paths.some((path) => path.startsWith("rules/"));
  let grouped = new Set(first && loose.length > 1 ? loose : []);
  if (isLibrary) grouped = new Set(paths);
  const group = first && !isLibrary ? first.replace(/\.toml$/i, "") : "game";

  /** @type {import("./storage.js").Files} */
  const files = new Map();
  const things = new Set();
  for (const [path, file] of dropped) {
    const place = grouped.has(path) ? `${group}/${path}` : path;
    files.set(`.dropped/${place}`, new Uint8Array(await file.arrayBuffer()));
    things.add(`.dropped/${place.split("/")[0]}`);
  }
  return { files, paths: /** @type {string[]} */ ([...things]) };
}
