// Paints zones, edges, figures, starting pieces and line-ups' places on the open game's map.

import { Redrawing, html, sentence, svg } from "../dom.js";
import { Geometry } from "../geometry.js";
import { cellFacts } from "../ground.js";
import { pictures } from "../pictures.js";
import { inWords } from "../pieces.js";
import { labelled, offer, onSubmit } from "./map-controls.js";
import { atTheStart, drawBoard, drawPlaces } from "./map-drawing.js";
import { Surface } from "./map-surface.js";

/** @typedef {import("../scene").Scene} Scene */
/** @typedef {import("../scene").MapPalette} MapPalette */
/** @typedef {"zones" | "edges" | "figures" | "pieces" | "places"} Tool */

const NOTHING_TO_PAINT = {
  zones: "This game has no zones yet. Make one, and then paint it.",
  edges: "This game has no kinds of edge yet. Add one to its files, such as wall = {} under [edges].",
  pieces: "This game has no cards that stand on the board.",
  figures: "This game's cells have no figures yet. Add one to its files, such as height = {} under [counters.cell].",
  places:
    'This game does not stand line-ups on the map. To have it do so, add a line such as lineup_replaces = "unit" under [game].',
};

const NO_MAP = "This game has no map yet. Add one to its files, such as size = [8, 8] under [maps.board].";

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
    figures: html("select", { id: "map-figure", change: () => this.#draw() }),
    pieces: html("select", { id: "map-card" }),
    places: html("select", { id: "map-place-owner", change: () => this.#draw() }),
  };
  #owners = { zones: html("select", { id: "map-zone-owner" }), pieces: html("select", { id: "map-piece-owner" }) };
  #facing = html("select", { id: "map-facing" });
  #placeFacing = html("select", { id: "map-place-facing" });
  /** What a figure is painted with, by what it holds. */
  #values = {
    number: html("input", { id: "map-number", type: "number", value: "1" }),
    flag: html(
      "select",
      { id: "map-flag" },
      html("option", { value: "true" }, "Yes"),
      html("option", { value: "false" }, "No"),
    ),
    player: html("select", { id: "map-player" }),
  };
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
    figures: [
      labelled("Figure", this.#lists.figures),
      ...Object.values(this.#values).map((it) => labelled("Value", it)),
    ],
    places: [labelled("Whose line-up", this.#lists.places), labelled("Facing", this.#placeFacing)],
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
    this.#keeping.hidden = tool !== "zones" && tool !== "pieces";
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
    offer(this.#lists.figures, named(palette.figures));
    offer(this.#values.player, [...scene.players.map(({ name }, at) => [`p${at + 1}`, name]), ["none", "Nobody"]]);
    offer(this.#lists.places, palette.takes_lineups || palette.places.length > 0 ? players : []);
    for (const list of [this.#facing, this.#placeFacing])
      offer(list, [["", "As usual"], ...palette.facings.map((way) => [way, sentence(way)])]);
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

  get #figureValue() {
    return this.#values[this.#palette?.figures.find(({ id }) => id === this.#lists.figures.value)?.holds ?? "number"];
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
    if (!palette.has_map) return NO_MAP;
    const name = this.#lists[this.#tool].selectedOptions[0]?.textContent?.toLowerCase();
    if (name === undefined) return NOTHING_TO_PAINT[this.#tool];
    const deed = `${this.#isErasing ? "erase" : "paint"} ${name}`;
    if (this.#tool === "zones") return `Click or drag to ${deed}. Its cells are outlined.`;
    if (this.#tool === "figures") return `Click or drag to ${deed}.`;
    if (this.#surface.gathering === "steps") return `Drag from cell to cell to ${deed}.`;
    if (this.#tool === "edges") return `Click or drag along the lines between cells to ${deed}.`;
    const restarts = "Each change starts the game again, and sets the one in play aside.";
    if (this.#tool === "places") {
      const action = this.#isErasing
        ? "take marks off"
        : "mark where this line-up may start, besides where the side's pieces stand";
      return `Click or drag to ${action}. ${restarts}`;
    }
    const lineups = palette.has_lineups ? " In play, a side's line-up takes the place of these." : "";
    const action = this.#isErasing ? "take pieces off" : "place pieces";
    return `Click or drag to ${action}. ${restarts}${lineups}`;
  }

  #draw() {
    const scene = this.#scene;
    const palette = this.#palette;
    if (!scene || !palette) return;
    const edge = palette.edge_kinds.find(({ id }) => id === this.#lists.edges.value);
    this.#surface.gathering = this.#tool !== "edges" ? "cells" : edge?.is_crossing ? "steps" : "sides";
    this.#advice.textContent = this.#adviceFor(palette);
    this.#advice.classList.toggle("warning", this.#tool === "pieces" || this.#tool === "places");
    for (const control of Object.values(this.#values)) {
      if (control.parentElement)
        control.parentElement.hidden = this.#tool !== "figures" || control !== this.#figureValue;
    }
    const sides = scene.players.map(({ colour }) => colour);
    this.#redrawing.ifChanged([scene.board, palette, sides, pictures.version], () => {
      const geometry = new Geometry(scene.board, 0);
      const board = drawBoard(atTheStart(scene, palette), geometry, "map");
      this.#surface.show(geometry, [...board, ...drawPlaces(scene, palette, geometry), this.#highlight]);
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
    const places = this.#palette.places
      .filter((place) => place.cell === cell)
      .map(({ owner, facing }) => `${start.players[owner]?.name ?? ""} line-up${facing ? `, facing ${facing}` : ""}`);
    const words = cell && [cell, ...zones, ...edges, ...pieces, ...places].join(" · ");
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
    const cells = stroke.flat();
    if (this.#tool === "figures")
      return { do: "paint_figure", figure: id, value: this.#isErasing ? null : this.#figureValue.value, cells };
    if (this.#tool === "places") {
      const facing = this.#placeFacing.value || null;
      return {
        do: "paint",
        brush: { of: "place", owner: Number(id), facing },
        mode: this.#isErasing ? "erase" : "replace",
        cells,
      };
    }
    const seat = this.#owners[this.#tool].value;
    const owner = seat === "" ? null : Number(seat);
    const facing = this.#facing.value || null;
    return {
      do: "paint",
      brush: this.#tool === "zones" ? { of: "zone", id, owner } : { of: "piece", id, owner, facing },
      mode: this.#isErasing ? "erase" : this.#keep.checked ? "add" : "replace",
      cells,
    };
  }

  /** @param {import("./map-surface.js").Stroke} stroke */
  async #paint(stroke) {
    if (!this.#palette?.has_map) return this.drawer.say(NO_MAP, true);
    if (this.#lists[this.#tool].value === "") return this.drawer.say(NOTHING_TO_PAINT[this.#tool], true);
    const remark = await this.drawer.attempt(this.drawer.ask({ panel: "map", ...this.#question(stroke) }), true);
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
