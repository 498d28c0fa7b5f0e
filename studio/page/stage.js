// Puts an action together from clicks. Every action that fits the clicks so far is a thread, so clicking a
// token and then a cell needs no choice between moving and attacking unless both would fit.

import { box, fill, html, part, refill, sentence } from "./dom.js";
import { reason } from "./link.js";

/** @typedef {import("./scene").Thread} Thread */

/** The actions that a first click on the board can begin. The rest wait for their buttons. @param {Thread[]} opening */
function clickable(opening) {
  return opening.some((it) => it.is_direct && it.next.length > 0) ? opening.filter((it) => it.is_direct) : opening;
}

/** The offers that a click on a cell could mean, if a stack makes that several.
 * @param {Thread[]} threads @param {string[]} words */
function inStack(threads, words) {
  const offered = threads.flatMap((it) => it.next);
  const meant = [...new Set(words)].flatMap((word) => offered.find((it) => it.word === word) ?? []);
  return meant.length > 1 && meant.some((it) => it.stacked_on !== null) ? meant : [];
}

/** What has been picked, and then the rest of the action's form with the next choice marked. @param {Thread} thread */
function form({ words, choices, is_whole }) {
  const [next, ...rest] = choices.slice(Math.min(words.length, choices.length) - 1);
  const wanted =
    is_whole || !next ? [] : [" ", html("mark", {}, next.toLowerCase()), ` ${rest.join(" ").toLowerCase()}`];
  return html("span", { class: "form" }, html("b", {}, sentence(words.join(" ").replaceAll("_", " "))), ...wanted);
}

export class Stage {
  /** The threads after each click. The first entry is every action that can be begun. @type {Thread[][]} */
  #steps = [[]];
  /** Clicks are dealt with in order, each once the last has been answered. */
  #queue = Promise.resolve();
  #pending = 0;
  #question = "";
  #idle = "";
  #stamp = -1;
  /** @type {string | null} */
  #lastPicked = null;
  /** The stack that was last clicked, until it is picked from: its offers, and the threads that take it all.
   * @type {{offers: Thread["next"], whole: Thread[]} | null} */
  #stack = null;

  /** @param {import("./link.js").Link} link @param {(legal: string[], picked: string[], words: Set<string>) => void} mark */
  constructor(link, mark) {
    this.link = link;
    this.mark = mark;
  }

