// The command box, the clock's button, and the host's tools: undo, saves, editing and invitations.

import { box, fill, html, part, sentence } from "./dom.js";
import { reason } from "./link.js";

/** @typedef {import("./scene").Scene} Scene */

const LARGEST_SAVE = 24 << 20;
const WAY_BACK = "“Previous game” brings back the one that you are playing.";

/** @param {string} id @param {[string, string][]} options @param {string} [chosen] */
function offer(id, options, chosen) {
  const select = part(id, HTMLSelectElement);
  if (select.dataset.from !== JSON.stringify(options))
    fill(select, ...options.map(([value, text]) => html("option", { value }, text)));
  select.dataset.from = JSON.stringify(options);
  if (chosen) select.value = chosen;
}

export class Tools {
  isEditing = false;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {string[]} */
  #typed = [];

  /** @param {import("./link.js").Link} link @param {() => void} redraw */
  constructor(link, redraw) {
    this.link = link;
    const file = part("file", HTMLInputElement);
    const look = part("look", HTMLSelectElement);
    const clicks = {
      undo: () => this.run("undo"),
      redo: () => this.run("redo"),
      restart: () => (this.#scene?.is_over || confirm(`Start again? ${WAY_BACK}`)) && this.run("restart"),
      recover: () =>
        confirm(`Go back to the previous game, for everyone? ${WAY_BACK}`) &&
        this.#say(this.link.ask({ ask: "recover" })),
      clear: () => this.run("clear"),
      pause: () =>
        this.run({ running: "pause", paused: "resume", stepped: "wait next" }[this.#scene?.clock?.mode ?? "paused"]),
      save: () => this.#say(this.#save()),
      load: () => file.click(),
      invite: () => part("invitation", HTMLDialogElement).showModal(),
      edit: () => ((this.isEditing = !this.isEditing), redraw()),
    };
    for (const [id, click] of Object.entries(clicks)) box(id).addEventListener("click", click);
    look.addEventListener("change", () => this.run(`look ${look.value}`));
    file.addEventListener("change", () => this.#say(this.#load(file)));
    this.#listenToConsole();
  }

  #listenToConsole() {
    const command = part("command", HTMLInputElement);
    let back = 0;
    box("console").addEventListener("submit", (event) => {
      event.preventDefault();
      const line = command.value.trim();
      command.value = "";
      back = 0;
      if (line) this.#typed.push(line);
      void this.#say(line ? this.link.run(line).then((reply) => `> ${line}\n${reply.text}`) : Promise.resolve(""));
    });
    command.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      back = Math.max(0, Math.min(this.#typed.length, back + (event.key === "ArrowUp" ? 1 : -1)));
      command.value = this.#typed[this.#typed.length - back] ?? "";
    });
  }

  /** Shows what came of something, above the command box. @param {Promise<string>} outcome */
  async #say(outcome) {
    const output = box("output");
    const [text, isBad] = await outcome.then(
      (text) => [text, false],
      (error) => [reason(error), true],
    );
    output.textContent = String(text);
    output.hidden = !text;
    output.classList.toggle("bad", Boolean(isBad));
  }

  /** Runs a command, and speaks only if it fails. @param {string} line */
  run(line) {
    void this.#say(this.link.run(line).then(() => ""));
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
    return this.link.ask({ ask: "load", text });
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
    const { host, clock } = (this.#scene = scene);
    box("clock").hidden = !clock;
    box("pause").hidden = !scene.may_pause || scene.is_over || (clock?.mode === "stepped" && !host);
    box("pause").textContent = { running: "Pause", paused: clock?.now ? "Resume" : "Start", stepped: "Wait" }[
      clock?.mode ?? "paused"
    ];
    box("pause").classList.toggle("primary", clock?.mode === "paused");
    box("host-tools").hidden = !host;
    box("editor").hidden = !this.isEditing;
    box("prompt").hidden = this.isEditing;
    if (!host) return;
    box("edit").setAttribute("aria-pressed", String(this.isEditing));
    part("undo", HTMLButtonElement).disabled = scene.moments < 2;
    part("redo", HTMLButtonElement).disabled = !host.can_redo;
    box("recover").hidden = !host.can_recover;
    /** @type {[string, string][]} */
    const seats = scene.players.map(({ id, name }) => [id, name]);
    offer(
      "edit-card",
      host.cards.map(({ id, name }) => [id, name]),
    );
    offer("edit-owner", [...seats, ["none", "nobody"]]);
    offer(
      "look",
      [
        ["all", "See everything"],
        ["turn", "See as whoever acts"],
        ...seats.map(([id, name]) => /** @type {[string, string]} */ ([id, `See as ${name}`])),
      ],
      host.look,
    );
    box("look").hidden = !scene.has_secrets;
    const links = host.links.map(({ name, path }) =>
      html("p", {}, html("b", {}, name), html("a", { href: path, target: "_blank" }, location.origin + path)),
    );
    if (!part("invitation", HTMLDialogElement).open) fill(box("links"), ...links);
  }
}
