// Draws a picture formation by clicking, and shows where it matches in the running game.

import { Redrawing, fill, html, listed, paint, sentence, svg } from "../dom.js";
import { Geometry } from "../geometry.js";
import { reason } from "../link.js";
import { pictures } from "../pictures.js";
import { labelled, offer, onSubmit } from "./map-controls.js";
import { drawBoard } from "./map-drawing.js";
import { Surface, frame } from "./map-surface.js";

/** @typedef {import("../scene").Scene} Scene */
/** @typedef {import("../scene").MapPalette} MapPalette */
/** @typedef {import("../scene").FormationPicture} FormationPicture */

const TURNINGS = [
  ["", "Only as drawn"],
  ["facing enemy", "With its top towards the enemy"],
  ["facing enemy mirrored", "Towards the enemy, or flipped"],
  ["mirrored", "As drawn, or flipped"],
  ["rotated", "Turned any way"],
  ["rotated mirrored", "Turned any way, or flipped"],
];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/** @returns {FormationPicture} */
const blank = () => ({ turning: "rotated", marks: [], keys: [{ symbol: "A", selector: "my" }] });

/** A grid with a margin round some marks. @param {Scene["board"]} board @param {FormationPicture["marks"]} marks */
function gridRound({ is_hex, is_flat }, marks) {
  const [across, up] = is_flat ? [1, 2] : is_hex ? [2, 1] : [1, 1];
  const span = (/** @type {number[]} */ places, /** @type {number} */ step) => [
    Math.min(-2 * step, ...places.map((place) => place - step)),
    Math.max(2 * step, ...places.map((place) => place + step)),
  ];
  const [left, right] = span(
    marks.map(({ x }) => x),
    across,
  );
  const [bottom, top] = span(
    marks.map(({ y }) => y),
    up,
  );
  const cells = [];
  for (let y = top; y >= bottom; y--) {
    for (let x = left; x <= right; x++) {
      if (!is_hex || (x + y) % 2 === 0) cells.push({ word: `${x},${y}`, column: "", row: "", x, y, ground: null });
    }
  }
  return new Geometry({ is_hex, is_flat, cells }, 0);
}

/** Moves marks to the middle of the grid, and onto its hexes. @param {FormationPicture["marks"]} marks */
function centred(marks) {
  const middle = (/** @type {number[]} */ places) => Math.round((Math.min(...places) + Math.max(...places)) / 2);
  const up = middle(marks.map(({ y }) => y));
  let across = middle(marks.map(({ x }) => x));
  if (marks.length > 0 && (marks[0].x - across + marks[0].y - up) % 2 !== 0) across -= 1;
  return marks.map(({ x, y, symbol }) => ({ x: x - across, y: y - up, symbol }));
}

