// The host's panels, beside the running game. Each is made when its tab is first opened.

import { box, html, part } from "../dom.js";
import { reason } from "../link.js";

/** @typedef {import("../scene").Scene} Scene */

/**
 * @typedef {object} Panel
 * @property {(scene: Scene) => void} [show] Called with each scene while the panel is open, and as it opens.
 * @property {() => Promise<void>} [read] Reads the game's files again. Called when they may have changed, one at a time.
 * @property {() => void} [focus] Called as it opens, unless that would bring up a keyboard on the screen.
 * @property {(path: string, line: number) => void} [goTo] Shows a line of a file.
 */

/** @typedef {{id: string, title: string, make: (place: HTMLElement, drawer: Drawer) => Panel}} PanelKind */
/** @typedef {{kind: PanelKind, tab: HTMLElement, place: HTMLElement, panel?: Panel, edition: number, failure?: string}} Slot */

/** The panels that cannot be mistaken for a view of the files while a save's rules are in force. */
const FIT_FOR_SAVES = ["files", "repl"];

export class Drawer {
  /** The present scene. It is the host's, or the drawer would not open. @type {Scene | null} */
  scene = null;
  /** Whether this page has panels at all. */
  isOffered = true;
  /** @type {Map<string, Slot>} */
  #slots = new Map();
  #current = "";
  #isReading = false;
  /** @type {Set<Promise<unknown>>} */
  #unanswered = new Set();
  /** Whether what the status line says is out of date as soon as the files next change. */
  #isStatusPassing = false;

  /** @param {import("../link.js").Link} link @param {PanelKind[]} kinds */
  constructor(link, kinds) {
    this.link = link;
    for (const kind of kinds) this.add(kind);
    box("open-drawer").addEventListener("click", () => (box("drawer").hidden ? this.open() : this.close()));
    box("close-drawer").addEventListener("click", () => this.close());
    box("undo-edit").addEventListener("click", () => this.attempt(this.ask({ panel: "undo" }), true));
    box("redo-edit").addEventListener("click", () => this.attempt(this.ask({ panel: "redo" }), true));
  }

  /** @param {PanelKind} kind @param {string} [before] The id of the panel whose tab is to follow. */
  add(kind, before) {
    const tab = html("button", { "data-panel": kind.id, click: () => this.open(kind.id) }, kind.title);
    const place = html("div", { id: `${kind.id}-panel`, hidden: true });
    box("drawer-tabs").insertBefore(tab, this.#slots.get(before ?? "")?.tab ?? null);
    box("drawer-panels").append(place);
    this.#slots.set(kind.id, { kind, tab, place, edition: -1 });
    this.#current ||= kind.id;
  }

  /** @param {string} id */
  open(id = this.#current) {
    const slot = this.#slots.get(id);
    if (!slot || !this.scene?.host) return;
    this.#current = id;
    box("drawer").hidden = false;
    box("open-drawer").ariaExpanded = "true";
    for (const other of this.#slots.values()) {
      other.place.hidden = other !== slot;
      other.tab.ariaPressed = String(other === slot);
    }
    this.say(slot.failure ?? "", true);
    slot.panel ??= slot.kind.make(slot.place, this);
    this.show(this.scene);
    if (!matchMedia("(pointer: coarse)").matches) slot.panel.focus?.();
  }

  close() {
    box("drawer").hidden = true;
    box("open-drawer").ariaExpanded = "false";
  }

  /** Whether a place in a file can be shown, which takes the panel of files. */
  get showsFiles() {
    return this.#slots.has("files");
  }

  /** @param {string} path @param {number} line */
  goTo(path, line) {
    this.open("files");
    this.#slots.get("files")?.panel?.goTo?.(path, line);
  }

  /** Has every panel read the files again, as after a new connection. */
  forget() {
    for (const slot of this.#slots.values()) slot.edition = -1;
    this.say("");
  }

  /** @param {Scene} scene */
  show(scene) {
    if (this.#isStatusPassing && scene.edition !== this.scene?.edition) this.say("");
    this.scene = scene;
    box("open-drawer").hidden = !scene.host || !this.isOffered;
    if (!scene.host || box("drawer").hidden) return;
    for (const [id, { place }] of this.#slots) place.inert = scene.host.has_saved_rules && !FIT_FOR_SAVES.includes(id);
    for (const [id, title] of Object.entries({
      "undo-edit": scene.host.undo_edit,
      "redo-edit": scene.host.redo_edit,
    })) {
      part(id, HTMLButtonElement).disabled = title === null;
      box(id).title = title ?? "";
    }
    this.#slots.get(this.#current)?.panel?.show?.(scene);
    void this.#catchUp();
  }

  async #catchUp() {
    if (this.#isReading) return;
    this.#isReading = true;
    let slot = this.#slots.get(this.#current);
    while (slot && this.scene && slot.edition !== this.scene.edition) {
      slot.edition = this.scene.edition;
      await this.#read(slot);
      slot = this.#slots.get(this.#current);
    }
    this.#isReading = false;
  }

  /** Why a panel cannot read the files is said only while it is open, and only until it can. @param {Slot} slot */
  async #read(slot) {
    const earlier = slot.failure;
    try {
      await slot.panel?.read?.();
      delete slot.failure;
    } catch (error) {
      slot.failure = reason(error);
    }
    if (slot.kind.id !== this.#current) return;
    if (slot.failure || box("drawer-status").textContent === earlier) this.say(slot.failure ?? "", true);
  }

  /** @param {import("../scene").DesignAsk} question @returns {Promise<any>} */
  ask(question) {
    this.#isStatusPassing = true;
    const answer = this.link.ask({ ask: "design", ...question });
    this.#unanswered.add(answer);
    return answer.finally(() => this.#unanswered.delete(answer));
  }

  /** Waits for the edits that are on their way, such as that of a cell which was left for a button. */
  async settled() {
    while (this.#unanswered.size > 0) {
      await Promise.allSettled(this.#unanswered);
      // A panel may have been holding its next question until that answer.
      await new Promise((resolve) => setTimeout(resolve));
    }
  }

  /** Writes in the line under the panels. @param {string} text @param {boolean} isBad */
  say(text, isBad = false) {
    // Word of an edit may come just before the scene that shows it, so it lasts until something else is asked.
    this.#isStatusPassing = isBad;
    box("drawer-status").textContent = text;
    box("drawer-status").classList.toggle("bad", isBad);
  }

  /**
   * Waits for something, and says why if it fails.
   * @template T @param {Promise<T>} work
   * @param {boolean} mayChangeFiles Whether it may do so even if it fails. The reason then outlasts that change.
   * @returns {Promise<T | undefined>}
   */
  async attempt(work, mayChangeFiles = false) {
    const { tab } = this.#slots.get(this.#current) ?? {};
    this.say("");
    try {
      return await work;
    } catch (error) {
      const isLeft = tab?.ariaPressed === "false";
      this.say(isLeft ? `In ${tab.textContent}: ${reason(error)}` : reason(error), true);
      if (mayChangeFiles) this.#isStatusPassing = false;
      return undefined;
    }
  }
}
