// The log, what has just happened, and the notes that people pin to a moment.

import { Redrawing, box, fill, html, part, sentence } from "./dom.js";
import { reason } from "./link.js";

/** @typedef {import("./scene").Scene} Scene */

const MOST_DICE = 24;

/** @param {import("./scene").LogLine} line */
const drawLine = ({ text, weight }) => html("p", { class: weight }, text);

/** @param {import("./scene").Told} told */
const drawTold = ({ lines }) => html("li", {}, ...lines.map(drawLine));

/** @param {import("./scene").Note} note */
const drawNote = ({ by, text }) => html("li", { class: "pinned" }, html("b", {}, `${by}'s note: `), text);

/** Has the writer of a note choose among the people who play, starting from whoever is to act. @param {Scene} scene */
function offerSeats({ players }) {
  const people = players.filter((it) => it.bot === null);
  const likeliest = people.find((it) => it.is_to_act);
  fill(box("note-seat"), ...people.map((it) => html("option", { value: it.id, selected: it === likeliest }, it.name)));
  box("note-signing").hidden = people.length < 2;
}

export class Log {
  /** Whether the host is a player, who signs notes with a seat's name. */
  signsAsSeat = false;
  /** @type {Scene | null} */
  #scene = null;
  #list = box("log");
  /** It keeps to its end until someone scrolls up, and again once they scroll back down. */
  #isFollowing = true;
  #scrolledTo = 0;
  #redrawing = new Redrawing();
  /** @type {Map<string, Element>} */
  #drawn = new Map();
  #moment = 0;

  /** @param {import("./link.js").Link} link */
  constructor(link) {
    const list = this.#list;
    new ResizeObserver(() => this.#follow()).observe(list);
    // A box that grows for an instant scrolls too, so only a scroll that someone began counts.
    let isHandled = false;
    for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
      list.addEventListener(kind, () => (isHandled = true), { passive: true });
    }
    list.addEventListener("scroll", () => {
      const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 24;
      const hasRisen = list.scrollTop < this.#scrolledTo;
      this.#scrolledTo = list.scrollTop;
      if (isAtEnd) {
        this.#isFollowing = true;
        isHandled &&= hasRisen;
      } else if (isHandled && hasRisen) {
        this.#isFollowing = false;
      } else if (!isHandled) {
        this.#follow();
      }
    });
    this.#listenForNotes(link);
  }

  #follow() {
    if (!this.#isFollowing) return;
    this.#list.scrollTop = this.#list.scrollHeight;
    this.#scrolledTo = this.#list.scrollTop;
  }

  /** @param {import("./link.js").Link} link */
  #listenForNotes(link) {
    const dialog = part("noting", HTMLDialogElement);
    const text = part("note-text", HTMLTextAreaElement);
    // The game may go on while the note is being written.
    let moment = 0;
    box("open-note").addEventListener("click", () => {
      moment = this.#moment;
      const about = box("ticker").lastChild?.textContent;
      box("note-moment").textContent =
        `It is kept with the game for its designer, at this moment${about ? `: ${about}` : "."}`;
      box("note-refusal").textContent = "";
      if (this.signsAsSeat && this.#scene) offerSeats(this.#scene);
      dialog.showModal();
    });
    box("close-note").addEventListener("click", () => dialog.close());
    box("note-form").addEventListener("submit", async (event) => {
      event.preventDefault();
      try {
        const seat = part("note-seat", HTMLSelectElement).value || undefined;
        await link.ask({ ask: "note", text: text.value, moment, seat });
        text.value = "";
        dialog.close();
      } catch (error) {
        box("note-refusal").textContent = sentence(reason(error));
      }
    });
  }

  /** Those that are there already stay, since laying all of them out again would hold up a click.
   * @param {{key: string, draw: () => Element}[]} entries */
  #showEntries(entries) {
    const wanted = new Map(entries.map(({ key, draw }) => [key, this.#drawn.get(key) ?? draw()]));
    for (const [key, element] of this.#drawn) if (!wanted.has(key)) element.remove();
    for (const [at, element] of [...wanted.values()].entries()) {
      if (this.#list.children[at] !== element) this.#list.insertBefore(element, this.#list.children[at] ?? null);
    }
    this.#drawn = wanted;
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    this.#moment = scene.moment;
    box("open-note").hidden = !scene.takes_part;
    const dice = scene.dice
      .slice(0, MOST_DICE)
      .map(({ die, result }) => html("span", { class: "die", title: die }, result));
    fill(box("dice"), ...dice);
    fill(box("ticker"), ...scene.recap.map(drawLine));
    const notes = scene.notes.filter((note) => note.moment <= scene.moment || scene.moment === scene.moments - 1);
    this.#redrawing.ifChanged([scene.log, notes], () => {
      const entries = [
        ...scene.log.map((told) => ({ moment: told.moment, key: JSON.stringify(told), draw: () => drawTold(told) })),
        ...notes.map((note, at) => ({
          moment: note.moment,
          key: JSON.stringify([at, note]),
          draw: () => drawNote(note),
        })),
      ];
      this.#showEntries(entries.sort((a, b) => a.moment - b.moment));
      requestAnimationFrame(() => this.#follow());
    });
  }
}
