// Work that has a Worker to itself, which ends with it.

import { crashMessage, startWorker } from "./engine.js";

/** @typedef {Map<string, Uint8Array>} Files */
/** @typedef {{onProgress?: (progress: import("../page/scene").TaskProgress) => void, signal?: AbortSignal}} Oversight */

/** The Worker stopped, and gave no answer. */
export class Crash extends Error {}

/** A sheet was refused for want of a column of names. */
export class Nameless extends Error {}

/** The workbench finds what is dropped in a folder that the designer never sees. @param {string} text */
export const withoutDropFolder = (text) => text.replaceAll(".dropped/", "");

/**
 * @param {unknown} call @param {Files} files @param {Oversight} oversight
 * @returns {Promise<{value: any, changes: import("./engine.js").Change[]}>}
 */
async function callAlone(call, files, { onProgress, signal } = {}) {
  const { promise, resolve, reject } = Promise.withResolvers();
  /** @type {import("./engine.js").Change[]} */
  const changes = [];
  let isNameless = false;
  signal?.addEventListener("abort", () => reject(new Error("cancelled")));
  const worker = await startWorker(files, call, ({ kind, text, changes: more }) => {
    changes.push(...more);
    if (kind === "done") resolve({ value: JSON.parse(text), changes });
    else if (kind === "nameless") isNameless = true;
    else if (kind === "failed") reject(new (isNameless ? Nameless : Error)(withoutDropFolder(text)));
    else if (kind === "crashed") reject(new Crash(crashMessage(text)));
    else if (kind === "progress") onProgress?.(JSON.parse(text));
  });
  return promise.finally(() => worker.terminate());
}

/** @param {unknown} ask @param {Files} files */
export const askProject = (ask, files) => callAlone({ project: ask }, files);

/**
 * @param {import("../page/scene").TaskOrder} order @param {Files} files @param {Oversight} [oversight]
 * @returns {Promise<import("../page/scene").TaskResult>}
 */
export async function runOrder(order, files, oversight) {
  return (await callAlone({ task: order }, files, oversight)).value;
}

/** @param {string[]} words @param {Files} files */
export const runTaskAlone = (words, files) => runOrder({ words, files: [] }, files);

/** Fails unless a game opens. Nothing is kept of it. @param {string[]} opening @param {Files} files */
export const tryOpening = (opening, files) => callAlone({ open: opening }, files);
