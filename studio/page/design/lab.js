// The Lab: what the edits did to the balance, how balanced the game is, and what playtesters found.

import { fill, html } from "../dom.js";
import { TEACH } from "./advice.js";
import { Baseline, carriedSaves, fileButton } from "./baseline.js";
import { REPORT, playBatch } from "./batch.js";
import { bytesOf } from "./carried.js";
import { mainFigures, playtestersNotes } from "./figures.js";
import { JobBar, downloadButton, field, fileName, list, offer, warningsOf } from "./jobs.js";
import { reportParts } from "./report.js";
import { SCRATCH, runTask } from "./tasks.js";
import { TuningForm } from "./tuning.js";

/** @typedef {import("../scene").Scene} Scene */
/** @typedef {import("../scene").TaskResult} TaskResult */
/** @typedef {() => Promise<{words: string[], files: import("../scene").CarriedFile[]}>} Question */

const MOST_GAMES = 1_000_000;
/** Begins the value of a faction among the sides. */
const FACTION = "faction ";
const CHECKING = "Checking the verdict…";
const LESSONS = [
  ["100", "Full: some minutes"],
  ["25", "Short: a quarter as long"],
];
const BOTS = [
  ["smart", "Smart: best for balance"],
  ["smart:deep", "Smart, deep: stronger and slow"],
  ["greedy", "Greedy: quick and weaker"],
  ["mcts", "Trial and error: plays ahead, slowly"],
  ["random", "Random: only finds faults"],
];

