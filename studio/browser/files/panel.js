// The panel of the game's text files. What is typed is written whether or not it loads.

import { Transaction } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { fileName } from "../../page/design/jobs.js";
import { Redrawing, fill, html, refill } from "../../page/dom.js";
import { reason } from "../../page/link.js";
import { moveTo, stateFor, underline } from "./editor.js";
import { fileChoices, folderOf, namingForm, problemRows } from "./lists.js";
import { OpenFile } from "./open-file.js";

/** @typedef {import("../../page/scene").TextListing} TextListing */

/** How long after the last key the text is written, and how long steady typing can put that off. */
const PAUSE_MS = 350;
const LONGEST_UNWRITTEN_MS = 3000;
const RETRY_MS = 2000;

export class FilesPanel {
  /** @type {TextListing} */
  #listing = { files: [], folders: [], problems: [], text: null };
  /** @type {OpenFile | null} */
  #file = null;
  /** The cursor and history of the files that have been left. @type {Map<string, import("@codemirror/state").EditorState>} */
  #left = new Map();
  /** @type {Promise<import("../../page/scene").EditorWord[]> | null} */
  #words = null;
  /** Reads and writes go one at a time, so that an answer is never older than what has been written. */
  #queue = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #dirtySince = 0;
  #drawnChoices = new Redrawing();
  #drawnProblems = new Redrawing();
  #drawnClash = new Redrawing();
  #chooser = html("select", { id: "files-list", "aria-label": "File", change: () => this.#choose() });
  #status = html("small", { id: "files-status" });
  #naming = html("div", { id: "files-naming" });
  #clash = html("div", { id: "files-clash", class: "bad", role: "alert" });
  #problems = html("div", { id: "files-problems", role: "group", "aria-label": "Mistakes and warnings" });
  #view = new EditorView({ dispatchTransactions: (transactions) => this.#update(transactions) });
  #editor = html("div", { id: "files-editor", hidden: true, focusout: () => this.#leave() }, this.#view.dom);