export class FormationEditor {
  #picture = blank();
  #symbol = "A";
  /** @type {Scene | null} */
  #scene = null;
  /** @type {MapPalette | null} */
  #palette = null;
  /** The formation that is open, and its picture as the files last had it. */
  #opened = { id: "", picture: "" };
  #isTrying = false;
  #isStale = false;
  #redrawing = { grid: new Redrawing(), board: new Redrawing(), trial: new Redrawing(), words: new Redrawing() };
  /** @type {HTMLSelectElement} */
  #which = html("select", { id: "formation-which", change: () => this.#open(this.#which.value) });
  #turning = html("select", { id: "formation-turning", change: () => this.#turn() });
  #name = html("input", { id: "formation-name", autocomplete: "off" });
  #naming = labelled("Name", this.#name);
  #keys = html("div", { class: "keys" });
  #words = html("datalist", { id: "formation-words" });
  #text = html("pre", { id: "formation-text" });
  #verdict = html("p", { id: "formation-verdict", role: "status" });
  #position = svg("g", {});
  #matches = svg("g", { class: "matches" });
  #board = svg("svg", { class: "board", role: "img", "aria-label": "The game" }, this.#position, this.#matches);
  #surface = new Surface("The formation. Arrow keys move, and Enter puts or removes the chosen letter.", (stroke) =>
    this.#mark(stroke.flat()),
  );

  /** @param {import("./drawer.js").Drawer} drawer */
  constructor(drawer) {
    this.drawer = drawer;
    const save = html("button", { id: "formation-save", class: "primary" }, "Save");
    const more = html("button", { id: "formation-letter", click: () => this.#addKey() }, "Another letter");
    const advice = "Choose a letter, say what must be on it, and click its cells. Click again to clear one.";
    this.element = html(
      "div",
      { class: "formations" },
      onSubmit(html("form", { class: "row" }, labelled("Formation", this.#which), this.#naming, save), () =>
        this.#save(),
      ),
      html("p", { class: "advice" }, advice),
      html(
        "div",
        { class: "sketch" },
        this.#surface.element,
        this.#keys,
        more,
        labelled("It matches", this.#turning),
        this.#text,
      ),
      html("div", { class: "result" }, this.#verdict, this.#board),
      this.#words,
    );
    this.#open("");
  }

  /** @param {Scene} scene @param {MapPalette} palette */
  show(scene, palette) {
    const shapeWas = this.#scene && [this.#scene.board.is_hex, this.#scene.board.is_flat].join();
    const isNewPalette = palette !== this.#palette;
    this.#scene = scene;
    this.#palette = palette;
    offer(this.#which, [["", "A new one"], ...palette.formations.map(({ id }) => [id, id])]);
    if (shapeWas && shapeWas !== [scene.board.is_hex, scene.board.is_flat].join()) this.#open("");
    else if (isNewPalette) this.#followFiles(palette);
    this.#redrawing.words.ifChanged([palette.cards, palette.zones.map(({ id }) => id)], () => {
      const cards = palette.cards.flatMap(({ id }) =>
        ["my", "enemy"].map((whose) => `${whose} ${id.split(".").pop()}`),
      );
      const words = ["my", "enemy", "empty", "any", ...cards, ...palette.zones.map(({ id }) => id)];
      fill(this.#words, ...words.map((value) => html("option", { value })));
    });
    this.#redrawing.board.ifChanged([scene.board, scene.pieces, scene.edges, pictures.version], () => {
      const geometry = new Geometry(scene.board, 0);
      frame(this.#board, geometry);
      fill(this.#position, ...drawBoard(scene, geometry, "formation"));
    });
    this.#refresh();
  }

  /** Takes up a change to the open formation, such as an undo. One that is gone stays as a new one.
   * @param {MapPalette} palette */
  #followFiles(palette) {
    const { id, picture } = this.#opened;
    const saved = palette.formations.find((it) => it.id === id);
    if (saved && picture !== "" && JSON.stringify(saved.picture) !== picture) return this.#open(id);
    this.#opened = { id: saved ? id : "", picture: saved ? JSON.stringify(saved.picture) : "" };
    this.#which.value = this.#opened.id;
    this.#naming.hidden = saved !== undefined;
  }

  /** @param {string} id */
  #open(id) {
    const saved = this.#palette?.formations.find((it) => it.id === id)?.picture;
    this.#opened = { id, picture: saved ? JSON.stringify(saved) : "" };
    this.#picture = saved ? { ...structuredClone(saved), marks: centred(saved.marks) } : blank();
    this.#symbol = this.#picture.keys[0]?.symbol ?? "A";
    this.#which.value = id;
    this.#naming.hidden = id !== "";
    const { turning } = this.#picture;
    offer(
      this.#turning,
      TURNINGS.some(([value]) => value === turning) ? TURNINGS : [...TURNINGS, [turning, sentence(turning)]],
    );
    this.#turning.value = turning;
    this.#listKeys();
    this.#refresh();
  }

  #listKeys() {
    const rows = this.#picture.keys.map((key) => {
      const choose = () => this.#choose(key.symbol);
      const label = `What must be on ${key.symbol}`;
      const input = html("input", { list: this.#words.id, "aria-label": label, autocomplete: "off", focus: choose });
      input.value = key.selector;
      input.addEventListener("input", () => {
        key.selector = input.value;
        this.#refresh();
      });
      return html("div", {}, html("button", { click: choose }, key.symbol), input);
    });
    fill(this.#keys, ...rows);
    this.#choose(this.#symbol);
  }

  /** @param {string} symbol */
  #choose(symbol) {
    this.#symbol = symbol;
    for (const button of this.#keys.querySelectorAll("button"))
      button.ariaPressed = String(button.textContent === symbol);
  }

  #addKey() {
    const symbol = LETTERS.find((letter) => this.#picture.keys.every((key) => key.symbol !== letter));
    if (!symbol) return;
    this.#picture.keys.push({ symbol, selector: "enemy" });
    this.#listKeys();
    this.#keys.lastElementChild?.querySelector("input")?.focus();
  }

  #turn() {
    this.#picture.turning = this.#turning.value;
    this.#refresh();
  }

  /** A stroke that starts on the chosen letter clears its cells. @param {string[]} words */
  #mark(words) {
    const symbol = this.#symbol;
    const { marks } = this.#picture;
    const isClearing = marks.some((mark) => `${mark.x},${mark.y}` === words[0] && mark.symbol === symbol);
    this.#picture.marks = marks.filter(({ x, y }) => !words.includes(`${x},${y}`));
    for (const word of isClearing ? [] : words) {
      const [x, y] = word.split(",").map(Number);
      this.#picture.marks.push({ x, y, symbol });
    }
    this.#refresh();
  }

  #refresh() {
    const scene = this.#scene;
    if (!scene) return;
    const { marks } = this.#picture;
    this.#redrawing.grid.ifChanged([marks, scene.board.is_hex, scene.board.is_flat], () => {
      const geometry = gridRound(scene.board, marks);
      const tiles = [...geometry.centres.keys()].map((word) =>
        svg("polygon", { class: "tile", "data-place": word, points: geometry.polygon(word) }),
      );
      const letters = marks.map(({ x, y, symbol }) => {
        const transform = `translate(${geometry.centre(`${x},${y}`).join(" ")})`;
        return svg("g", { class: "letter", transform }, svg("circle", { r: 38 }), svg("text", {}, symbol));
      });
      this.#surface.show(geometry, [...tiles, ...letters]);
    });
    const from = [this.#picture, scene.stamp, scene.edition, scene.viewer];
    this.#redrawing.trial.ifChanged(from, () => void this.#tryOut());
  }

  /** One question is out at a time, and the last is of the picture as it now is. */
  async #tryOut() {
    this.#isStale = true;
    if (this.#isTrying) return;
    this.#isTrying = true;
    while (this.#isStale) {
      this.#isStale = false;
      const failed = (/** @type {unknown} */ error) => ({ text: "", mistake: reason(error), counts: [], matches: [] });
      this.#showTrial(
        await this.drawer.ask({ panel: "map", do: "try_formation", picture: this.#picture }).catch(failed),
      );
    }
    this.#isTrying = false;
  }

  /** @param {import("../scene").FormationTrial} trial */
  #showTrial({ text, mistake, counts, matches }) {
    const scene = this.#scene;
    if (!scene) return;
    const tallies = counts.map((count, seat) => `${count || "none"} for ${scene.players[seat]?.name}`);
    this.#text.textContent = text;
    this.#verdict.textContent = mistake ? sentence(mistake) : `Matches in the game now: ${listed(tallies)}.`;
    this.#verdict.classList.toggle("bad", mistake !== null && this.#picture.marks.length > 0);
    const geometry = new Geometry(scene.board, 0);
    const outlines = matches.map(({ owner, cells }) =>
      svg("path", { d: geometry.outline(cells), ...paint(scene, owner) }),
    );
    fill(this.#matches, ...outlines);
  }

  async #save() {
    const isNew = this.#opened.id === "";
    const formation = { name: isNew ? this.#name.value : this.#opened.id, picture: this.#picture };
    const question = this.drawer.ask({ panel: "map", do: isNew ? "add_formation" : "redraw_formation", ...formation });
    const id = await this.drawer.attempt(question);
    if (!id) return;
    this.drawer.say(`The formation ${id} is saved.`);
    if (!isNew) return;
    this.#name.value = "";
    this.#opened = { id, picture: "" };
    if (this.#palette?.formations.some((it) => it.id === id)) this.#followFiles(this.#palette);
  }
}