class Lab {
  #bots = list("lab-bots", BOTS);
  #games = html("input", { id: "lab-games", type: "number", min: 1, max: MOST_GAMES, value: 200, required: true });
  #seed = html("input", { id: "lab-seed", type: "number", min: 0, max: 1e15, value: 0, required: true });
  #side = list("lab-side");
  #lesson = list("lab-lesson", LESSONS);
  #unplayable = html("p", { class: "caution", hidden: true });
  #job = new JobBar();
  #outdated = html(
    "p",
    { class: "caution", hidden: true },
    "The rules may have changed since these games were played.",
  );
  #result = html("div", { id: "lab-result", class: "stack report" });
  /** That of the rules that the result is about, unless it is about saves. @type {number | null} */
  #edition = null;
  #areFactionsChosen = false;
  /** @type {Map<string, string>} */
  #factionNames = new Map();

  /** @param {HTMLElement} place @param {import("./drawer.js").Drawer} drawer */
  constructor(place, drawer) {
    this.place = place;
    this.drawer = drawer;
    this.baseline = new Baseline(drawer);
    this.tuning = new TuningForm(drawer, () => this.#tune());
    const compare = html(
      "button",
      { id: "lab-compare", class: "primary", click: () => this.#compare() },
      "What did my edits do?",
    );
    const simulate = html("button", { id: "lab-sim", click: () => this.#simulate() }, "How balanced is it now?");
    const saves = fileButton("lab-saves", "Read playtesters' saves…", true, (files) => this.#readSaves(files));
    const settings = [
      field("Bots", this.#bots),
      field("Games", this.#games),
      field("Effect on", this.#side),
      field("Luck", this.#seed),
    ];
    const teach = html("button", { id: "lab-teach", click: () => this.#teach() }, TEACH);
    const parts = [
      this.#unplayable,
      html("div", { class: "fields" }, compare, simulate, saves),
      this.#job.element,
      this.#outdated,
      this.#result,
      html("p", { class: "soft" }, "Bots play the same games before and after your edits, to see whom those help."),
      this.baseline.element,
      html("div", { class: "fields" }, ...settings),
      html("p", { class: "soft" }, "The same number under Luck plays the same games again. Another plays others."),
      this.tuning.element,
      html("p", { class: "soft" }, "The smart bot plays a new game, or new rules, far better after a lesson."),
      html("div", { class: "fields" }, field("Lesson", this.#lesson), teach),
    ];
    fill(place, html("div", { class: "jobs stack" }, ...parts));
  }

  /** @param {Scene} scene */
  show(scene) {
    this.#outdated.hidden = this.#edition === null || this.#edition === scene.edition;
  }

  async read() {
    /** @type {import("../scene").TaskChoices} */
    const choices = await this.drawer.ask({ panel: "lab", do: "choices" });
    const { scene } = this.drawer;
    if (!scene) return;
    this.#areFactionsChosen = choices.factions_are_chosen;
    this.#factionNames = new Map(choices.factions);
    const [first] = scene.players;
    const isCooperative = scene.players.every(({ team }) => team === first.team);
    const sides = [
      ...(isCooperative ? [[first.id, "The players"]] : scene.players.map(({ id, name }) => [id, name])),
      ...(isCooperative ? [] : choices.factions.map(([id, name]) => [FACTION + id, `Whoever plays ${name}`])),
    ];
    offer(this.#side, sides);
    offer(this.tuning.side, sides);
    this.#unplayable.hidden = choices.unplayable === null;
    this.#unplayable.textContent = choices.unplayable;
    await this.baseline.read(scene.game, choices);
    await this.tuning.read();
  }

  #compare() {
    return this.#play(async () => {
      if ((await this.baseline.differences()).length === 0) {
        throw new Error(
          "There is nothing to compare yet. Edit the game first, or choose another version under “Compare with”.",
        );
      }
      const earlier = { ...(await this.baseline.snapshot()), path: `${SCRATCH}/earlier.sandtable` };
      const side = await this.#sideFlags(this.baseline.version);
      return { words: ["compare", `--since=${earlier.path}`, ...side], files: [earlier] };
    });
  }

  #simulate() {
    return this.#play(async () => ({ words: ["sim", ...(await this.#sideFlags(null))], files: [] }));
  }

  /** Seats the chosen faction against the others, or fails and says why it cannot be played.
   * @param {import("../scene").LabVersion | null} since What the game is compared with, if anything. */
  async #sideFlags(since) {
    const side = this.#side.value;
    if (!side.startsWith(FACTION)) return since ? [`--for=${side}`] : [];
    const faction = side.slice(FACTION.length);
    /** @type {{rivals: string[], obstacle: string | null}} */
    const { rivals, obstacle } = await this.drawer.ask({ panel: "lab", do: "rivals", faction, since });
    if (!obstacle) return [`--challenger=${faction}`, ...(rivals.length > 0 ? [`--lineups=${rivals.join(",")}`] : [])];
    // Where no faction can be handed to a seat, the bots may still take one up in play.
    if (since && rivals.length === 0 && this.#areFactionsChosen && this.#factionNames.size > 1)
      return [`--for=${faction}`];
    fill(this.#result);
    const advice = since ? "\nAsk “How balanced is it now?”, or press “Mark this version” before your next edits." : "";
    throw new Error(`${this.#factionNames.get(faction)} was not played, because ${obstacle}.${advice}`);
  }

  /** @param {Question} question */
  async #play(question) {
    if (!this.#games.reportValidity() || !this.#seed.reportValidity()) return;
    const games = this.#games.valueAsNumber;
    const settings = [`--bots=${this.#bots.value}`, `--seed=${this.#seed.valueAsNumber}`];
    await this.#job.run("Setting up the games…", async (watch) => {
      const { words, files } = await question();
      const { scene, link } = this.drawer;
      if (!scene?.host) return;
      const isSeated = words.some((word) => word.startsWith("--challenger="));
      const opening = scene.host.opening.filter((word) => !(isSeated && word.startsWith("--lineup=")));
      const batch = { words: [...words, ...opening, ...settings], games, files };
      const { result, check } = await playBatch(link, batch, watch);
      this.#present(result, scene, question, check);
      this.place.scrollTop = 0;
      if (check) {
        this.#job.goOnTo(CHECKING);
        this.#present(await check(watch), scene, question);
      }
    });
  }

  /** The side that is to be made even. A faction meets each other that can be played, in both seats. */
  async #sideToTune() {
    const side = this.tuning.side.value;
    if (!side.startsWith(FACTION)) return [`--for=${side}`];
    const faction = side.slice(FACTION.length);
    /** @type {{rivals: string[], obstacle: string | null}} */
    const { rivals, obstacle } = await this.drawer.ask({ panel: "lab", do: "rivals", faction, since: null });
    if (rivals.length === 0) return [`--for=${faction}`];
    if (obstacle) throw new Error(`${this.#factionNames.get(faction)} was not played, because ${obstacle}.`);
    return [`--for=${faction}`, `--lineups=${[faction, ...rivals].join(",")}`];
  }

  async #tune() {
    const order = this.tuning.order();
    if (!order || !this.#seed.reportValidity()) return;
    const settings = [`--bots=${this.#bots.value}`, `--seed=${this.#seed.valueAsNumber}`];
    await this.#job.run("Setting up the games…", async (watch) => {
      const side = await this.#sideToTune();
      const { scene, link } = this.drawer;
      if (!scene?.host) return;
      const isSeated = side.some((word) => word.startsWith("--lineups="));
      const opening = scene.host.opening.filter((word) => !(isSeated && word.startsWith("--lineup=")));
      const { value, notes } = await runTask(link, ["tune", ...opening, ...side, ...order.flags, ...settings], watch);
      fill(this.#result, ...this.tuning.answer(value, order.figure, scene), ...warningsOf(notes));
      this.#edition = scene.edition;
      if (this.drawer.scene) this.show(this.drawer.scene);
      this.place.scrollTop = 0;
    });
  }

  /** @param {File[]} chosen */
  #readSaves(chosen) {
    return this.#job.run("Reading the saves…", async (watch) => {
      const { scene, link } = this.drawer;
      if (!scene) return;
      const files = await carriedSaves(chosen);
      const words = ["results", `--report=${REPORT}`, "--", ...files.map((file) => file.path)];
      this.#present(await runTask(link, words, { files, ...watch }), scene, null);
      this.place.scrollTop = 0;
    });
  }

  #teach() {
    return this.#job.run("The bot is starting to play itself…", async (watch) => {
      const { scene, link } = this.drawer;
      if (!scene?.host) return;
      const words = ["train", ...scene.host.opening, `--effort=${this.#lesson.value}`];
      const { files, value } = await runTask(link, words, watch);
      if (this.drawer.scene?.game !== scene.game) throw new Error("Another game is open now, so nothing was kept.");
      await this.drawer.ask({ panel: "lab", do: "keep_weights", file: files[0] });
      fill(this.#result);
      this.#edition = null;
      this.#outdated.hidden = true;
      const score = `${Math.round(100 * value.match.score)}%`;
      const upshot = value.judges_by === "weights" ? "so it will use what it learned" : "so it will play as before";
      this.#job.say(
        `The bot played ${value.games} games, and then scored ${score} against its untaught self, ${upshot}.`,
      );
    });
  }

  /** @param {Question | null} question @returns {import("./advice.js").Remedies} */
  #remedies(question) {
    return {
      teach: () => this.#teach(),
      playGames: (games) => {
        this.#games.value = String(Math.min(games, MOST_GAMES));
        return question && this.#play(question);
      },
      playBots: (bots) => {
        offer(this.#bots, BOTS.some(([known]) => known === bots) ? BOTS : [...BOTS, [bots, bots]]).value = bots;
        return question && this.#play(question);
      },
    };
  }

  /**
   * @param {TaskResult} result
   * @param {Scene} scene As it was when the games began.
   * @param {Question | null} question Null for saves.
   * @param {import("./batch.js").Check} [check] What is still to be played.
   */
  #present({ files, notes, value }, scene, question, check) {
    const players = value.game === scene.game ? scene.players : [];
    const factions = value.game === scene.game ? this.#factionNames : new Map();
    const downloads = [];
    let page = "";
    for (const file of files) {
      if (fileName(file.path) === fileName(REPORT)) {
        page = new TextDecoder().decode(bytesOf(file));
        downloads.unshift(downloadButton(file, "Download the report", `${value.game}-report.html`));
      } else {
        downloads.push(downloadButton(file, `Download the game that went wrong: ${fileName(file.path)}`));
      }
    }
    const { verdict, doubts, rest } = reportParts(page, players, factions, this.#remedies(question));
    if (check) {
      const click = () => this.#job.run(CHECKING, async (watch) => this.#present(await check(watch), scene, question));
      doubts.push(html("p", { class: "unchecked" }, html("button", { id: "lab-check", click }, "Check it")));
    }
    /** @type {{text: string}[]} */
    const inReport = value.warnings;
    const unsaid = notes.filter((note) => !inReport.some(({ text }) => note.includes(text)));
    const isOpen = this.#result.querySelector(".all[open]") !== null;
    fill(
      this.#result,
      ...verdict,
      ...mainFigures(value, players),
      ...doubts,
      ...warningsOf(unsaid),
      ...playtestersNotes(value.notes ?? []),
      html("div", { class: "fields" }, ...downloads),
      html("details", { class: "all", open: isOpen }, html("summary", {}, "All the figures"), ...rest),
    );
    this.#edition = question ? scene.edition : null;
    if (this.drawer.scene) this.show(this.drawer.scene);
  }
}

/** @type {import("./drawer.js").PanelKind} */
export const LAB = { id: "lab", title: "Lab", make: (place, drawer) => new Lab(place, drawer) };
