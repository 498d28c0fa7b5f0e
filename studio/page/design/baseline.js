// The earlier version of the game that the Lab compares with, and what has changed since.

import { fill, html } from "../dom.js";
import { reason } from "../link.js";
import { carried, freeName } from "./carried.js";
import { field, list, offer } from "./jobs.js";
import { recall, remember } from "./remembered.js";

/** @typedef {import("../scene").CarriedFile} CarriedFile */
/** @typedef {{words: string, file: CarriedFile}} Mark */

/** What a table takes in one message, less the cost of carrying it. */
const MOST_BYTES = 20 << 20;

/** Each keeps its name, unless an earlier one has that. @param {File[]} files */
export function carriedSaves(files) {
  if (files.reduce((bytes, file) => bytes + file.size, 0) > MOST_BYTES) {
    throw new Error(`At most ${MOST_BYTES >> 20} MB of saves can be read at once. Choose fewer.`);
  }
  /** @type {Set<string>} */
  const taken = new Set();
  return Promise.all(
    files.map((file) => {
      const name = freeName(file.name, taken);
      taken.add(name);
      return carried(file, name);
    }),
  );
}

/** A button that asks for files. @param {string} id @param {string} words @param {boolean} multiple
 * @param {(files: File[]) => unknown} take */
export function fileButton(id, words, multiple, take) {
  const input = html("input", { id, type: "file", multiple, hidden: true });
  input.addEventListener("change", () => {
    const files = [...(input.files ?? [])];
    input.value = "";
    if (files.length > 0) take(files);
  });
  return html("span", {}, html("button", { type: "button", click: () => input.click() }, words), input);
}

const now = () => new Date().toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export class Baseline {
  #game = "";
  /** What the original is called, if there is one. */
  #original = "";
  /** @type {Map<string, Mark>} */
  #marks = new Map();
  #timesAsked = 0;
  #select = list("lab-since");
  #changes = html("div", { id: "lab-changes", role: "status", tabindex: 0, "aria-label": "What has changed" });

  /** @param {import("./drawer.js").Drawer} drawer */
  constructor(drawer) {
    this.drawer = drawer;
    this.#select.addEventListener("change", () => void this.#choose(this.#select.value));
    const mark = () => drawer.attempt(this.#markPresent());
    this.element = html(
      "div",
      { class: "stack" },
      html(
        "div",
        { class: "fields" },
        field("Compare with", this.#select),
        html("button", { id: "lab-mark", type: "button", click: mark }, "Mark this version"),
        fileButton("lab-earlier", "Use a save…", false, (files) => drawer.attempt(this.#takeSave(files))),
      ),
      this.#changes,
    );
  }

  /** @returns {import("../scene").LabVersion} */
  get version() {
    const mark = this.#marks.get(this.#select.value);
    if (mark) return { version: "saved", file: mark.file };
    return this.#select.value === "original" ? { version: "original" } : { version: "opened" };
  }

  /** @param {string} game @param {import("../scene").TaskChoices} choices */
  async read(game, { has_original: hasOriginal, is_a_copy: isACopy }) {
    this.#original = isACopy ? "The game as you copied it" : hasOriginal ? "The built-in original" : "";
    if (game === this.#game) this.#offer();
    else {
      this.#marks.clear();
      if (!hasOriginal) this.#marks.set("first", await this.#firstVersion(game));
      const mark = recall(`mark ${game}`);
      if (mark) this.#marks.set("mark", mark);
      this.#game = game;
      this.#offer();
      this.#select.value = recall(`since ${game}`) ?? "";
      if (this.#select.selectedIndex < 0) this.#select.selectedIndex = 0;
    }
    await this.#describe();
  }

  /** The earliest version that this browser has seen in the Lab. @param {string} game @returns {Promise<Mark>} */
  async #firstVersion(game) {
    const kept = recall(`first ${game}`);
    if (kept) return kept;
    const file = await this.drawer.ask({ panel: "lab", do: "snapshot", of: { version: "opened" } });
    const first = { words: `The game as you opened it before ${now()}`, file };
    remember(`first ${game}`, first);
    return first;
  }

  /** @returns {Promise<string[]>} */
  differences() {
    return this.drawer.ask({ panel: "lab", do: "differences", since: this.version });
  }

  /** The chosen version, as a save. @returns {Promise<CarriedFile>} */
  snapshot() {
    return this.drawer.ask({ panel: "lab", do: "snapshot", of: this.version });
  }

  #offer() {
    const choices = this.#original ? [["original", this.#original]] : [];
    for (const [key, { words }] of this.#marks) choices.push([key, words]);
    choices.push(["opened", "The game when you opened it this time"]);
    offer(this.#select, choices);
  }

  async #describe() {
    const asked = ++this.#timesAsked;
    const told = await this.differences().then(
      (lines) =>
        lines.length === 0
          ? html("p", { class: "soft" }, "Nothing has changed since then.")
          : html("ul", {}, ...lines.map((line) => html("li", {}, line.replace(" -> ", " → ")))),
      (error) => html("pre", { class: "bad" }, reason(error)),
    );
    if (asked === this.#timesAsked) fill(this.#changes, told);
  }

  /** @param {string} key @param {Mark} [mark] */
  async #choose(key, mark) {
    if (mark) this.#marks.set(key, mark);
    remember(`since ${this.#game}`, key);
    this.#offer();
    this.#select.value = key;
    await this.#describe();
  }

  async #markPresent() {
    const file = await this.drawer.ask({ panel: "lab", do: "snapshot", of: { version: "present" } });
    const mark = { words: `Your mark of ${now()}`, file };
    if (!remember(`mark ${this.#game}`, mark)) {
      this.drawer.say("This browser cannot keep the mark, so it lasts only while this page is open.");
    }
    await this.#choose("mark", mark);
  }

  /** @param {File[]} files */
  async #takeSave(files) {
    const [file] = await carriedSaves(files);
    await this.#choose("save", { words: `The rules in ${file.path}`, file });
  }
}