  get #threads() {
    return this.#steps[this.#steps.length - 1];
  }

  /** The threads that a click may carry on. */
  get #open() {
    return this.#steps.length === 1 ? clickable(this.#threads) : this.#threads;
  }

  /** @param {() => Promise<void> | void} work */
  #then(work) {
    document.body.setAttribute("aria-busy", String(++this.#pending > 0));
    this.#queue = this.#queue
      .then(work)
      .catch((error) => this.#refuse(reason(error)))
      .finally(() => {
        this.#draw();
        document.body.setAttribute("aria-busy", String(--this.#pending > 0));
      });
  }

  /** @param {string} text */
  #refuse(text) {
    box("refusal").textContent = sentence(text);
  }

  /** @param {string[][]} threads @returns {Promise<Thread[]>} */
  #ask(threads) {
    return this.link.ask({ ask: "stage", threads });
  }

  /** Takes up a new scene. What was half chosen stays, as far as it is still legal.
   * @param {Thread[]} opening @param {string} question @param {string} idle What to say if there is nothing to choose.
   * @param {number} stamp */
  reset(opening, question, idle, stamp) {
    const begun = this.#steps.length > 1 && opening.length > 0 ? this.#threads : [];
    if (stamp !== this.#stamp && begun.length === 0) this.#refuse("");
    if (stamp !== this.#stamp || opening.length === 0) this.#stack = null;
    this.#question = question;
    this.#idle = idle;
    this.#stamp = stamp;
    this.#steps = begun.length > 0 ? [opening, begun] : [opening];
    if (begun.length === 0) return this.#draw();
    this.#then(async () => {
      if (this.#steps.length === 1) return;
      const alive = (await this.#ask(this.#threads.map((it) => it.words))).filter(
        (it) => it.is_whole || it.next.length > 0,
      );
      this.#steps = alive.length > 0 ? [this.#steps[0], alive] : [this.#steps[0]];
    });
  }

  back() {
    this.#then(() => {
      this.#refuse("");
      this.#lastPicked = null;
      if (this.#stack) this.#stack = null;
      else if (this.#steps.length > 1) this.#steps.pop();
    });
  }

  /** @param {Thread} thread */
  async #play(thread) {
    this.#steps.length = 1;
    this.#stack = null;
    this.#refuse("");
    await this.link.ask({ ask: "play", words: thread.words });
  }

  /** @param {Thread[]} threads */
  async #advance(threads) {
    this.#stack = null;
    const [only, ...others] = threads;
    const isDone = only.next.length === 0 || (part("quick", HTMLInputElement).checked && !only.is_open_ended);
    this.#refuse("");
    if (others.length === 0 && only.is_whole && isDone) return this.#play(only);
    this.#steps.push(threads);
  }

  /** Asks which of a stack is meant, if a click on its cell leaves that open. @param {string[]} words */
  async #openStack(words) {
    const fitsNow = this.#open.some((thread) => thread.next.some((it) => words.includes(it.word)));
    const mayRestart = !fitsNow && this.#lastPicked !== words[0] && this.#threads.every((it) => it.words.length === 2);
    const threads = mayRestart ? clickable(this.#steps[0]) : this.#open;
    const offers = inStack(threads, words);
    if (offers.length === 0) return false;
    if (mayRestart) this.#steps.length = 1;
    const wantsTokens = threads.filter((it) => it.is_open_ended && it.next.some((offer) => offer.sort === "token"));
    const tried = await this.#ask(wantsTokens.map((it) => [...it.words, `${words[0]}:all`]));
    this.#stack = { offers, whole: tried.filter((it) => it.is_whole || it.next.length > 0) };
    this.#refuse("");
    return true;
  }

  /** Picks something that goes by any of these words. @param {string[]} words */
  pick(words, isCell = false) {
    this.#then(async () => {
      this.#stack = null;
      if (isCell && (await this.#openStack(words))) return;
      const extend = (/** @type {Thread[]} */ threads) =>
        threads.flatMap((thread) => {
          const word = words.find((it) => thread.next.some((option) => option.word === it));
          return word ? [[...thread.words, word]] : [];
        });
      const longer = extend(this.#open);
      const afresh = extend(clickable(this.#steps[0]));
      const whole = this.#threads.filter((it) => it.is_whole);
      const isAgain = this.#steps.length > 1 && this.#lastPicked === words[0];
      this.#lastPicked = longer.length > 0 ? words[0] : null;
      if (longer.length > 0) return this.#advance(await this.#ask(longer));
      if (isAgain && whole.length === 1) return this.#play(whole[0]);
      if (isAgain) return void this.#steps.pop();
      if (this.#threads.length === 0) return this.#refuse(this.#idle);
      // Another of one's own tokens starts over, but a cell that could be a whole action is not played by a slip.
      const restarted = this.#steps.length > 1 && afresh.length > 0 ? await this.#ask(afresh) : [];
      if (
        restarted.length > 0 &&
        !restarted.some((it) => it.is_whole) &&
        this.#threads.every((it) => it.words.length === 2)
      ) {
        this.#steps.length = 1;
        this.#lastPicked = words[0];
        return this.#advance(restarted);
      }
      await this.#explain(words[0], isCell);
    });
  }

  /** Says why a word cannot come next. @param {string} word @param {boolean} isCell */
  async #explain(word, isCell) {
    const asking = this.#open.filter((it) => it.next.length > 0);
    const onBoard = asking.filter((it) => it.next.some((option) => option.is_on_board));
    if (isCell && onBoard.length === 0) return this.#refuse("No cell is wanted now; pick a button or a card.");
    const tried = await this.#ask((onBoard.length > 0 ? onBoard : asking).map((it) => [...it.words, word]));
    const reasons = new Map(
      tried.map((it) => [it.is_unfinished && it.refusal ? `nothing can follow ${word} now` : it.refusal, it.words[0]]),
    );
    const lines = [...reasons]
      .filter(([why]) => why)
      .map(([why, name]) => (reasons.size > 1 ? `${sentence(name)}: ${why}.` : `${why}.`));
    this.#refuse(lines.slice(0, 3).join("\n") || `${word} cannot be picked now.`);
  }

  #buttons() {
    const threads = this.#threads;
    const isOpening = this.#steps.length === 1;
    /** @param {string} key @param {string} text @param {() => void} click @param {import("./dom.js").Attributes} more */
    const button = (key, text, click, more) => {
      const element = html("button", { "data-key": key, ...more }, text);
      // The second half of a double click would land on the next phase's button.
      element.addEventListener("click", (event) => event.detail < 2 && this.#pending === 0 && click());
      return element;
    };
    const back = button("back", "Back (Esc)", () => this.back(), { class: "quiet" });
    if (this.#stack) {
      const { offers, whole } = this.#stack;
      const each = offers.map((it) =>
        button(`word ${it.word}`, it.label, () => this.pick([it.word]), { class: "word", "data-card": it.word }),
      );
      const all = () => this.#then(() => this.#advance(whole));
      return [...each, whole.length > 0 && button("stack", "The whole stack", all, { class: "word" }), back];
    }
    const named = (/** @type {Thread} */ thread) => sentence(thread.words.join(" ").replaceAll("_", " "));
    const whole = threads
      .filter((it) => it.is_whole)
      .map((it) =>
        button(`play ${it.words[0]}`, named(it), () => this.#then(() => this.#play(it)), {
          class: isOpening ? "whole" : "whole primary",
          title: it.text,
        }),
      );
    const narrowing = threads
      .filter((it) => threads.some((other) => other !== it && (!isOpening || other.next.length > 0)))
      .filter((it) => it.next.length > 0 && !it.is_whole)
      .map((it) =>
        button(
          `action ${it.words[0]}`,
          `${sentence(it.words[0].replaceAll("_", " "))}…`,
          () => this.#then(() => this.#advance([it])),
          { class: "action", title: it.text },
        ),
      );
    const offered = (isOpening && threads.filter((it) => it.next.length > 0).length > 1 ? [] : threads)
      .flatMap((it) => it.next)
      .filter((it) => !it.is_on_board);
    const options = [...new Map(offered.map((it) => [it.word, it])).values()].map((it) =>
      button(`word ${it.word}`, it.label, () => this.pick([it.word]), {
        class: "word",
        "data-card": (it.sort === "card" || it.sort === "token") && it.word,
      }),
    );
    return isOpening ? [...narrowing, ...options, ...whole] : [...whole, ...narrowing, ...options, back];
  }

  #draw() {
    const threads = this.#threads;
    const isOpening = this.#steps.length === 1;
    const next = this.#open.flatMap((it) => it.next);
    const cells = next.filter((it) => it.is_on_board).map((it) => it.stacked_on ?? it.word);
    const [first] = threads;
    const opening = first
      ? this.#question || (cells.length > 0 ? "Pick a marked cell, or an action." : "Pick an action.")
      : `${this.#question} ${this.#idle}`.trim();
    const advice = threads.some((it) => it.is_whole) ? "Confirm it, or pick more." : threads.length === 1 && first.text;
    fill(box("asking"), ...(isOpening ? [opening] : [...threads.map(form), html("span", { class: "soft" }, advice)]));
    if (this.#stack) fill(box("asking"), "Pick from the stack.");
    box("prompt").classList.toggle("window", this.#question !== "");
    refill(box("options"), this.#buttons(), part("board", SVGSVGElement));
    const picked = isOpening ? [] : threads.flatMap((it) => it.words.slice(1).map((word) => word.split(":")[0]));
    this.mark(cells, picked, new Set(next.map((it) => it.word)));
  }
}
