// A project's game at the table. A page opens only one.

import { drawer, link } from "../page/app.js";
import { box, html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { enter, rename } from "./address.js";
import { forTheStudio } from "./advice.js";
import { Bar } from "./bar.js";
import { LocalTable } from "./local-table.js";
import { failureCover } from "./mending.js";
import { hasOpponents, seatingCommands } from "./seating.js";

/** @typedef {import("../page/scene").Scene} Scene */

const ONE_SIDE = "All the players are on one side in this game, so you take every seat.";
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

  /** @param {Scene} scene */
  #follow(scene) {
    const { record } = this.project;
    const opening = scene.host?.opening;
    this.#hasMoves = scene.moments > 1 || scene.notes.length > 0;
    this.#scene = scene;
    this.#arrive(scene);
    // A save of some other game does not change what the project is.
    if (opening?.[0] !== record.opening[0]) return;
    if (record.title === scene.name && JSON.stringify(opening) === JSON.stringify(record.opening)) return;
    record.title = scene.name;
    record.opening = opening;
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
    this.bar.say(`Opened the save: ${reply} “Previous game” brings back the one that you were playing.`);
  }

  async #runErrands() {
    const { record } = this.project;
    const { seating, packs = [], save, message = "", place } = record.errands;
    try {
      this.bar.say(message);
      if (seating) {
        await this.seat(seating);
        // Any scene that those commands caused comes before this answer.
        await link.run("look");
      }
      for (const pack of packs) await link.run(`with "${pack}"`);
      if (save) await this.load(save);
    } catch (error) {
      this.bar.say(forTheStudio(reason(error)));
    }
    record.errands = {};
    cover(null);
    this.#isHoldingScenes = false;
    if (this.#scene) link.hear({ scene: this.#scene });
    if (place) drawer.goTo(place.path, place.line);
    await this.project.keep();
  }
}
