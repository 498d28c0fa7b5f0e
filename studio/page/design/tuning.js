// The Lab's search for the smallest change to a figure that makes a side even.

import { html } from "../dom.js";
import { withBotNames, withNames } from "./advice.js";
import { field, list, offer } from "./jobs.js";

/** @typedef {import("../scene").CardGrid} CardGrid */
/** What is varied. @typedef {{card: string, key: string, title: string}} Figure */
/** What `tune` gives.
 * @typedef {{finding: string, verdict: string, changes: string[], warnings: {text: string}[]}} Tuned */

/** How far the range reaches, at first, on each side of the present value. */
const REACH = 3;

export class TuningForm {
  /** @type {CardGrid | null} */
  #grid = null;
  /** The figure that the range was last fitted to, with its value then. */
  #fitted = "";
  #card = list("tune-card");
  #stat = list("tune-stat");
  #from = html("input", { id: "tune-from", type: "number", required: true });
  #to = html("input", { id: "tune-to", type: "number", required: true });
  #games = html("input", { id: "tune-games", type: "number", min: 1, max: 100_000, value: 500, required: true });
  #noFigures = html("p", { class: "soft", hidden: true }, "No card has a number to change.");
  side = list("tune-side");

  /** @param {import("./drawer.js").Drawer} drawer @param {() => unknown} start */
  constructor(drawer, start) {
    this.drawer = drawer;
    this.start = html("button", { id: "tune-start", click: start }, "Find it");
    const fields = [
      field("Side", this.side),
      field("Card", this.#card),
      field("Figure", this.#stat),
      field("From", this.#from),
      field("To", this.#to),
      field("Games to confirm it", this.#games),
    ];
    this.element = html(
      "details",
      { id: "lab-tune" },
      html("summary", {}, "Find the smallest change that makes a side even"),
      html("div", { class: "fields" }, ...fields, this.start),
      this.#noFigures,
    );
    this.element.addEventListener("toggle", () => void drawer.attempt(this.read()));
    this.#card.addEventListener("change", () => this.#offerStats());
    this.#stat.addEventListener("change", () => this.#fitRange());
  }

  async read() {
    if (!this.element.open) return;
    /** @type {CardGrid} */
    const grid = await this.drawer.ask({ panel: "cards", do: "read" });
    this.#grid = grid;
    const names = grid.columns.findIndex(({ key }) => key === "name");
    const rows = grid.rows.filter((row) => this.#figuresOf(row).length > 0);
    offer(
      this.#card,
      rows.map(({ id, cells }) => [id, cells[names] || id]),
    );
    this.start.disabled = rows.length === 0;
    this.#noFigures.hidden = rows.length > 0;
    this.#offerStats();
  }

  /** The stats in which a card has a whole number. @param {import("../scene").GridRow | undefined} row */
  #figuresOf(row) {
    const stats = (this.#grid?.columns ?? []).map((column, at) => ({ ...column, cell: row?.cells[at] ?? "" }));
    return stats.filter((stat) => stat.is_stat && stat.is_number && /^-?\d+$/.test(stat.cell));
  }

  get #figures() {
    return this.#figuresOf(this.#grid?.rows.find(({ id }) => id === this.#card.value));
  }

  #offerStats() {
    offer(
      this.#stat,
      this.#figures.map(({ key, title, cell }) => [key, `${title} (now ${cell})`]),
    );
    this.#fitRange();
  }

  #fitRange() {
    const cell = this.#figures.find(({ key }) => key === this.#stat.value)?.cell;
    const figure = `${this.#card.value}.${this.#stat.value}=${cell}`;
    if (cell === undefined || figure === this.#fitted) return;
    this.#fitted = figure;
    const now = Number(cell);
    // Many figures make no sense below 1.
    this.#from.valueAsNumber = Math.max(now - REACH, now < 0 ? -Infinity : Math.min(now, 1));
    this.#to.valueAsNumber = now + REACH;
  }

  /** The figure and the flags of `tune` that the form asks for, or null if it is not filled in. */
  order() {
    const stat = this.#figures.find(({ key }) => key === this.#stat.value);
    if (!stat || ![this.#from, this.#to, this.#games].every((input) => input.reportValidity())) return null;
    const ends = [this.#from.valueAsNumber, this.#to.valueAsNumber];
    const card = this.#card.value;
    return {
      figure: { card, key: stat.key, title: `${this.#card.selectedOptions[0].textContent}'s ${stat.title}` },
      flags: [
        `--vary=${card}.${stat.key}=${Math.min(...ends)}..${Math.max(...ends)}`,
        `--games=${this.#games.valueAsNumber}`,
      ],
    };
  }

  /**
   * The answer, with a button that makes the change if one was confirmed.
   * @param {Tuned} tuned @param {Figure} figure @param {import("../scene").Scene} scene As it was when the games began.
   */
  answer({ finding, verdict, changes, warnings }, figure, scene) {
    const spoken = (/** @type {string} */ text) => withNames(withBotNames(text), scene.players);
    const paragraph = html("p", { class: "verdict", role: "alert" }, spoken(verdict));
    if (finding === "even") {
      const typed = changes[0].slice(changes[0].lastIndexOf("=") + 1);
      const button = html("button", { id: "tune-apply", class: "remedy" }, `Set ${figure.title} to ${typed}`);
      const apply = async () => {
        if (this.drawer.scene?.game !== scene.game) throw new Error("Another game is open now, so nothing is changed.");
        await this.drawer.ask({ panel: "cards", do: "set", card: figure.card, key: figure.key, typed });
        button.replaceWith(` You set ${figure.title} to ${typed} from this answer.`);
      };
      button.addEventListener("click", () => void this.drawer.attempt(apply()));
      paragraph.append(button);
    }
    return [paragraph, ...warnings.map(({ text }) => html("p", { class: "caution" }, spoken(text)))];
  }
}
