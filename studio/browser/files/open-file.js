// One file in the editor: what has been typed, against what the table holds.

import { ChangeSet, Transaction } from "@codemirror/state";

/**
 * As much of the drawer as the panel of files needs.
 * @typedef {Pick<import("../../page/design/drawer.js").Drawer, "scene" | "ask" | "say" | "attempt">} Holder
 */

/** Typing after so long a pause is another step for Undo. */
const RUN_MS = 20_000;

/** The least change that makes one text of another. @param {string} old @param {string} text */
function difference(old, text) {
  const most = Math.min(old.length, text.length);
  let from = 0;
  while (from < most && old[from] === text[from]) from++;
  let end = 0;
  while (end < most - from && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
  return { from, to: old.length - end, insert: text.slice(from, text.length - end) };
}

export class OpenFile {
  /** Whether anything has been typed that the table has not got. */
  isDirty = false;
  /** Set if the file was changed just where it was being typed in. Its text is null if it has gone.
   * @type {{text: string | null} | null} */
  rival = null;
  #lastWritten = -Infinity;

  /** @param {string} path @param {import("@codemirror/view").EditorView} view */
  constructor(path, view) {
    this.path = path;
    this.view = view;
    /** What the table was last known to hold. */
    this.base = this.text;
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** Makes the next typing a new step for Undo. */
  endRun() {
    this.#lastWritten = -Infinity;
  }

  /** @param {import("@codemirror/state").ChangeSpec} changes @param {boolean} canBeUndone In the editor. */
  #apply(changes, canBeUndone) {
    this.view.dispatch({
      changes,
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(canBeUndone)],
    });
  }

  /** Takes in what the table now holds, and keeps whatever has been typed. @param {string | null} stored */
  hear(stored) {
    this.rival = null;
    if (stored === this.base) return;
    this.endRun();
    if (stored === null) {
      this.rival = { text: null };
      return;
    }
    if (this.isDirty && stored !== this.text && this.base !== this.text) {
      const theirs = difference(this.base, stored);
      const mine = difference(this.base, this.text);
      if (theirs.from <= mine.to && mine.from <= theirs.to) {
        this.rival = { text: stored };
        return;
      }
      this.#apply(ChangeSet.of(theirs, this.base.length).map(ChangeSet.of(mine, this.base.length)), false);
    } else {
      this.#apply(difference(this.text, stored), false);
    }
    this.base = stored;
  }

  /** Ends a clash. @param {string} stored @param {boolean} keepsTyping */
  settle(stored, keepsTyping) {
    if (!keepsTyping) this.#apply(difference(this.text, stored), true);
    this.base = stored;
    this.isDirty = keepsTyping;
    this.rival = null;
  }

  /** Writes what has been typed, unless it clashes. @param {Holder} drawer */
  async save(drawer) {
    while (this.isDirty && !this.rival) {
      const { path, base, text: typed } = this;
      const text = typed.replace(/\p{Surrogate}/gu, "\ufffd");
      const continues = performance.now() - this.#lastWritten < RUN_MS;
      /** @type {import("../../page/scene").TextWritten} */
      const answer = await drawer.ask({ panel: "files", do: "write", path, base, text, continues });
      if (answer.is_written) {
        this.base = answer.text;
        this.isDirty = this.text !== typed;
        this.#lastWritten = performance.now();
        return;
      }
      this.hear(answer.text);
    }
  }
}
