// The Map panel: its tools, and what they know of the game's files.

import { fill, html } from "../dom.js";
import { FormationEditor } from "./map-formation.js";
import { Painter } from "./map-painter.js";

/** @typedef {import("./map-painter.js").Tool | "formations"} Tool */

/** @type {[Tool, string][]} */
const TOOLS = [
  ["zones", "Zones"],
  ["edges", "Edges"],
  ["figures", "Figures"],
  ["pieces", "Starting pieces"],
  ["places", "Line-ups"],
  ["formations", "Formations"],
];

export class MapPanel {
  /** @type {Tool} */
  #tool = "zones";
  /** @type {import("../scene").MapPalette | null} */
  #palette = null;
  #title = html("b", {});
  #buttons = TOOLS.map(([tool, words]) => html("button", { "data-tool": tool, click: () => this.#use(tool) }, words));

  /** @param {HTMLElement} place @param {import("./drawer.js").Drawer} drawer */
  constructor(place, drawer) {
    this.drawer = drawer;
    this.painter = new Painter(drawer);
    this.editor = new FormationEditor(drawer);
    const tools = html("div", { class: "row" }, ...this.#buttons, this.#title);
    fill(place, tools, this.painter.element, this.editor.element);
    this.#use(this.#tool);
  }

  /** @param {Tool} tool */
  #use(tool) {
    this.#tool = tool;
    for (const button of this.#buttons) button.ariaPressed = String(button.dataset.tool === tool);
    this.painter.element.hidden = tool === "formations";
    this.editor.element.hidden = tool !== "formations";
    if (tool !== "formations") this.painter.use(tool);
    this.show();
  }

  show() {
    const { scene } = this.drawer;
    if (!scene || !this.#palette) return;
    this.#title.textContent = this.#palette.name;
    (this.#tool === "formations" ? this.editor : this.painter).show(scene, this.#palette);
  }

  async read() {
    this.#palette = await this.drawer.ask({ panel: "map", do: "read" });
    this.show();
  }
}
