// A table in a Worker, behind what looks to the page like a WebSocket. Each connection is a new Worker, which takes
// up the kept game, so that a crash is no more than a dropped line.

import { reason } from "../page/link.js";
import { runOrder } from "./alone.js";
import { crashMessage, startWorker } from "./engine.js";
import { KEPT } from "./project.js";

/** @typedef {import("./engine.js").Change} Change */

/** After so many crashes within so long, the game itself is taken to be the cause. */
const MOST_CRASHES = 3;
const CRASHES_WITHIN_MS = 20_000;

const MOST_WORKERS = 6;

/** @param {number} id @param {unknown} value */
const success = (id, value) => JSON.stringify({ id, ok: true, value });
/** @param {number} id @param {string} error */
const failure = (id, error) => JSON.stringify({ id, ok: false, error });

class WorkerSocket {
  /** @type {WebSocket["readyState"]} */
  readyState = WebSocket.CONNECTING;
  /** @type {((event: any) => void) | null} */
  onopen = null;
  /** @type {((event: any) => void) | null} */
  onmessage = null;
  /** @type {((event: any) => void) | null} */
  onclose = null;
  /** @type {Map<string, {progress: unknown, cancelling: AbortController}>} */
  #tasks = new Map();
  /** What the Worker posts is dealt with in order, each after its files have been kept. */
  #heard = Promise.resolve();
  #starting;
  /** @type {Worker | null} */
  #worker = null;

  /** @param {LocalTable} table */
  constructor(table) {
    this.table = table;
    this.#starting = startWorker(table.files, { open: table.opening }, (posted) => {
      this.#heard = this.#heard.then(() => this.#hear(posted));
    });
    this.#starting.then(
      (worker) => (this.#worker = worker),
      (error) => table.fail(`This browser cannot run Sandtable: ${reason(error)}`),
    );
  }

  /** @param {import("./engine.js").Posted} posted */
  async #hear({ kind, text, changes }) {
    if (this.readyState === WebSocket.CLOSED) return;
    if (changes.length > 0) await this.table.onChange(changes);
    if (kind === "table") {
      this.#deliver(text);
    } else if (kind === "done") {
      this.readyState = WebSocket.OPEN;
      this.onopen?.({});
    } else if (kind === "failed") {
      this.table.fail(text);
    } else if (kind === "crashed") {
      this.close();
      this.table.noteCrash(text);
      this.onclose?.({});
    }
  }

  /** @param {string} data */
  #deliver(data) {
    this.onmessage?.({ data });
  }

  /** @param {string} text */
  send(text) {
    const { ask, id, key, order } = JSON.parse(text);
    if (ask === "task") return void this.#runTask(id, key, order);
    if (ask === "cancel") this.#tasks.get(key)?.cancelling.abort();
    if (["progress", "cancel", "ping"].includes(ask)) {
      return this.#deliver(success(id, this.#tasks.get(key)?.progress ?? null));
    }
    // Nothing is sent until the Worker has opened the game. A promise would wait for the asker to finish drawing.
    this.#worker?.postMessage({ call: { ask: text } });
  }

  /** @param {number} id @param {string} key @param {import("../page/scene").TaskOrder} order */
  async #runTask(id, key, order) {
    const task = { progress: /** @type {unknown} */ (null), cancelling: new AbortController() };
    this.#tasks.set(key, task);
    const onProgress = (/** @type {unknown} */ progress) => (task.progress = progress);
    const files = new Map([...this.table.files].filter(([path]) => !path.startsWith(KEPT)));
    try {
      this.#deliver(success(id, await runOrder(order, files, { onProgress, signal: task.cancelling.signal })));
    } catch (error) {
      this.#deliver(failure(id, reason(error)));
    }
    this.#tasks.delete(key);
  }

  close() {
    this.readyState = WebSocket.CLOSED;
    for (const task of this.#tasks.values()) task.cancelling.abort();
    this.#starting.then((worker) => worker.terminate()).catch(() => null);
  }
}

export class LocalTable {
  isOneScreen = true;
  workers = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
  /** @type {WorkerSocket | null} */
  #socket = null;
  /** The times of recent crashes. @type {number[]} */
  #crashes = [];
  #isStopped = false;

  /**
   * @param {object} project
   * @param {Map<string, Uint8Array>} project.files `onChange` keeps them up to date.
   * @param {string[]} project.opening What would follow `serve` on a command line.
   * @param {(changes: Change[]) => Promise<void>} project.onChange The page hears of nothing until this is done.
   * @param {(text: string) => void} project.onFailure The game cannot be opened, or cannot go on.
   */
  constructor({ files, opening, onChange, onFailure }) {
    this.files = files;
    this.opening = opening;
    this.onChange = onChange;
    this.onFailure = onFailure;
  }

  connect() {
    this.#socket = new WorkerSocket(this);
    if (this.#isStopped) this.#socket.close();
    return this.#socket;
  }

  hasEnded() {
    return Promise.resolve(this.#isStopped);
  }

  stop() {
    this.#isStopped = true;
    this.#socket?.close();
  }

  /** @param {string} text */
  fail(text) {
    this.stop();
    this.onFailure(text);
  }

  /** @param {string} cause */
  noteCrash(cause) {
    const now = performance.now();
    this.#crashes = [...this.#crashes.filter((time) => now - time < CRASHES_WITHIN_MS), now];
    if (this.#crashes.length >= MOST_CRASHES) this.fail(crashMessage(cause));
  }
}
