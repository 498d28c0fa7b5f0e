// The Studio's first screen: the designer's own projects, and the games.

import { forgetProject } from "../page/design/remembered.js";
import { fill, html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { askProject } from "./alone.js";
import { ask, attempt, confirmed } from "./dialogs.js";
import { choose } from "./dropping.js";
import { exportZip } from "./exporting.js";
import { Project } from "./project.js";
import { copyGame, projectToPlay, startFromTemplate } from "./starting.js";
import { deleteProject, listProjects } from "./storage.js";

/** @typedef {import("./storage.js").ProjectRecord} ProjectRecord */
/** @typedef {import("../page/scene").CarriedFile} CarriedFile */
/** @typedef {{name: string, colour: string | null}} Side */
/** @typedef {{id: string, name: string, text: string, sides: Side[], pictures: CarriedFile[]}} GalleryGame */

const NO_STORAGE =
  "This browser will not keep anything for this page, so your work lasts only until you close it. " +
  "Export before you leave.";

/** @param {CarriedFile} file */
function picture({ path, base64 }) {
  const ending = path.split(".").pop()?.toLowerCase();
  return html("img", { alt: "", src: `data:image/${ending === "svg" ? "svg+xml" : ending};base64,${base64}` });
}

/** A side is drawn in its colour, which may be its name. @param {Side} side */
function counter({ name, colour }) {
  const paint = [colour, name].find((it) => it && CSS.supports("color", it));
  return html("span", { class: "counter", "--paint": paint }, [...name][0] ?? "");
}

/** @param {ProjectRecord} record */
function stateOf({ hasWork, isUnexported, isCopy, changedAt, lastEdit }) {
  const when = new Date(changedAt).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const facts = [
    !hasWork && "A game in play, with no changes",
    hasWork && lastEdit && `Last edit: ${lastEdit}`,
    isCopy && "A copy from a second tab",
    when,
  ].filter(Boolean);
  return html("p", { class: "soft" }, facts.join(" · "), isUnexported && html("b", {}, " · Not exported"));
}

export class Gallery {
  #projects = html("section", { id: "projects", hidden: true });
  #games = html("ul", { id: "games" }, html("li", { class: "soft" }, "Setting out the games…"));
  /** @type {Promise<GalleryGame[]>} */
  #builtIn = askProject({ do: "gallery" }, new Map()).then(({ value }) => value);
  #warning = html("p", { class: "bad", role: "alert", hidden: true }, NO_STORAGE);

  /**
   * @param {(project: Project, options?: {showsPanels?: boolean}) => void} open
   * @param {(files: Promise<import("./dropping.js").Dropped>, name?: string) => void} take
   */
  constructor(open, take) {
    this.open = open;
    this.take = take;
    const banner = html(
      "div",
      { class: "banner" },
      html("h1", {}, "Sandtable Studio"),
      html("p", {}, "Play a game, change a card, and see what it does."),
      html(
        "p",
        { class: "buttons" },
        html("button", { id: "new-game", click: () => this.#start() }, "Start a new game"),
        html("button", { id: "choose-files", click: () => choose("files", take) }, "Open a file…"),
        html("button", { id: "choose-folder", click: () => choose("folder", take) }, "Open a folder…"),
      ),
      html("p", { class: "hint" }, "Or drop a spreadsheet of cards, a pack, a zip, a folder or a save anywhere."),
    );
    const games = html("section", {}, html("h2", {}, "Games to play and copy"), this.#games);
    const shelves = html("div", { class: "shelves" }, this.#warning, this.#projects, games);
    this.element = html("div", { id: "gallery", class: "cover", role: "main" }, banner, shelves);
    document.addEventListener("visibilitychange", () => this.element.isConnected && this.#showProjects());
    void this.#showProjects();
    void this.#showGames();
  }

  /** @param {GalleryGame} [game] */
  #start(game) {
    return attempt("It could not be made", async () => {
      const chooseSheet = (/** @type {string} */ name) => choose("files", (files) => this.take(files, name));
      const project = game ? await copyGame(game) : await startFromTemplate(await this.#builtIn, chooseSheet);
      if (project) this.open(project, { showsPanels: true });
    });
  }

  async #showGames() {
    try {
      fill(this.#games, ...(await this.#builtIn).map((game) => this.#drawGame(game)));
    } catch (error) {
      fill(this.#games, html("li", { class: "bad" }, `The games cannot be opened in this browser: ${reason(error)}`));
    }
  }

  /** @param {GalleryGame} game */
  #drawGame(game) {
    const play = (/** @type {import("./storage.js").Seating} */ seating) =>
      attempt("It could not be opened", async () => {
        const project = await projectToPlay(game, seating);
        if (project) this.open(project);
      });
    const art = game.pictures.length > 0 ? game.pictures.map(picture) : game.sides.map(counter);
    const hue = [...game.id].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 360, 0);
    return html(
      "li",
      { "data-game": game.id, "aria-label": game.name },
      html("div", { class: "picture", "--hue": hue, "aria-hidden": "true", click: () => play("bots") }, ...art),
      html("h3", {}, game.name),
      html("p", {}, game.text),
      html(
        "p",
        { class: "buttons" },
        html("button", { class: "primary", title: "Bots take any other side", click: () => play("bots") }, "Play"),
        html("button", { title: "People take every side", click: () => play("screen") }, "At one screen"),
        html("button", { title: "Start a game of your own from it", click: () => this.#start(game) }, "Copy"),
      ),
    );
  }

  async #showProjects() {
    const records = await listProjects().catch(() => null);
    this.#warning.hidden = records !== null;
    this.#projects.hidden = !records?.length;
    const byWork = (records ?? []).sort((a, b) => Number(b.hasWork) - Number(a.hasWork));
    fill(this.#projects, html("h2", {}, "Yours"), html("ul", {}, ...byWork.map((it) => this.#drawProject(it))));
  }

  /** @param {ProjectRecord} record */
  #drawProject(record) {
    const withIt = (/** @type {(project: Project) => unknown} */ use) => () =>
      attempt("It could not be opened", async () => {
        const project = await Project.read(record.id);
        if (project) await use(project);
        await this.#showProjects();
      });
    return html(
      "li",
      { "data-project": record.id, "aria-label": record.title },
      html("h3", {}, record.title),
      record.hasWork && html("span", { class: "edited" }, "Has your work"),
      stateOf(record),
      html(
        "p",
        { class: "buttons" },
        html("button", { class: "primary", click: withIt(this.open) }, "Continue"),
        record.hasWork && html("button", { click: withIt(exportZip) }, "Export"),
        html("button", { class: "quiet", click: withIt((project) => this.#rename(project)) }, "Rename"),
        html("button", { class: "quiet", click: withIt((project) => this.#delete(project.record)) }, "Delete"),
      ),
    );
  }

  /** @param {Project} project */
  async #rename(project) {
    const input = html("input", { required: true, maxlength: 60, pattern: ".*\\S.*", value: project.record.title });
    const label = html("label", {}, "Its name in the gallery", input);
    const asked = ask(`Rename ${project.record.title}`, [label], ["Rename", "Cancel"]);
    input.select();
    if ((await asked) !== "Rename") return;
    Object.assign(project.record, { title: input.value.trim(), isRenamed: true });
    await project.keep();
    if (project.failure)
      throw new Error("The new name could not be kept: the browser's storage is full or unavailable.");
  }

  /** @param {ProjectRecord} record */
  async #delete({ id, title, isUnexported }) {
    const loss = isUnexported
      ? "It has work that was never exported, which"
      : "This browser's copy, with its game in play,";
    if (!(await confirmed(`Delete ${title}?`, `${loss} will be gone for good.`, "Delete"))) return;
    await deleteProject(id);
    forgetProject(id);
  }
}
