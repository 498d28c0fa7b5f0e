// The connection to the table. It is made again whenever it drops, until the table says that the link has ended.

/** @typedef {"up" | "down" | "long down" | "ended"} Status */

const RETRY_MS = 700;
/** After so many tries in a row, the table has probably been stopped, and is tried less often. */
const PATIENT_TRIES = 40;
const SLOW_RETRY_MS = 5000;
/** A connection that does not answer a ping before the next is due is taken for dead. */
const PING_MS = 15_000;

/**
 * As much of a WebSocket as a link needs.
 * @typedef {Pick<WebSocket, "readyState" | "onopen" | "onmessage" | "onclose" | "close"> & {send: (text: string) => void}} Socket
 */

/**
 * The way to a table.
 * @typedef {object} Route
 * @property {() => Socket} connect
 * @property {() => Promise<boolean>} hasEnded Whether trying again would be of no use.
 * @property {number} workers Into how many tasks a batch of games is best split.
 * @property {boolean} [isOneScreen] Whether no other page can be at this table.
 */

export class Link {
  /** @type {Route | null} */
  route = null;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;
  #failures = 0;
  #isSilent = false;
  #pings = 0;

  /** @param {(message: import("./scene").Update) => void} hear @param {(status: Status) => void} report */
  constructor(hear, report) {
    this.hear = hear;
    this.report = report;
  }

  /** @param {Route} route */
  open(route) {
    this.route = route;
    const socket = route.connect();
    this.#socket = socket;
    socket.onopen = () => {
      this.#failures = 0;
      this.#isSilent = false;
      this.#pings = setInterval(() => this.#ping(), PING_MS);
      this.report("up");
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => void this.#drop();
  }

  /** @param {any} message */
  #receive(message) {
    this.#isSilent = false;
    if (!("ok" in message)) return this.hear(message);
    const asker = this.#waiting.get(message.id);
    this.#waiting.delete(message.id);
    if (message.ok) asker?.resolve(message.value);
    else asker?.reject(new Error(message.error));
  }

  #ping() {
    // The table answers in turn, so silence means nothing while it is at work on a question.
    if (this.#isSilent && this.#waiting.size === 0) return void this.#drop();
    this.#isSilent = true;
    this.#socket?.send(JSON.stringify({ ask: "ping" }));
  }

  async #drop() {
    clearInterval(this.#pings);
    if (this.#socket) {
      this.#socket.onclose = null;
      this.#socket.onmessage = null;
      this.#socket.close();
    }
    for (const asker of this.#waiting.values()) asker.reject(new Error("the connection dropped"));
    this.#waiting.clear();
    this.#failures++;
    const isPatient = this.#failures < PATIENT_TRIES;
    this.report(isPatient ? "down" : "long down");
    const { route } = this;
    if (!route || (this.#failures > 1 && (await route.hasEnded()))) return this.report("ended");
    setTimeout(() => this.open(route), isPatient ? RETRY_MS : SLOW_RETRY_MS);
  }

  /** @param {import("./scene").Ask} question @returns {Promise<any>} */
  ask(question) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) return reject(new Error("the table cannot be reached"));
      this.#waiting.set(++this.#asked, { resolve, reject });
      this.#socket.send(JSON.stringify({ id: this.#asked, ...question }));
    });
  }

  /** Runs a line of the command language. @param {string} line @returns {Promise<import("./scene").CommandReply>} */
  run(line) {
    return this.ask({ ask: "run", line });
  }
}

/** @param {unknown} error */
export const reason = (error) => (error instanceof Error ? error.message : String(error));
