// The board: its layers, what is marked on it, and the pointer and keys that pick a cell.

import { Camera } from "./camera.js";
import { Redrawing, box, fill, paint, part, svg } from "./dom.js";
import { Geometry, quartersFor } from "./geometry.js";
import { cellFacts, drawEdges, drawFigures, drawKey, drawNames, drawTerrain } from "./ground.js";
import { drawAims, drawFlags, drawOffer, drawTrail } from "./marks.js";
import { pictures } from "./pictures.js";
import { inWords } from "./pieces.js";
import { Tokens } from "./tokens.js";

/** @typedef {import("./scene").Scene} Scene */
/** @typedef {import("./geometry.js").Point} Point */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** A finger that lands on nothing picks a marked cell whose middle is within so many pixels. */
const FINGER_REACH = 26;

/** @param {EventTarget | null} target */
const cellOf = (target) => (target instanceof Element && target.getAttribute("data-cell")) || null;

/** @param {import("./scene").Marks} marks */
const cellsOf = ({ cells, routes, labels }) => [...cells, ...routes.flat(), ...labels.map((label) => label.cell)];

export class Board {
  geometry = new Geometry({ is_hex: false, is_flat: false, cells: [] }, 0);
  #root = part("board", SVGSVGElement);
  #tokens = new Tokens();
  /** From the bottom up. */
  #layers = {
    lastTrail: svg("g", { class: "last" }),
    lying: this.#tokens.lying,
    edges: svg("g", {}),
    earlier: svg("g", { class: "earlier" }),
    outlines: svg("g", {}),
    prospect: svg("g", { class: "foreseen" }),
    offers: svg("g", {}),
    standing: this.#tokens.standing,
    flags: svg("g", {}),
    figures: svg("g", {}),
    names: svg("g", {}),
    lastAims: svg("g", { class: "last aims" }),
    pending: svg("g", { class: "pending aims" }),
    passing: this.#tokens.passing,
    cells: svg("g", {}),
  };
  #cursor = svg("polygon", { class: "cursor" });
  #redrawing = { frame: new Redrawing(), terrain: new Redrawing(), tokens: new Redrawing(), edges: new Redrawing() };
  #camera;
  /** @type {Scene | null} */
  #scene = null;
  #at = "";
  /** The quarter turns that the player has asked for, beyond those that bring their side to the bottom. */
  #extraQuarters = 0;
  /** @type {Set<string>} */
  #legal = new Set();
  /** What the button for things out of sight leads to. @type {string[]} */
  #sought = [];

  /** @param {(cell: string) => void} pick @param {(cell: string | null) => void} point */
  constructor(pick, point) {
    const root = fill(this.#root, ...Object.values(this.#layers), this.#cursor);
    this.#camera = new Camera(
      root,
      () => this.#offerToLocate(),
      (target) => point(cellOf(target)),
    );
    root.addEventListener("pointerover", (event) => event.pointerType === "mouse" && point(cellOf(event.target)));
    root.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && point(null));
    root.addEventListener("click", (event) => {
      const cell = this.#camera.wasGesture ? null : this.#cellMeant(event);
      if (!cell) return;
      this.#moveCursor(cell);
      pick(cell);
    });
    root.addEventListener("keydown", (event) => {
      if (event.key === "Enter" || event.key === " ") {
        pick(this.#at);
      } else if (event.key in ARROWS) {
        this.#moveCursor(this.geometry.step(this.#at, ARROWS[event.key]));
        if (this.#camera.wayTo(this.geometry.centre(this.#at))) this.#camera.centreOn(this.geometry.centre(this.#at));
        point(this.#at);
      } else {
        return;
      }
      event.preventDefault();
    });
    box("locate").addEventListener("click", () => this.#camera.centreOn(this.geometry.centre(this.#sought[0])));
  }

  /** @param {MouseEvent} event */
  #cellMeant(event) {
    const cell = cellOf(event.target);
    const isFinger = document.body.dataset.pointer === "touch";
    if (!isFinger || (cell && (this.#legal.has(cell) || this.piecesAt(cell).length > 0))) return cell;
    const [x, y] = this.#camera.pointAt(event);
    let nearest = { cell, distance: FINGER_REACH / this.#camera.scale };
    for (const word of this.#legal) {
      const [across, down] = this.geometry.centre(word);
      const distance = Math.hypot(across - x, down - y);
      if (distance < nearest.distance) nearest = { cell: word, distance };
    }
    return nearest.cell;
  }

  /** The tokens on a cell, top first. @param {string} cell */
  piecesAt(cell) {
    const pieces = (this.#scene?.pieces ?? []).filter((piece) => piece.cells.includes(cell));
    return pieces.sort((a, b) => a.layer - b.layer || a.tier - b.tier);
  }

  /** A cell in words. @param {string} cell */
  describe(cell) {
    const scene = this.#scene;
    if (!scene) return [];
    return [cell, ...this.piecesAt(cell).map((piece) => inWords(scene, piece)), ...cellFacts(scene, cell)];
  }

  /** @param {string} cell */
  #moveCursor(cell) {
    this.#at = cell;
    this.#cursor.setAttribute("points", this.geometry.polygon(cell, 0.96));
    box("cursor").textContent = [...this.describe(cell), ...(this.#legal.has(cell) ? ["can be picked"] : [])].join(
      "; ",
    );
  }

  /** Offers to show the last move or the marked cells, if none of them is in sight. */
  #offerToLocate() {
    const wayTo = (/** @type {string} */ word) => this.#camera.wayTo(this.geometry.centre(word));
    const scene = this.#scene;
    const sights = [
      { name: "Marked cells", cells: [...this.#legal] },
      { name: "Last move", cells: scene ? [...cellsOf(scene.pending), ...cellsOf(scene.last)] : [] },
    ];
    const missed = sights.find(({ cells }) => cells.length > 0 && cells.every(wayTo));
    this.#sought = missed?.cells ?? [];
    box("locate").hidden = !missed;
    if (missed) box("locate").textContent = `${wayTo(missed.cells[0])} ${missed.name}`;
  }

  turn() {
    this.#extraQuarters++;
  }

  /** @param {Scene} scene @param {number} quarters */
  #frame(scene, quarters) {
    const geometry = new Geometry(scene.board, quarters);
    this.geometry = geometry;
    const { cells } = scene.board;
    const hitArea = (/** @type {string} */ word) =>
      svg("polygon", { points: geometry.polygon(word), "data-cell": word });
    fill(this.#layers.cells, ...cells.map((cell) => hitArea(cell.word)));
    fill(this.#layers.names, ...drawNames(scene, geometry));
    this.#legal.clear();
    this.#moveCursor(cells[Math.floor(cells.length / 2)].word);

    const { left, right, top, bottom } = geometry.bounds(geometry.centres.keys());
    const margin = geometry.isHex ? 66 : 60;
    const forNames = geometry.isHex ? 0 : 36;
    const bounds = {
      left: left - margin - forNames,
      right: right + margin,
      top: top - margin,
      bottom: bottom + margin + forNames,
    };
    const own = geometry.bounds(scene.own_side.length > 0 ? scene.own_side : [this.#at]);
    this.#camera.frame(bounds, [(own.left + own.right) / 2, (own.top + own.bottom) / 2]);
  }

  /** @param {Scene} scene @param {boolean} withFormations */
  show(scene, withFormations) {
    this.#scene = scene;
    const layers = this.#layers;
    const quarters = (quartersFor(scene.board, scene.own_side) + this.#extraQuarters) % 4;
    const colours = scene.players.map((player) => [player.name, player.colour]);
    const setting = [quarters, scene.board, colours, scene.viewer];
    // Every edit has the pictures drawn afresh, and most terrain has none.
    const hasPictures = Boolean(scene.board.picture) || scene.board.grounds.some((ground) => ground.picture);
    this.#redrawing.terrain.ifChanged([setting, hasPictures && pictures.version], () => {
      const outline = [quarters, scene.board.is_hex, scene.board.is_flat, scene.board.cells];
      this.#redrawing.frame.ifChanged(outline, () => this.#frame(scene, quarters));
      fill(part("terrain", SVGSVGElement), drawTerrain(scene, this.geometry));
      this.showKey();
    });
    this.#redrawing.tokens.ifChanged([setting, pictures.version], () => this.#tokens.clear());
    const geometry = this.geometry;
    this.#redrawing.edges.ifChanged(
      [quarters, scene.edges, scene.board.edge_kinds, scene.figures, pictures.version],
      () => {
        fill(layers.edges, ...drawEdges(scene, geometry));
        fill(layers.figures, ...drawFigures(scene, geometry));
      },
    );
    this.#tokens.show(scene, geometry);
    fill(layers.lastTrail, ...drawTrail(scene.last, geometry));
    fill(layers.earlier, ...drawTrail(scene.earlier, geometry));
    fill(layers.flags, ...drawFlags(scene, geometry));
    fill(layers.lastAims, ...drawAims(scene.last, geometry));
    fill(layers.pending, ...drawAims(scene.pending, geometry));
    const formations = withFormations ? scene.formations.filter((it) => it.cells.length > 1) : [];
    const outlines = formations.map(({ cells, owner }) =>
      svg("path", { class: "formation", d: geometry.outline(cells), ...paint(scene, owner) }),
    );
    fill(layers.outlines, ...outlines);
  }

  showKey() {
    if (this.#scene) fill(box("key"), ...drawKey(this.#scene));
  }

  /** Marks the cells that may be picked, and those that have been. @param {string[]} legal @param {string[]} picked */
  mark(legal, picked) {
    const geometry = this.geometry;
    const scene = this.#scene;
    const open = new Set(legal);
    /** @type {Map<string, import("./scene").Piece>} */
    const standing = new Map();
    for (const piece of scene?.pieces ?? []) {
      if (piece.layer === 0) for (const cell of piece.cells) standing.set(cell, piece);
    }
    const offers = [...open].map((word) => {
      const top = standing.get(word);
      const isOwn =
        typeof top?.owner !== "number" ||
        (scene?.you === null ? scene.players[top.owner].is_to_act : top.owner === scene?.you);
      return drawOffer(word, top, isOwn, geometry);
    });
    const chosen = picked.filter((word) => geometry.centres.has(word));
    const rings = chosen.map((word) => svg("polygon", { class: "picked", points: geometry.polygon(word, 0.93) }));
    fill(this.#layers.offers, ...offers, ...rings);
    for (const cell of this.#layers.cells.children) cell.classList.toggle("legal", open.has(cellOf(cell) ?? ""));
    this.#legal = open;
    this.#offerToLocate();
  }

  /** Shows the route and the footprint of an action that has not been played. @param {import("./scene").Marks | null} marks */
  foresee(marks) {
    fill(this.#layers.prospect, ...(marks ? drawTrail(marks, this.geometry) : []));
  }
}
