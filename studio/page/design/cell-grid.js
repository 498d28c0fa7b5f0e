// A grid that is worked like a spreadsheet. Only the rows in sight are drawn, so it may have thousands.

import { fill, html } from "../dom.js";

/** @typedef {{key: string, title: string, hint: string, width: number, isNumber: boolean, choices: string[]}} Column */
/** @typedef {{text: string, state: string}} Cell The state is a class. */

/**
 * @typedef {object} Source
 * @property {(row: string, key: string) => Cell} cell
 * @property {(row: string, key: string, typed: string) => void} change
 * @property {(row: string, key: string) => boolean} editsElsewhere Asked as an edit begins, and may take it over.
 * @property {(key: string) => void} sort
 * @property {() => void} moved
 */

const ROW_PX = 30;
const SPARE_ROWS = 6;
const LEAST_EDITOR_PX = 150;
/** Rows, and columns. @type {Record<string, [number, number]>} */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-15, 0],
  PageDown: [15, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** @param {number} index @param {number} length */
const within = (index, length) => Math.max(0, Math.min(length - 1, index));

export class CellGrid {
  /** The cursor. */
  row = "";
  key = "";
  /** @type {string[]} */
  #rows = [];
  /** @type {Column[]} */
  #columns = [];
  #sorting = { key: "", isDescending: false };
  /** After typing has replaced a cell, the arrows leave it. @type {{row: string, key: string, arrowsLeave: boolean} | null} */
  #editing = null;
  #head = html("div", { class: "grid-head", role: "row", "aria-rowindex": 1 });
  #body = html("div", { class: "grid-body", role: "rowgroup" });
  #editor = html("textarea", { class: "grid-editor", hidden: true, rows: 1, spellcheck: "false" });
  #choices = html("div", { class: "grid-choices", hidden: true });
  element = html("div", { class: "cell-grid", role: "grid", tabindex: 0 }, this.#head, this.#body);
  /** Shown while there are columns out of sight, since many systems draw no scroll bar. */
  more = html("button", { class: "grid-more", hidden: true, click: () => this.#scrollOn() }, "More columns →");

  /** @param {string} label @param {Source} source */
  constructor(label, source) {
    this.source = source;
    this.element.ariaLabel = label;
    this.element.append(this.#editor, this.#choices);
    this.element.addEventListener("scroll", () => this.draw());
    this.element.addEventListener("keydown", (event) => event.target === this.element && this.#press(event));
    this.#body.addEventListener("click", (event) => this.#click(event));
    this.#editor.addEventListener("keydown", (event) => this.#pressInEditor(event));
    this.#editor.addEventListener("blur", () => document.hasFocus() && this.#finish(true));
    // The editor keeps the focus, since its closing would redraw what is being clicked.
    for (const part of [this.#body, this.#choices])
      part.addEventListener("mousedown", (event) => event.preventDefault());
    document.addEventListener("copy", (event) => this.#useClipboard(event));
    document.addEventListener("paste", (event) => this.#useClipboard(event));
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** @param {string[]} rows @param {Column[]} columns @param {{key: string, isDescending: boolean}} sorting */
  show(rows, columns, sorting) {
    if (!rows.includes(this.row)) this.row = rows[within(this.#rows.indexOf(this.row), rows.length)] ?? "";
    if (!columns.some(({ key }) => key === this.key)) this.key = columns[0]?.key ?? "";
    this.#rows = rows;
    this.#columns = columns;
    this.#sorting = sorting;
    this.element.ariaRowCount = String(rows.length + 1);
    this.element.style.setProperty("--columns", columns.map(({ width }) => `${width}px`).join(" "));
    this.#body.style.setProperty("height", `${rows.length * ROW_PX}px`);
    fill(this.#head, ...columns.map((column) => this.#heading(column)));
    this.draw();
    this.#placeEditor();
  }

  /** @param {Column} column */
  #heading({ key, title, hint }) {
    const direction = this.#sorting.isDescending ? "descending" : "ascending";
    const attributes = { role: "columnheader", "aria-sort": key === this.#sorting.key && direction };
    return html("div", { ...attributes, title: hint || title, click: () => this.source.sort(key) }, title);
  }

  draw() {
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_PX) - SPARE_ROWS);
    const count = Math.ceil(this.element.clientHeight / ROW_PX) + 2 * SPARE_ROWS;
    fill(this.#body, ...this.#rows.slice(first, first + count).map((row, at) => this.#line(row, first + at)));
    this.element.setAttribute("aria-activedescendant", this.#cellId(this.row, this.key));
    const { scrollLeft, clientWidth, scrollWidth } = this.element;
    this.more.hidden = scrollWidth <= clientWidth;
    this.more.textContent = scrollLeft + clientWidth < scrollWidth - 1 ? "More columns →" : "← First columns";
  }

  #scrollOn() {
    const { scrollLeft, clientWidth, scrollWidth } = this.element;
    const step = Math.max(ROW_PX, clientWidth - (this.#columns[0]?.width ?? 0) - ROW_PX);
    this.element.scrollLeft = scrollLeft + clientWidth < scrollWidth - 1 ? scrollLeft + step : 0;
  }

  /** @param {string} row @param {string} key */
  #cellId = (row, key) => `cell:${row}:${key}`;

  /** @param {string} row @param {number} index */
  #line(row, index) {
    const cells = this.#columns.map(({ key, isNumber }) => {
      const { text, state } = this.source.cell(row, key);
      const place = { id: this.#cellId(row, key), "data-row": row, "data-column": key };
      const selected = String(row === this.row && key === this.key);
      const look = { class: `${state} ${isNumber ? "number" : ""}`, title: text.length > 12 && text };
      return html("div", { role: "gridcell", "aria-selected": selected, ...place, ...look }, text);
    });
    const look = { class: row === this.row && "current", "--top": `${index * ROW_PX}px` };
    return html("div", { role: "row", "aria-rowindex": index + 2, ...look }, ...cells);
  }

  /** Where a cell is within all that scrolls. @param {string} row @param {string} key */
  #placeOf(row, key) {
    const at = this.#columns.findIndex((column) => column.key === key);
    const left = this.#columns.slice(0, at).reduce((sum, { width }) => sum + width, 0);
    return { left, top: (this.#rows.indexOf(row) + 1) * ROW_PX, width: this.#columns[at]?.width ?? 0 };
  }

  /** @param {string} row @param {string} key */
  goTo(row, key = this.key) {
    this.row = row;
    this.key = key;
    const { left, top, width } = this.#placeOf(row, key);
    const view = this.element;
    const pinned = this.#columns[0]?.width ?? 0;
    view.scrollTop = Math.min(top - ROW_PX, Math.max(view.scrollTop, top + ROW_PX - view.clientHeight));
    view.scrollLeft = Math.min(left - pinned, Math.max(view.scrollLeft, left + width - view.clientWidth));
    this.draw();
    this.source.moved();
  }

  /** Gives whether the cursor moved. @param {number} down @param {number} across */
  #step(down, across) {
    const keys = this.#columns.map(({ key }) => key);
    const row = this.#rows[within(this.#rows.indexOf(this.row) + down, this.#rows.length)];
    const key = keys[within(keys.indexOf(this.key) + across, keys.length)];
    if (row === undefined || key === undefined || (row === this.row && key === this.key)) return false;
    this.goTo(row, key);
    return true;
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { row, column } = event.target instanceof HTMLElement ? event.target.dataset : {};
    this.#finish(true);
    this.element.focus({ preventScroll: true });
    if (row === undefined || column === undefined) return;
    if (row !== this.row || column !== this.key) return this.goTo(row, column);
    this.#begin(false);
    // Typing then replaces the value, as it does after a first click.
    if (this.#editing) this.#editor.select();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const step = STEPS[event.key];
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (this.row === "") return;
    if (event.key === "Tab") {
      // At either end of a row, Tab leaves the grid.
      if (!this.#step(0, event.shiftKey ? -1 : 1)) return;
    } else if (step && event.altKey && step[0] !== 0) this.source.sort(this.key);
    else if (step) this.#step(isCommand ? step[0] * this.#rows.length : step[0], step[1]);
    else if (event.key === "Enter" || event.key === "F2") this.#begin(false);
    else if (event.key === "Delete" || event.key === "Backspace") this.source.change(this.row, this.key, "");
    else {
      // The letter itself then lands in the editor.
      const isTyping = [...event.key].length === 1 || event.key === "Dead" || event.key === "Process";
      if (isTyping && !isCommand) this.#begin(true);
      return;
    }
    event.preventDefault();
  }

  /** @param {ClipboardEvent} event */
  #useClipboard(event) {
    if (document.activeElement !== this.element || this.row === "") return;
    if (event.type === "copy") event.clipboardData?.setData("text/plain", this.source.cell(this.row, this.key).text);
    else if (event.clipboardData?.getData("text/plain")) {
      this.#begin(true);
      this.#editor.value = event.clipboardData.getData("text/plain").trimEnd();
    }
    event.preventDefault();
  }

  /** @param {boolean} replaces */
  #begin(replaces) {
    const { row, key } = this;
    if (!replaces && this.source.editsElsewhere(row, key)) return;
    const column = this.#columns.find((it) => it.key === key);
    this.goTo(row, key);
    this.#editing = { row, key, arrowsLeave: replaces };
    this.#editor.value = replaces ? "" : this.source.cell(row, key).text;
    this.#editor.ariaLabel = column?.title ?? key;
    const choose = (/** @type {string} */ choice) => {
      this.#editor.value = choice;
      this.#finish(true);
    };
    const choices = column?.choices ?? [];
    fill(this.#choices, ...choices.map((it) => html("button", { tabindex: -1, click: () => choose(it) }, it)));
    this.#choices.hidden = choices.length === 0;
    this.#editor.hidden = false;
    this.#placeEditor();
    this.#editor.focus();
    if (column?.isNumber) this.#editor.select();
  }

  #placeEditor() {
    if (!this.#editing) return;
    const { left, top, width } = this.#placeOf(this.#editing.row, this.#editing.key);
    const isNumber = this.#columns.find(({ key }) => key === this.#editing?.key)?.isNumber;
    const place = { left, top, width: isNumber ? width : Math.max(width, LEAST_EDITOR_PX) };
    for (const [name, pixels] of Object.entries(place)) this.element.style.setProperty(`--edit-${name}`, `${pixels}px`);
  }

  /** @param {boolean} keeps */
  #finish(keeps) {
    const editing = this.#editing;
    if (!editing) return;
    this.#editing = null;
    if (document.activeElement === this.#editor) this.element.focus({ preventScroll: true });
    this.#editor.hidden = true;
    this.#choices.hidden = true;
    if (keeps) this.source.change(editing.row, editing.key, this.#editor.value);
  }

  /** @param {KeyboardEvent} event */
  #pressInEditor(event) {
    if (event.isComposing) return;
    /** @type {[number, number] | undefined} */
    let step = this.#editing?.arrowsLeave && event.key.startsWith("Arrow") ? STEPS[event.key] : undefined;
    if (event.key === "Enter" && !event.shiftKey) step = [1, 0];
    if (event.key === "Tab") step = [0, event.shiftKey ? -1 : 1];
    if (!step && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    this.#finish(step !== undefined);
    if (step) this.#step(...step);
  }
}
