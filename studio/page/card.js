// The card under the pointer, with why each stat is what it is.

import { box, fill, html, paint } from "./dom.js";

/** @typedef {import("./scene").Card} Card */

/** @param {import("./scene").Stat} stat */
function row({ name, value, is_pattern, steps }) {
  const working = steps.map(({ change, source, rules, counts }) =>
    html(
      "li",
      { class: !counts && "void", title: source },
      steps.length > 1 && html("b", {}, `${change} `),
      source.replace(/ `.*`/, ""),
      rules.length > 0 && html("small", {}, ` ${rules.join(", ")}`),
    ),
  );
  const shown = is_pattern
    ? html("pre", {}, value.replaceAll("/", "\n").replaceAll("x", "■").replaceAll("@", "▲").replaceAll(".", "·"))
    : value;
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, name),
    html("td", { class: "figure" }, shown),
    html("td", {}, html("ul", {}, ...working)),
  );
}

export class CardPanel {
  #word = "";
  #isAsking = false;
  #isStale = false;
  /** @type {import("./scene").Scene | null} */
  #scene = null;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.#draw(null);
  }

  /** @param {Card | null} card */
  #draw(card) {
    if (!card || !this.#scene)
      return void fill(box("card"), html("p", { class: "soft" }, "Point at a token or a card to read it."));
    fill(
      box("card"),
      html("h2", paint(this.#scene, card.owner), card.name, html("small", {}, card.sorts)),
      card.text !== "" && html("p", {}, card.text),
      html("table", {}, ...card.stats.map(row)),
      ...card.traits.map(({ name, text }) => html("p", {}, html("b", {}, `${name}. `), text)),
      ...card.notes.map((note) => html("p", { class: "note" }, `✦ ${note}`)),
    );
  }

  /** Shows a token or card by any of its names. Only one question is out at a time. @param {string} word */
  async show(word) {
    this.#word = word;
    this.#isStale = true;
    while (this.#isStale && !this.#isAsking && this.#word) {
      this.#isAsking = true;
      this.#isStale = false;
      this.#draw(await this.link.ask({ ask: "card", word: this.#word }).catch(() => null));
      this.#isAsking = false;
    }
  }

  /** @param {import("./scene").Scene} scene */
  refresh(scene) {
    const isSameViewer = scene.viewer === this.#scene?.viewer;
    this.#scene = scene;
    if (!isSameViewer) this.#draw(null);
    void this.show(isSameViewer ? this.#word : "");
  }
}
