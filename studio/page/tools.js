// The clock's button, and the host's tools: undo, saves, editing and settings.

import { box, fill, html, part, sentence } from "./dom.js";
import { invite } from "./invite.js";
import { reason } from "./link.js";

/** @typedef {import("./scene").Scene} Scene */

const LARGEST_SAVE = 24 << 20;
const WAY_BACK = "“Previous game” brings back the one that you are playing.";
/** In milliseconds. @type {[string, string][]} */
const PACES = [
  ["0", "at once"],
  ["300", "quickly"],
  ["700", "steadily"],
  ["1500", "slowly"],
];

/** @param {string} id @param {[string, string][]} options @param {string} [chosen] */
function offer(id, options, chosen) {
  const select = part(id, HTMLSelectElement);
  const from = JSON.stringify(options);
  if (select.dataset.from !== from) fill(select, ...options.map(([value, text]) => html("option", { value }, text)));
  select.dataset.from = from;
  if (chosen) select.value = chosen;
}

/** What the clock's button says and does. @param {Scene} scene */
export function clockControl({ clock, paused_by: pausedBy }) {
  if (clock?.mode === "running") return { text: "Pause", command: "pause" };
  if (clock?.mode === "stepped") return { text: "Wait", command: "wait next" };
  return { text: clock?.now || pausedBy ? "Resume" : "Start", command: "resume" };
}

export class Tools {
  isEditing = false;
  /** @type {Scene | null} */
  #scene = null;

  /**
   * @param {import("./link.js").Link} link @param {import("./console.js").Console} console
   * @param {import("./saved-game.js").SavedGame} savedGame @param {() => void} redraw
   */
  constructor(link, console, savedGame, redraw) {
    this.link = link;
    this.savedGame = savedGame;
    const file = part("file", HTMLInputElement);
    const look = part("look", HTMLSelectElement);
    const pace = part("pace", HTMLSelectElement);
    const takebacks = part("takebacks", HTMLInputElement);
    const clicks = {
      undo: () => console.run("undo"),
      redo: () => console.run("redo"),
      restart: () => (this.#scene?.is_over || confirm(`Start again? ${WAY_BACK}`)) && console.run("restart"),
      recover: () =>
        confirm(`Go back to the previous game, for everyone? ${WAY_BACK}`) && console.say(link.ask({ ask: "recover" })),
      clear: () => console.run("clear"),
      pause: () => this.#scene && console.run(clockControl(this.#scene).command),
      save: () => console.say(this.#save()),
      load: () => file.click(),
      invite: () => this.#scene?.host && invite(this.#scene.host),
      edit: () => {
        this.isEditing = !this.isEditing;
        redraw();
      },
    };
    for (const [id, click] of Object.entries(clicks)) box(id).addEventListener("click", click);
    look.addEventListener("change", () => console.run(`look ${look.value}`));
    pace.addEventListener("change", () => console.run(`pace ${pace.value}ms`));
    takebacks.addEventListener("change", () => console.run(`takebacks ${takebacks.checked ? "on" : "off"}`));
    file.addEventListener("change", () => console.say(this.#load(file)));
  }

  async #save() {
    const href = URL.createObjectURL(new Blob([await this.link.ask({ ask: "save" })]));
    html("a", { href, download: `${this.#scene?.game}.sandtable` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 10_000);
    return "";
  }

  /** @param {HTMLInputElement} input */
  async #load(input) {
    const file = input.files?.[0];
    if (file && file.size > LARGEST_SAVE) throw new Error("That file is too large to send; type `load FILE` instead.");
    const text = await file?.text();
    input.value = "";
    if (text === undefined || !confirm(`Open ${file?.name} for everyone at the table? ${WAY_BACK}`)) return "";
    const reply = await this.link.ask({ ask: "load", text });
    this.savedGame.showNotes();
    return reply;
  }

  /** Removes the token on a cell, or places one there. @param {string} cell @param {import("./scene").Piece | undefined} top */
  edit(cell, top) {
    const [owner, card] = ["edit-owner", "edit-card"].map((id) => part(id, HTMLSelectElement).value);
    const remove = () => this.link.run(`remove ${cell}`);
    // What lies flat can be stood on, so it is removed only if nothing can be placed there.
    const done =
      top?.layer === 0
        ? remove()
        : this.link.run(`put ${owner} ${card} ${cell}`).catch((error) => (top ? remove() : Promise.reject(error)));
    void done.then(() => "", reason).then((text) => (box("edit-refusal").textContent = sentence(text)));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#scene = scene;
    const { host, clock } = scene;
    box("clock").hidden = !clock;
    box("pause").hidden = !scene.takes_part || scene.is_over || (clock?.mode === "stepped" && !host);
    box("pause").textContent = clockControl(scene).text;
    box("pause").classList.toggle("primary", clock?.mode === "paused");
    box("host-tools").hidden = !host;
    box("host-settings").hidden = !host;
    box("editor").hidden = !this.isEditing;
    box("prompt").hidden = this.isEditing;
    if (host) this.#showHostTools(scene, host);
  }

  /** @param {Scene} scene @param {import("./scene").HostTools} host */
  #showHostTools(scene, host) {
    box("console").hidden = false;
    box("edit").setAttribute("aria-pressed", String(this.isEditing));
    part("undo", HTMLButtonElement).disabled = scene.moments < 2;
    part("redo", HTMLButtonElement).disabled = !host.can_redo;
    part("takebacks", HTMLInputElement).checked = host.allows_takebacks;
    box("recover").hidden = !host.can_recover;
    /** @type {[string, string][]} */
    const seats = scene.players.map(({ id, name }) => [id, name]);
    /** @type {[string, string][]} */
    const views = seats.map(([id, name]) => [id, `See as ${name}`]);
    const pace = String(host.pace);
    offer(
      "edit-card",
      host.cards.map(({ id, name }) => [id, name]),
    );
    offer("edit-owner", [...seats, ["none", "nobody"]]);
    offer("look", [["all", "See everything"], ["turn", "See as whoever acts"], ...views], host.look);
    offer(
      "pace",
      PACES.some(([value]) => value === pace) ? PACES : [...PACES, [pace, `every ${host.pace / 1000} s`]],
      pace,
    );
  }
}
