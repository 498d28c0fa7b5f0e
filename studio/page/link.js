// The connection to the table. It is made again whenever it drops.

const RETRY_MS = 700;

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<number, {resolve: (value: any) => void, reject: (error: Error) => void}>} */
  #waiting = new Map();
  #asked = 0;

  /** @param {(message: import("./scene").Update) => void} hear @param {(isUp: boolean) => void} report */
  open(hear, report) {
    const socket = new WebSocket(`ws://${location.host}${location.pathname}socket`);
    this.#socket = socket;
    socket.onopen = () => report(true);
    socket.onmessage = (event) => {
      const message = JSON.parse(event.data);
      if (!("ok" in message)) return hear(message);
      const asker = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if (message.ok) asker?.resolve(message.value);
      else asker?.reject(new Error(message.error));
    };
    socket.onclose = () => {
      for (const asker of this.#waiting.values()) asker.reject(new Error("the connection dropped"));
      this.#waiting.clear();
      report(false);
      setTimeout(() => this.open(hear, report), RETRY_MS);
    };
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
