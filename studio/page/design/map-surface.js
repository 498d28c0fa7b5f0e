// A grid that is drawn on by pointer or keyboard. It reports each stroke once it is whole.

import { fill, svg } from "../dom.js";
import { Geometry } from "../geometry.js";

/** @typedef {import("../geometry.js").Point} Point */
/** What a stroke gathers: cells, the sides that it runs along, or the steps from cell to cell.
 * @typedef {"cells" | "sides" | "steps"} Gathering */
/** Each target is one cell, or the two that an edge lies between. @typedef {string[][]} Stroke */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** How finely a quick drag is followed, where neighbours are 100 apart. */
const PACE = 12;

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

export class Surface {
  /** @type {Gathering} */
  gathering = "cells";
  geometry = new Geometry({ is_hex: false, is_flat: false, cells: [] }, 0);
  #drawing = svg("g", {});
  #previews = svg("g", { class: "stroke" });
  #cursor = svg("polygon", { class: "cursor" });
  #at = "";
  /** The first cell of an edge that is being laid by keyboard. */
  #anchor = "";
  /** @type {{targets: Map<string, string[]>, point: Point, start: Point, cell: string, preview: SVGElement} | null} */
  #stroke = null;

  /** @param {string} label @param {(stroke: Stroke) => unknown} onStroke Its preview stays until this settles.
   * @param {(cell: string) => void} [onCursor] */
  constructor(label, onStroke, onCursor) {
    this.onStroke = onStroke;
    this.onCursor = onCursor;
    const attributes = { class: "surface", tabindex: 0, role: "application", "aria-label": label };
    this.element = /** @type {SVGSVGElement} */ (svg("svg", attributes, this.#drawing, this.#previews, this.#cursor));
    this.element.addEventListener("pointerdown", (event) => this.#begin(event));
    this.element.addEventListener("pointermove", (event) => this.#move(event));
    this.element.addEventListener("pointerup", () => this.#end());
    this.element.addEventListener("pointercancel", () => this.#abandon());
    this.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {Geometry} geometry @param {import("../dom.js").Child[]} layers */
  show(geometry, layers) {
    this.geometry = geometry;
    frame(this.element, geometry);
    fill(this.#drawing, ...layers);
    if (!geometry.centres.has(this.#at)) this.#at = [...geometry.centres.keys()][0] ?? "";
    this.#cursor.setAttribute("points", geometry.polygon(this.#at, 0.9));
  }

  /** @param {PointerEvent} event @returns {Point} */
  #pointOf(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    return [x, y];
  }

  /** The cells whose centres are close to a point, nearest first. @param {Point} point */
  #near(point) {
    const near = [];
    for (const [word, centre] of this.geometry.centres) {
      const away = distance(point, centre);
      if (away < 105) near.push({ word, centre, away });
    }
    return near.sort((one, other) => one.away - other.away);
  }

  /** @param {Point} point */
  #cellAt(point) {
    const [nearest] = this.#near(point);
    if (!nearest) return "";
    const aside = Math.max(Math.abs(point[0] - nearest.centre[0]), Math.abs(point[1] - nearest.centre[1]));
    return (this.geometry.isHex ? nearest.away <= 58 : aside <= 50) ? nearest.word : "";
  }

  /** The side whose middle is within reach of a point. @param {Point} point @param {number} reach */
  #sideAt(point, reach) {
    const [one, other] = this.#near(point);
    if (!other || distance(one.centre, other.centre) > 101) return null;
    /** @type {Point} */
    const middle = [(one.centre[0] + other.centre[0]) / 2, (one.centre[1] + other.centre[1]) / 2];
    return distance(point, middle) <= reach ? [one.word, other.word] : null;
  }

  /** @param {string} from @param {string} to */
  #mayJoin(from, to) {
    const gap = distance(this.geometry.centre(from), this.geometry.centre(to));
    return from !== "" && from !== to && gap < (this.gathering === "steps" ? 145 : 101);
  }

  /** @param {string[]} target */
  #previewOf([from, to]) {
    if (to === undefined) return svg("polygon", { points: this.geometry.polygon(from, 0.9) });
    return svg("path", { d: this.geometry.edge(from, to, this.gathering === "steps") });
  }

  /** @param {string[] | null} target */
  #gather(target) {
    const key = [...(target ?? [])].sort().join(" ");
    if (!target || !key || !this.#stroke || this.#stroke.targets.has(key)) return;
    this.#stroke.targets.set(key, target);
    this.#stroke.preview.append(this.#previewOf(target));
  }

  /** @param {Point} point */
  #pass(point) {
    if (this.gathering === "cells") return this.#gather([this.#cellAt(point)]);
    if (this.gathering === "sides") return this.#gather(this.#sideAt(point, 22));
    // A cell counts only near its centre, so that a diagonal does not catch those beside it.
    const [nearest] = this.#near(point);
    if (!this.#stroke || !nearest || nearest.away > 42) return;
    if (this.#mayJoin(this.#stroke.cell, nearest.word)) this.#gather([this.#stroke.cell, nearest.word]);
    this.#stroke.cell = nearest.word;
  }

  /** @param {PointerEvent} event */
  #begin(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    this.#abandon();
    this.element.setPointerCapture(event.pointerId);
    const point = this.#pointOf(event);
    this.#stroke = { targets: new Map(), point, start: point, cell: this.#cellAt(point), preview: svg("g", {}) };
    this.#previews.append(this.#stroke.preview);
    this.#pass(point);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!event.isPrimary) return;
    const [x, y] = this.#pointOf(event);
    this.onCursor?.(this.#cellAt([x, y]));
    if (!this.#stroke) return;
    const [fromX, fromY] = this.#stroke.point;
    const steps = Math.ceil(distance(this.#stroke.point, [x, y]) / PACE);
    for (let step = 1; step <= steps; step++) {
      this.#pass([fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps]);
    }
    this.#stroke.point = [x, y];
  }

  #end() {
    const stroke = this.#stroke;
    if (!stroke) return;
    if (stroke.targets.size === 0 && this.gathering !== "cells") this.#gather(this.#sideAt(stroke.start, 45));
    this.#stroke = null;
    void this.#report([...stroke.targets.values()], stroke.preview);
  }

  #abandon() {
    this.#stroke?.preview.remove();
    this.#stroke = null;
    this.#anchor = "";
    this.element.querySelector(".anchor")?.remove();
  }

  /** @param {Stroke} stroke @param {SVGElement} [preview] */
  async #report(stroke, preview) {
    if (stroke.length > 0) await this.onStroke(stroke);
    preview?.remove();
  }

  /** An edge takes Enter on each of its two cells. */
  #pick() {
    const from = this.#anchor;
    this.#abandon();
    if (this.gathering === "cells") return void this.#report([[this.#at]]);
    if (this.#mayJoin(from, this.#at)) return void this.#report([[from, this.#at]]);
    this.#anchor = this.#at;
    this.#previews.append(svg("polygon", { class: "anchor", points: this.geometry.polygon(this.#at, 0.6) }));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key in ARROWS) {
      this.#at = this.geometry.step(this.#at, ARROWS[event.key]);
      this.#cursor.setAttribute("points", this.geometry.polygon(this.#at, 0.9));
      this.onCursor?.(this.#at);
    } else if (event.key === "Enter" || event.key === " ") this.#pick();
    else if (event.key === "Escape") this.#abandon();
    else return;
    event.preventDefault();
  }
}

/** Fits a picture round its cells and their names. @param {SVGElement} element @param {Geometry} geometry */
export function frame(element, geometry) {
  const { left, right, top, bottom } = geometry.bounds(geometry.centres.keys());
  element.setAttribute("viewBox", `${left - 95} ${top - 70} ${right - left + 165} ${bottom - top + 165}`);
}
