// Paints zones, edges and starting pieces on the open game's map.

import { Redrawing, html, sentence, svg } from "../dom.js";
import { Geometry } from "../geometry.js";
import { cellFacts } from "../ground.js";
import { pictures } from "../pictures.js";
import { inWords } from "../pieces.js";
import { labelled, offer, onSubmit } from "./map-controls.js";
import { atTheStart, drawBoard } from "./map-drawing.js";
import { Surface } from "./map-surface.js";

/** @typedef {import("../scene").Scene} Scene */
/** @typedef {import("../scene").MapPalette} MapPalette */
/** @typedef {"zones" | "edges" | "pieces"} Tool */

const NOTHING_TO_PAINT = {
  zones: "This game has no zones yet. Make one, and then paint it.",
  edges: "This game has no kinds of edge yet. Add one to its files, such as wall = {} under [edges].",
  pieces: "This game has no cards that stand on the board.",
};

export class Painter {
  /** @type {Tool} */
  #tool = "zones";
  /** @type {Scene | null} */
  #scene = null;
  /** @type {MapPalette | null} */
  #palette = null;
  /** A zone that has been made, and is to be chosen once it has been read. */
  #newZone = "";
  #redrawing = new Redrawing();
  #lists = {
    zones: html("select", { id: "map-zone", change: () => this.#chooseZone() }),
    edges: html("select", { id: "map-edge", change: () => this.#draw() }),
    pieces: html("select", { id: "map-card" }),
  };
  #owners = { zones: html("select", { id: "map-zone-owner" }), pieces: html("select", { id: "map-piece-owner" }) };
  #facing = html("select", { id: "map-facing" });
  #erase = html("button", { id: "map-erase", "aria-pressed": "false", click: () => this.#toggleEraser() }, "Eraser");
  #keep = html("input", { type: "checkbox", id: "map-keep" });
  #keeping = html("label", { class: "tick" }, this.#keep, "Keep what is there");
  #zoneName = html("input", { id: "map-zone-name", required: "", autocomplete: "off" });
  #zoneColour = html("input", { type: "color", value: "#4f8f45" });
  #advice = html("p", { class: "advice" });
  #facts = html("p", { class: "facts", role: "status" });
  #highlight = svg("path", { class: "chosen-zone" });
  #surface = new Surface(
    "The map. Arrow keys move and Enter paints. For an edge, press Enter on each of its two cells.",
    (stroke) => this.#paint(stroke),
    (cell) => this.#describe(cell),
  );
  #zoneForm = onSubmit(
    html(
      "form",
      { class: "row", hidden: true },
      labelled("Name", this.#zoneName),
      labelled("Colour", this.#zoneColour),
      html("button", { class: "primary" }, "Make the zone"),
    ),
    () => this.#addZone(),
  );
  #controls = {
    zones: [
      labelled("Zone", this.#lists.zones),
      labelled("Whose", this.#owners.zones),
      html("button", { id: "map-new-zone", click: () => this.#toggleZoneForm() }, "New zone…"),
    ],
    edges: [labelled("Edge", this.#lists.edges)],
    pieces: [
      labelled("Piece", this.#lists.pieces),
      labelled("Whose", this.#owners.pieces),
      labelled("Facing", this.#facing),
    ],
  };

  /** @param {import("./drawer.js").Drawer} drawer */
  constructor(drawer) {
    this.drawer = drawer;
    const controls = Object.values(this.#controls).flat();
    this.element = html(
      "div",
      { class: "painter" },
      html("div", { class: "row" }, ...controls, this.#erase, this.#keeping),
      this.#zoneForm,
      this.#advice,
      this.#surface.element,
      this.#facts,
    );
  }

  /** @param {Tool} tool */
  use(tool) {
    this.#tool = tool;
    for (const [name, controls] of Object.entries(this.#controls)) {
      for (const control of controls) control.hidden = name !== tool;
    }
    this.#zoneForm.hidden = true;
    this.#keeping.hidden = tool === "edges";
    this.#erase.ariaPressed = "false";
    this.#draw();
  }

  /** @param {Scene} scene @param {MapPalette} palette */
  show(scene, palette) {
    this.#scene = scene;
    this.#palette = palette;
    const named = (/** @type {{id: string, name: string}[]} */ all) => all.map(({ id, name }) => [id, name]);
    const players = scene.players.map(({ name }, at) => [String(at), name]);
    const zoneWas = this.#lists.zones.value;
    offer(this.#lists.zones, named(palette.zones));
    offer(this.#lists.edges, named(palette.edge_kinds));
    offer(this.#lists.pieces, named(palette.cards));
    offer(this.#owners.zones, [["", "Nobody's"], ...players]);
    offer(this.#owners.pieces, [...players, ["", "Nobody's"]]);
    offer(this.#facing, [["", "As usual"], ...palette.facings.map((way) => [way, sentence(way)])]);
    if (palette.zones.some(({ id }) => id === this.#newZone)) {
      this.#lists.zones.value = this.#newZone;
      this.#newZone = "";
    }
    if (this.#lists.zones.value === zoneWas) this.#draw();
    else this.#chooseZone();
  }

  get #zone() {
    return this.#palette?.zones.find(({ id }) => id === this.#lists.zones.value);
  }

  get #isErasing() {
    return this.#erase.ariaPressed === "true";
  }

  #chooseZone() {
    this.#owners.zones.value = String(this.#zone?.owner ?? "");
    this.#draw();
  }

  #toggleEraser() {
    this.#erase.ariaPressed = String(!this.#isErasing);
    this.#draw();
  }

  #toggleZoneForm() {
    this.#zoneForm.hidden = !this.#zoneForm.hidden;
    this.#zoneName.focus();
  }

  /** @param {MapPalette} palette */
  #adviceFor(palette) {
    const name = this.#lists[this.#tool].selectedOptions[0]?.textContent?.toLowerCase();
    if (name === undefined) return NOTHING_TO_PAINT[this.#tool];
    const deed = `${this.#isErasing ? "erase" : "paint"} ${name}`;
    if (this.#tool === "zones") return `Click or drag to ${deed}. Its cells are outlined.`;
    if (this.#surface.gathering === "steps") return `Drag from cell to cell to ${deed}.`;
    if (this.#tool === "edges") return `Click or drag along the lines between cells to ${deed}.`;
    const lineups = palette.has_lineups ? " In play, a side's line-up takes the place of these." : "";
    const action = this.#isErasing ? "take pieces off" : "place pieces";
    return `Click or drag to ${action}. Each change starts the game again, and sets the one in play aside.${lineups}`;
  }

  #draw() {
    const scene = this.#scene;
    const palette = this.#palette;
    if (!scene || !palette) return;
    const edge = palette.edge_kinds.find(({ id }) => id === this.#lists.edges.value);
    this.#surface.gathering = this.#tool !== "edges" ? "cells" : edge?.is_crossing ? "steps" : "sides";
    this.#advice.textContent = this.#adviceFor(palette);
    this.#advice.classList.toggle("warning", this.#tool === "pieces");
    const sides = scene.players.map(({ colour }) => colour);
    this.#redrawing.ifChanged([scene.board, palette, sides, pictures.version], () => {
      const geometry = new Geometry(scene.board, 0);
      this.#surface.show(geometry, [...drawBoard(atTheStart(scene, palette), geometry, "map"), this.#highlight]);
    });
    const cells = this.#tool === "zones" ? (this.#zone?.cells ?? []) : [];
    this.#highlight.setAttribute("d", this.#surface.geometry.outline(cells));
  }

  /** @param {string} cell */
  #describe(cell) {
    if (!this.#scene || !this.#palette) return;
    const zones = this.#palette.zones.filter(({ cells }) => cells.includes(cell)).map(({ name }) => name);
    const start = atTheStart(this.#scene, this.#palette);
    const edges = cellFacts({ ...start, board: { ...start.board, grounds: [] } }, cell);
    const pieces = start.pieces.filter(({ word }) => word === cell).map((piece) => inWords(start, piece));
    const words = cell && [cell, ...zones, ...edges, ...pieces].join(" · ");
    if (this.#facts.textContent !== words) this.#facts.textContent = words;
  }

  /** @param {import("./map-surface.js").Stroke} stroke @returns {import("../scene").MapAsk} */
  #question(stroke) {
    const id = this.#lists[this.#tool].value;
    if (this.#tool === "edges") {
      return {
        do: "paint_edges",
        kind: id,
        pairs: stroke.map(([from, to]) => [from, to]),
        is_erasing: this.#isErasing,
      };
    }
    const seat = this.#owners[this.#tool].value;
    const owner = seat === "" ? null : Number(seat);
    const facing = this.#facing.value || null;
    return {
      do: "paint",
      brush: this.#tool === "zones" ? { of: "zone", id, owner } : { of: "piece", id, owner, facing },
      mode: this.#isErasing ? "erase" : this.#keep.checked ? "add" : "replace",
      cells: stroke.flat(),
    };
  }

  /** @param {import("./map-surface.js").Stroke} stroke */
  async #paint(stroke) {
    if (this.#lists[this.#tool].value === "") return this.drawer.say(NOTHING_TO_PAINT[this.#tool], true);
    const remark = await this.drawer.attempt(this.drawer.ask({ panel: "map", ...this.#question(stroke) }));
    if (remark) this.drawer.say(remark);
  }

  async #addZone() {
    const zone = { name: this.#zoneName.value, colour: this.#zoneColour.value };
    const id = await this.drawer.attempt(this.drawer.ask({ panel: "map", do: "add_zone", ...zone }));
    if (!id) return;
    this.#newZone = id;
    this.#zoneName.value = "";
    this.use("zones");
    this.#lists.zones.focus();
    if (this.#scene && this.#palette) this.show(this.#scene, this.#palette);
  }
}
