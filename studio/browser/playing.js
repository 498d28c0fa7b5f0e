// A project's game at the table. A page opens only one.

import { drawer, link, savedGame } from "../page/app.js";
import { box, html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { enter, rename } from "./address.js";
import { Bar } from "./bar.js";
import { LocalTable } from "./local-table.js";
import { failureCover } from "./mending.js";
import { hasOpponents, seatingCommands } from "./seating.js";

/** @typedef {import("../page/scene").Scene} Scene */

/** How many are quoted after a drop. */
const MOST_WARNINGS = 3;
const ONE_SIDE = "All the players are on one side in this game, so you take every seat.";
const SET_ASIDE = "“Previous game”, in the menu, brings back the one that you were playing.";
const PARTED =
  "This was changed in another tab, so what you do here is now kept as a separate copy. Nothing was overwritten.";

/** Lays something over the table, in the place of whatever was there. @param {HTMLElement | null} element */
export function cover(element) {
  document.querySelector("body > .cover")?.remove();
  box("table").inert = element !== null;
  if (element) document.body.append(element);
}

export class Playing {
  /** @type {(scene: Scene) => void} */
  #arrive = () => {};
  /** @type {Scene | null} */
  #scene = null;
  /** Until the seats are given out, a scene would show a bot's hand and welcome the wrong person. */
  #isHoldingScenes = true;
  #hasMoves = false;
  /** What was wrong with the files when the game was taken up. */
  #mistake = "";

  /** @param {import("./project.js").Project} project */
  constructor(project) {
    const { record } = project;
    this.project = project;
    this.bar = new Bar(project);
    cover(html("div", { class: "cover waiting", role: "status" }, `Opening ${record.title}…`));
    enter(record.id);
    project.addEventListener("parted", () => {
      rename(record.id);
      this.bar.say(PARTED);
    });
    addEventListener("beforeunload", (event) => {
      const isAtRisk = record.isUnexported || (project.failure !== null && this.#hasMoves);
      if (isAtRisk && !project.isKept) event.preventDefault();
    });

    const { hear } = link;
    link.hear = (update) => {
      if ("scene" in update && update.scene.notice?.needs_mending) this.#mistake = update.scene.notice.text;
      if (!this.#isHoldingScenes || !("scene" in update)) hear(update);
      if ("scene" in update) this.#follow(update.scene);
    };
    /** @type {Promise<Scene>} */
    const firstScene = new Promise((resolve) => (this.#arrive = resolve));
    /** Settles once the game can be played. */
    this.ready = firstScene.then(() => this.#runErrands());
    this.table = new LocalTable({
      files: project.files,
      opening: record.opening,
      onChange: (changes) => project.change(changes),
      onFailure: (text) => void project.keep().then(() => cover(failureCover(project, text))),
    });
    link.open(this.table);
  }

  #showMistake() {
    const place = this.#mistake.match(/--> (.+):(\d+):\d+$/m);
    if (place) drawer.goTo(place[1], Number(place[2]));
    else drawer.open("files");
  }

  /** @param {Scene} scene */
  #follow(scene) {
    const { record } = this.project;
    this.#hasMoves = scene.moments > 1 || scene.notes.length > 0;
    this.#scene = scene;
    this.#arrive(scene);
    const { host } = scene;
    // A save of some other game, or under other rules, does not change what the project is.
    if (host?.opening[0] !== record.opening[0] || host.has_saved_rules) return;
    const facts = {
      title: record.isRenamed ? record.title : scene.name,
      opening: host.opening,
      lastEdit: host.undo_edit,
    };
    if (JSON.stringify({ ...record, ...facts }) === JSON.stringify(record)) return;
    Object.assign(record, facts);
    void this.project.keep();
  }

  /** @param {import("./storage.js").Seating} seating */
  async seat(seating) {
    for (const line of this.#scene ? seatingCommands(this.#scene, seating) : []) await link.run(line);
    const players = this.#scene?.players ?? [];
    if (seating === "bots" && players.length > 1 && !hasOpponents(players)) this.bar.say(ONE_SIDE);
  }

  /** @param {string} text */
  async load(text) {
    const reply = await link.ask({ ask: "load", text });
    this.bar.say(`Opened the save: ${reply} ${SET_ASIDE}`);
    savedGame.showNotes();
  }

  async #startAfresh() {
    if (!this.#hasMoves && !this.#scene?.host?.has_saved_rules) return;
    await link.run("restart");
    this.bar.say(`This is a new game. ${SET_ASIDE}`);
  }

  /** @param {string} message What they follow. */
  async #tellWarnings(message) {
    /** @type {{problems: {is_warning: boolean, message: string}[]}} */
    const { problems } = await drawer.ask({ panel: "files", do: "read", path: null });
    const warnings = problems.filter((problem) => problem.is_warning);
    if (warnings.length === 0) return;
    const count = warnings.length === 1 ? "a warning" : `${warnings.length} warnings`;
    const first = warnings.slice(0, MOST_WARNINGS).map((warning) => warning.message.split("\n")[0]);
    if (warnings.length > MOST_WARNINGS) first.push("…");
    this.bar.say([`${message} The game has ${count}, given in full in Files, under “Design”:`, ...first].join("\n"));
  }

  async #runErrands() {
    const { record } = this.project;
    const { startsAfresh, seating, packs = [], save, showsNotes, tellsWarnings, message = "", place } = record.errands;
    try {
      this.bar.say(message);
      if (startsAfresh) await this.#startAfresh();
      if (showsNotes) savedGame.showNotes();
      if (seating) {
        await this.seat(seating);
        // Any scene that those commands caused comes before this answer.
        await link.run("look");
      }
      for (const pack of packs) await link.run(`with "${pack}"`);
      if (tellsWarnings) await this.#tellWarnings(message);
      if (save) await this.load(save);
    } catch (error) {
      this.bar.say(reason(error));
    }
    record.errands = {};
    cover(null);
    this.#isHoldingScenes = false;
    if (this.#scene) link.hear({ scene: this.#scene });
    if (place) drawer.goTo(place.path, place.line);
    else if (this.#mistake) this.#showMistake();
    await this.project.keep();
  }
}
