// A project in this tab, which is written to the browser's store after each change.

import { readProject, writeProject } from "./storage.js";

/** @typedef {import("./storage.js").Files} Files */
/** @typedef {import("./storage.js").Change} Change */
/** @typedef {import("./storage.js").ProjectRecord} ProjectRecord */

/** The folder of the games and the edits that can be gone back to. */
export const KEPT = ".kept/";
export const KEPT_GAME = `${KEPT}game`;

/** Whether a file is the designer's, and not part of the game in play. @param {string} path */
export const isWork = (path) => !path.startsWith(".");

export const newId = () => [...crypto.getRandomValues(new Uint32Array(3))].map((it) => it.toString(36)).join("");

/** A file with more at its end. Its buffer has room to spare, so that it is seldom copied.
 * @param {Uint8Array} file @param {Uint8Array} more */
function extended(file, more) {
  const length = file.length + more.length;
  const hasRoom = file.byteOffset + length <= file.buffer.byteLength;
  const longer = hasRoom
    ? new Uint8Array(file.buffer, file.byteOffset, length)
    : new Uint8Array(new ArrayBuffer(2 * length), 0, length);
  if (!hasRoom) longer.set(file);
  longer.set(more, file.length);
  return longer;
}

/** @param {Files} files @param {Change[]} changes */
export function applyChanges(files, changes) {
  for (const { path, bytes, at } of changes) {
    const old = files.get(path);
    if (bytes) files.set(path, at && old ? extended(old, bytes) : bytes);
    else files.delete(path);
  }
  return files;
}

/** It tells of each attempt to keep it with "kept", of the designer's edits with "edited", and with "parted" of
 * becoming a copy. */
export class Project extends EventTarget {
  /** Why the last write failed, if it did. @type {"full" | "unavailable" | null} */
  failure = null;
  /** How many edits it has had in this tab. */
  edits = 0;
  /** The files that the store does not have as they now are, each with how many of its bytes it does have.
   * @type {Map<string, number>} */
  #unwritten = new Map();
  #writes = Promise.resolve();
  #writesWaiting = 0;

  /** @param {ProjectRecord} record @param {Files} files */
  constructor(record, files) {
    super();
    this.record = record;
    this.files = files;
  }

  /** @param {Partial<ProjectRecord> & {title: string, opening: string[]}} facts @param {Files} files */
  static create(facts, files = new Map()) {
    const flags = { hasWork: false, isUnexported: false, isCopy: false, isShared: false };
    return new Project(
      { id: newId(), revision: 0, changedAt: 0, errands: {}, folder: null, ...flags, ...facts },
      files,
    );
  }

  /** @param {string} id */
  static async read(id) {
    const stored = await readProject(id);
    return stored && new Project(stored.record, stored.files);
  }

  /** @returns {Files} */
  get work() {
    return new Map([...this.files].filter(([path]) => isWork(path)));
  }

  get isKept() {
    return this.failure === null && this.#writesWaiting === 0;
  }

  /** It never fails: `failure` says if the changes are not in the store. @param {Change[]} changes */
  change(changes) {
    applyChanges(this.files, changes);
    this.#noteUnwritten(changes);
    if (changes.some(({ path }) => isWork(path))) {
      this.edits++;
      this.record.isUnexported = true;
      this.dispatchEvent(new Event("edited"));
    }
    return this.keep();
  }

  /** @param {Change[]} changes */
  #noteUnwritten(changes) {
    for (const { path, at = 0 } of changes) this.#unwritten.set(path, Math.min(at, this.#unwritten.get(path) ?? at));
  }

  /** @param {number} edits How many it had when the export began. */
  markExported(edits) {
    if (edits === this.edits) this.record.isUnexported = false;
    return this.keep();
  }

  keep() {
    this.#writesWaiting++;
    this.#writes = this.#writes.then(async () => {
      try {
        if (!(await this.#write())) await this.#part();
        this.failure = null;
      } catch (error) {
        this.failure = error instanceof Error && error.name === "QuotaExceededError" ? "full" : "unavailable";
      }
      this.#writesWaiting--;
      this.dispatchEvent(new Event("kept"));
    });
    return this.#writes;
  }

  async #write() {
    const { record, files } = this;
    if (record.revision === 0) for (const path of files.keys()) this.#unwritten.set(path, 0);
    const changes = [...this.#unwritten].map(([path, at]) => ({
      path,
      at,
      bytes: files.get(path)?.subarray(at) ?? null,
    }));
    this.#unwritten.clear();
    record.changedAt = Date.now();
    record.hasWork = [...files.keys()].some(isWork);
    try {
      const isWritten = await writeProject({ ...record, revision: record.revision + 1 }, changes);
      if (isWritten) record.revision++;
      return isWritten;
    } catch (error) {
      this.#noteUnwritten(changes);
      throw error;
    }
  }

  /** Another tab has changed or deleted the project, so this tab's goes on under a new id. */
  async #part() {
    Object.assign(this.record, { id: newId(), revision: 0, isCopy: true, folder: null });
    this.dispatchEvent(new Event("parted"));
    await this.#write();
  }
}
