// Starts Workers that run the workbench, from the WebAssembly and the script that the file carries.

import { box } from "../page/dom.js";
import { bytesOf } from "../page/design/carried.js";

/** @typedef {import("./storage.js").Change} Change */

/**
 * What a Worker posts, with the files that have changed before it.
 * @typedef {object} Posted
 * @property {"table" | "done" | "failed" | "nameless" | "crashed" | "progress" | "note" | "files"} kind
 * @property {string} text
 * @property {Change[]} changes
 */

async function compile() {
  const packed = new Blob([bytesOf({ base64: box("workbench").textContent })]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

const compiled = compile();
const script = URL.createObjectURL(new Blob([box("worker").textContent], { type: "text/javascript" }));

/**
 * @param {Map<string, Uint8Array>} files
 * @param {unknown} call The first thing for it to do: a `Call` of `studio/worker/src/worker.rs`.
 * @param {(posted: Posted) => void} hear
 */
export async function startWorker(files, call, hear) {
  const module = await compiled;
  const worker = new Worker(script);
  worker.onmessage = (event) => hear(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    hear({ kind: "crashed", text: event.message ?? "it could not be started", changes: [] });
  };
  worker.postMessage({ module, files, call });
  return worker;
}

/** @param {string} cause */
export const crashMessage = (cause) =>
  `Sandtable had to stop this, perhaps because a script, sheet or picture is damaged or too much for a browser (${cause})`;
