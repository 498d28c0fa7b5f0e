// What the host is told of a save that is open: that its rules are not those of the files, and its notes.

import { Redrawing, box, fill, html, sentence } from "./dom.js";
import { reason } from "./link.js";

/** @typedef {import("./scene").Scene} Scene */

const EARLIER_RULES = "This is a saved game, played with earlier rules. ";
const NOTHING_LOST = "None of your work is lost. Go back to your present files to see it, or to change anything.";
const HIDDEN_NOTES = "Any notes by other players are hidden in this view.";

export class SavedGame {
  /** @type {Scene | null} */
  #scene = null;
  #showsNotes = false;
  /** Why the game could not go on under the files. */
  #refusal = "";
  #redrawing = new Redrawing();

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
  }

  /** @param {boolean} showsNotes */
  showNotes(showsNotes = true) {
    this.#showsNotes = showsNotes;
    if (this.#scene) this.show(this.#scene);
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { host } = scene;
    const hasSavedRules = host?.has_saved_rules === true;
    if (!hasSavedRules) this.#refusal = "";
    const notes = this.#showsNotes ? scene.notes : [];
    const mayHideNotes = this.#showsNotes && !scene.is_over && host?.look !== "all";
    this.#redrawing.ifChanged([hasSavedRules, this.#refusal, notes, mayHideNotes], () => {
      for (const id of ["table-saved", "drawer-saved"]) {
        const hasNotes = notes.length > 0 || mayHideNotes;
        fill(box(id), hasSavedRules && this.#drawRules(), hasNotes && this.#drawNotes(notes, mayHideNotes));
      }
    });
  }

  /** @param {string} command */
  async #run(command) {
    this.#refusal = await this.link.run(command).then(() => "", reason);
    if (this.#scene) this.show(this.#scene);
  }

  #drawRules() {
    const refusal = html(
      "p",
      { class: "bad" },
      `This game cannot go on under your files. ${sentence(this.#refusal)}\n`,
      html("button", { click: () => this.#run("restart") }, "Start a new game with them"),
    );
    return html(
      "section",
      { class: "rules", role: "status" },
      html("p", {}, html("b", {}, EARLIER_RULES), NOTHING_LOST),
      html("button", { class: "primary", click: () => this.#run("reload") }, "Use my present files"),
      this.#refusal !== "" && refusal,
    );
  }

  /** @param {Scene["notes"]} notes @param {boolean} mayHideNotes */
  #drawNotes(notes, mayHideNotes) {
    const lines = notes.map(({ by, text }) => html("p", {}, html("b", {}, `${by}'s note: `), text));
    const reveal = html("button", { click: () => this.#run("look all") }, "See everything");
    return html(
      "section",
      { class: "notes", "aria-label": "The save's notes" },
      html("div", {}, ...lines, mayHideNotes && html("p", {}, `${HIDDEN_NOTES} `, reveal)),
      html("button", { class: "quiet", "aria-label": "Put the notes away", click: () => this.showNotes(false) }, "×"),
    );
  }
}
