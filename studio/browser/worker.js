// Runs in a Worker: starts the workbench's WebAssembly, and carries messages between it and the page.

/**
 * What `studio/worker/src/lib.rs` exports.
 * @typedef {object} Workbench
 * @property {WebAssembly.Memory} memory
 * @property {() => void} start
 * @property {(length: number) => number} make_room
 * @property {(pathLength: number) => void} put_file
 * @property {() => number} obey
 */

/** Progress is told no more often than this. */
const PROGRESS_MS = 100;

/** @type {Workbench} */
let workbench;
/** @type {import("./engine.js").Change[]} */
let changes = [];
let lastProgress = -Infinity;
let resting = 0;

/** @param {number} address @param {number} length */
const bytesAt = (address, length) => new Uint8Array(workbench.memory.buffer, address >>> 0, length >>> 0);
/** @param {number} address @param {number} length */
const textAt = (address, length) => new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytesAt(address, length));

/** @param {string} kind @param {string} text */
function post(kind, text) {
  if (kind === "progress") {
    if (performance.now() < lastProgress + PROGRESS_MS) return;
    lastProgress = performance.now();
  }
  postMessage({ kind, text, changes });
  changes = [];
}

/** @type {Record<string, (...numbers: number[]) => unknown>} */
const outside = {
  milliseconds: () => performance.now(),
  fill_at_random: (address, length) => crypto.getRandomValues(bytesAt(address, length)),
  post_text: (kind, kindLength, text, length) => post(textAt(kind, kindLength), textAt(text, length)),
  post_file: (path, pathLength, at, bytes, length) =>
    changes.push({ path: textAt(path, pathLength), at, bytes: bytes === 0 ? null : bytesAt(bytes, length).slice() }),
};

/** @param {Uint8Array} first @param {Uint8Array} second */
function writeInput(first, second = new Uint8Array()) {
  const length = first.length + second.length;
  const input = bytesAt(workbench.make_room(length), length);
  input.set(first);
  input.set(second, first.length);
}

/** @param {unknown} call */
function obey(call) {
  clearTimeout(resting);
  try {
    writeInput(new TextEncoder().encode(JSON.stringify(call)));
    const rest = workbench.obey();
    if (changes.length > 0) post("files", "");
    if (rest >= 0) resting = setTimeout(() => obey("work"), Math.ceil(rest));
  } catch (error) {
    changes = [];
    post("crashed", String(error));
  }
}

/** @param {WebAssembly.Module} module @param {Map<string, Uint8Array>} files */
function start(module, files) {
  // Some libraries could ask JavaScript for the time or for entropy, in ways that the workbench never uses them.
  /** @type {WebAssembly.Imports} */
  const imports = { outside };
  for (const wanted of WebAssembly.Module.imports(module)) {
    imports[wanted.module] ??= {};
    imports[wanted.module][wanted.name] ??= () => {
      throw new Error(`${wanted.name} is not provided`);
    };
  }
  workbench = /** @type {Workbench} */ (new WebAssembly.Instance(module, imports).exports);
  workbench.start();
  for (const [path, contents] of files) {
    const name = new TextEncoder().encode(path);
    writeInput(name, contents);
    workbench.put_file(name.length);
  }
}

onmessage = ({ data }) => {
  if (data.module) start(data.module, data.files);
  obey(data.call);
};