  /** @param {HTMLElement} place @param {import("./open-file.js").Holder} drawer */
  constructor(place, drawer) {
    this.drawer = drawer;
    const tools = html(
      "div",
      { id: "files-tools" },
      this.#chooser,
      this.#status,
      html("button", { click: () => this.#askName("create") }, "New"),
      html("button", { click: () => this.#askName("rename") }, "Rename"),
      html("button", { click: () => this.#act(() => this.#delete()) }, "Delete"),
    );
    fill(place, html("div", { id: "files" }, tools, this.#naming, this.#clash, this.#editor, this.#problems));
    document.addEventListener("visibilitychange", () => this.#leave());
    addEventListener("beforeunload", (event) => {
      if (this.#file?.isDirty) event.preventDefault();
      this.#leave();
    });
  }

  /** Whether there is typing that has yet to be written. */
  get isDirty() {
    return this.#file?.isDirty === true;
  }

  /** Where the cursor is. */
  get place() {
    const { doc, selection } = this.#view.state;
    return this.#file && { path: this.#file.path, line: doc.lineAt(selection.main.head).number };
  }

  read() {
    this.#words = null;
    return this.inTurn(() => this.#refresh());
  }

  /** @param {string} path @param {number} line */
  goTo(path, line, column = 0) {
    this.#act(async () => {
      await this.#open(path);
      moveTo(this.#view, line, column);
    });
  }

  /** Does something once the reads and writes so far are done. @param {() => Promise<void>} work */
  inTurn(work) {
    const done = this.#queue.then(work).finally(() => this.#draw());
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @param {() => Promise<void>} work */
  #act(work) {
    void this.drawer.attempt(this.inTurn(work));
  }

  /** @param {readonly Transaction[]} transactions */
  #update(transactions) {
    this.#view.update(transactions);
    if (!this.#file || !transactions.some((it) => it.docChanged && !it.annotation(Transaction.remote))) return;
    if (!this.#file.isDirty) this.#dirtySince = performance.now();
    this.#file.isDirty = true;
    this.#status.textContent = "Typing…";
    this.#saveIn(Math.min(PAUSE_MS, this.#dirtySince + LONGEST_UNWRITTEN_MS - performance.now()));
  }

  /** @param {number} delay */
  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#act(() => this.#save()), delay);
  }

  /** Writes at once, so that the text arrives before whatever the designer is going on to do. */
  #leave() {
    if (this.#file?.isDirty) this.#act(() => this.#save());
    void this.#queue.then(() => this.#file?.endRun());
  }

  async #save() {
    clearTimeout(this.#timer);
    if (!this.#file?.isDirty || this.#file.rival) return;
    this.#dirtySince = performance.now();
    try {
      await this.#file.save(this.drawer);
    } catch (error) {
      this.#saveIn(RETRY_MS);
      await this.#refresh();
      throw new Error(`Your typing is not saved yet: ${reason(error)}`);
    }
    // With a game open, its next scene has the files read again.
    if (!this.drawer.scene) await this.#refresh();
  }

  /** Makes sure that the open file can be left with nothing lost. */
  async #finish() {
    while (this.#file?.isDirty) {
      if (this.#file.rival) throw new Error("First choose what becomes of your typing.");
      await this.#save();
    }
  }

  /** @param {string | null} path @returns {Promise<TextListing>} */
  #list(path) {
    return this.drawer.ask({ panel: "files", do: "read", path });
  }

  async #refresh() {
    const file = this.#file;
    this.#listing = await this.#list(file?.path ?? null);
    const { files, problems, text } = this.#listing;
    if (file && (text !== null || file.isDirty)) {
      file.hear(text);
      return this.#underline();
    }
    this.#file = null;
    const faulty = problems.filter((problem) => !problem.is_warning).map((problem) => problem.place?.path);
    const first = files.find(({ path }) => faulty.includes(path)) ?? files[0];
    if (first) await this.#open(first.path);
  }

  /** While there is typing to write, the old underlines move with the text instead. */
  #underline() {
    const here = this.#listing.problems.filter((problem) => problem.place?.path === this.#file?.path);
    if (!this.#file?.isDirty) underline(this.#view, here);
  }

  #choose() {
    const path = this.#chooser.value;
    this.#act(() => this.#open(path));
  }

  /** @param {string} path */
  async #open(path) {
    if (path === this.#file?.path) return;
    let listing;
    do {
      await this.#finish();
      listing = await this.#list(path);
    } while (this.#file?.isDirty);
    const listed = listing.files.find((file) => file.path === path);
    if (!listed) throw new Error(`${path} is not one of this game's text files.`);
    if (listing.text === null) throw new Error(`${path} cannot be read. It may be too large.`);

    this.#listing = listing;
    if (this.#file) this.#left.set(this.#file.path, this.#view.state);
    const left = this.#left.get(path);
    const vocabulary = () => (this.#words ??= this.drawer.ask({ panel: "files", do: "words" }).catch(() => []));
    this.#editor.hidden = false;
    this.#view.setState(left?.doc.toString() === listing.text ? left : stateFor(listed, listing.text, vocabulary));
    this.#view.dispatch({ scrollIntoView: true });
    this.#file = new OpenFile(path, this.#view);
    this.#underline();
  }

  /** @param {"create" | "rename"} purpose */
  #askName(purpose) {
    const path = this.#file?.path;
    const { folders } = this.#listing;
    const folder = path ? folderOf(path) : (folders[0] ?? "");
    const old = purpose === "rename" ? path : undefined;
    const close = () => {
      fill(this.#naming);
      this.#view.focus();
    };
    /** @param {string} to */
    const accept = async (to) => {
      await this.#finish();
      if (old) await this.drawer.ask({ panel: "files", do: "rename", path: old, to });
      else await this.drawer.ask({ panel: "files", do: "create", path: to, text: "" });
      await this.#open(to);
      close();
    };
    const start = { title: old ? "Rename it" : "Make it", folders, folder, name: fileName(old ?? "") };
    fill(
      this.#naming,
      namingForm(start, (to) => this.#act(() => accept(to)), close),
    );
    this.#naming.querySelector("input")?.focus();
  }

  async #delete() {
    await this.#finish();
    const path = this.#file?.path;
    if (!path) return;
    await this.drawer.ask({ panel: "files", do: "delete", path });
    await this.#refresh();
    this.drawer.say(`${fileName(path)} is deleted. “Undo edit” brings it back.`);
  }

  /** @param {boolean} keepsTyping */
  async #settle(keepsTyping) {
    const file = this.#file;
    if (!file?.rival) return;
    const { text } = file.rival;
    if (text === null && keepsTyping)
      await this.drawer.ask({ panel: "files", do: "create", path: file.path, text: "" });
    file.settle(text ?? "", keepsTyping);
    await this.#save();
    await this.#refresh();
    this.#view.focus();
  }

  #draw() {
    const file = this.#file;
    const { files, problems } = this.#listing;
    this.#editor.hidden = !file;
    this.#drawnChoices.ifChanged([files, problems], () => fill(this.#chooser, ...fileChoices(this.#listing)));
    this.#chooser.value = file?.path ?? "";
    this.#drawnProblems.ifChanged([files, problems], () => {
      const rows = problemRows(this.#listing, (path, line, column) => this.goTo(path, line, column));
      refill(this.#problems, rows, this.#chooser);
    });
    if (this.#view.state.readOnly) this.#status.textContent = "In a zip: read only";
    else this.#status.textContent = file?.isDirty ? "Not saved yet" : "Saved";
    this.#drawnClash.ifChanged(file?.rival ?? null, () => this.#drawClash());
  }

  #drawClash() {
    const rival = this.#file?.rival;
    if (!rival) return void fill(this.#clash);
    if (!this.#editor.offsetParent) this.drawer.say("Some typing is not saved yet. Open Files to settle it.", true);
    fill(
      this.#clash,
      `This file was ${rival.text === null ? "taken away" : "changed elsewhere"} while you were typing.`,
      html("button", { click: () => this.#act(() => this.#settle(true)) }, "Keep my typing"),
      html("button", { click: () => this.#act(() => this.#settle(false)) }, "Drop my typing"),
    );
  }
}

/** @type {import("../../page/design/drawer.js").PanelKind} */
export const FILES = { id: "files", title: "Files", make: (place, drawer) => new FilesPanel(place, drawer) };
