// The panel where commands are tried, kept as tests, and the tests are run.

import { fill, html } from "../dom.js";
import { reason } from "../link.js";
import { bytesOf, download } from "./carried.js";
import { CommandLine } from "./command-line.js";
import { withPlaces } from "./places.js";
import { runTask } from "./tasks.js";

/** @typedef {import("./drawer.js").Drawer} Drawer */
/** @typedef {import("../scene").GameTests} GameTests */

const MOST_ENTRIES = 200;

const WELCOME =
  "Play, ask about the game, or change the position. After an action, “why” says which rules did what. " +
  "“help” lists every command. Tab completes a word, and ↑ brings back an earlier line.";

class ReplPanel {
  #transcript = html("div", { id: "repl-transcript", role: "log", tabindex: 0 }, html("p", { class: "soft" }, WELCOME));
  #name = html("input", { id: "repl-test-name", required: true, placeholder: "What does it show?" });
  #keeping = html(
    "form",
    { id: "repl-keeping", hidden: true },
    html("label", { for: "repl-test-name" }, "The test's name"),
    this.#name,
    html("button", { class: "primary" }, "Keep"),
  );
  /** The names of the tasks that are running. @type {Set<string>} */
  #running = new Set();
  #stamp = "";

  /** @param {HTMLElement} place @param {Drawer} drawer */
  constructor(place, drawer) {
    this.drawer = drawer;
    this.line = new CommandLine(
      (text) => drawer.ask({ panel: "repl", do: "complete", text }),
      (commands) => void this.#runAll(commands),
    );
    this.#keeping.addEventListener("submit", (event) => {
      event.preventDefault();
      void drawer.attempt(this.#keep());
    });
    const keep = () => {
      this.#keeping.hidden = !this.#keeping.hidden;
      this.#name.focus();
    };
    const tools = html(
      "div",
      { id: "repl-tools" },
      html("button", { click: () => this.#runAll(["why"]), title: "Explains the last action" }, "Why?"),
      html("button", { click: keep, title: "Writes down all that you have tried, and its results" }, "Keep as a test"),
      this.#taskButton("Run the tests", "test", "Plays the tests of the game and its packs"),
      this.#taskButton("Check", "check", "Looks for mistakes, and has bots play a few games"),
      this.#taskButton("Probe", "probe", "Tries the traits against each other"),
    );
    fill(place, html("div", { id: "repl" }, tools, this.#keeping, this.#transcript, this.line.element));
  }

  /** @param {import("../scene").Scene} scene */
  show(scene) {
    const stamp = `${scene.edition} ${scene.moments}`;
    if (stamp !== this.#stamp) void this.line.offer();
    this.#stamp = stamp;
  }

  focus() {
    this.line.element.querySelector("textarea")?.focus();
  }

  /** Adds to the transcript, and gives the place for the answer. @param {string} heading */
  #begin(heading) {
    const answer = html("pre", {});
    this.#transcript.append(html("section", {}, html("h4", {}, heading), answer));
    if (this.#transcript.childElementCount > MOST_ENTRIES) this.#transcript.firstElementChild?.remove();
    this.#transcript.scrollTop = this.#transcript.scrollHeight;
    return answer;
  }

  /** @param {HTMLElement} answer @param {string} text @param {boolean} isBad */
  #end(answer, text, isBad) {
    fill(answer, ...withPlaces(text, this.drawer));
    answer.classList.toggle("bad", isBad);
    const entry = answer.parentElement;
    // A long answer is read from its start.
    if (entry && !entry.nextElementSibling) this.#transcript.scrollTop = entry.offsetTop;
  }

  /** Stops at the first command that fails, and says whether none did. @param {string[]} commands */
  async #runAll(commands) {
    for (const [index, command] of commands.entries()) {
      const answer = this.#begin(`> ${command}`);
      try {
        this.#end(answer, (await this.drawer.link.run(command)).text, false);
      } catch (error) {
        const rest = commands.slice(index + 1);
        this.#end(answer, reason(error) + (rest.length > 0 ? `\nNot run:\n${rest.join("\n")}` : ""), true);
        return false;
      }
    }
    // A command may have written a file, and left the rules as they were.
    this.drawer.forget();
    void this.line.offer();
    return true;
  }

  async #keep() {
    const name = this.#name.value.match(/[\p{L}\p{M}\p{N}]+/gu)?.join("-");
    if (!name) throw new Error("Give the test a name with some letters in it.");
    /** @type {GameTests} */
    const { folder, paths } = await this.drawer.ask({ panel: "repl", do: "tests" });
    const path = `${folder}/${name}.scenario`;
    if (paths.some((known) => known.toLowerCase() === path.toLowerCase()))
      throw new Error("There is a test of that name already. Choose another.");
    if (!(await this.#runAll([`keep "${path}"`]))) return;
    this.#name.value = "";
    this.#keeping.hidden = true;
    this.#transcript.focus();
  }

  /** @param {string} title @param {string} task @param {string} help */
  #taskButton(title, task, help) {
    return html("button", { "data-task": task, title: help, click: () => this.#runTask(title, task) }, title);
  }

  /** @param {string} task */
  async #orderFor(task) {
    if (task !== "test") return { words: [task, ...(this.drawer.scene?.host?.opening ?? [])], files: [] };
    /** @type {GameTests} */
    const { paths, files } = await this.drawer.ask({ panel: "repl", do: "tests" });
    if (paths.length === 0) throw new Error("This game has no tests yet. Play a little, then press “Keep as a test”.");
    return { words: [task, "--", ...paths], files };
  }

  /** @param {string} title @param {string} task */
  async #runTask(title, task) {
    if (this.#running.has(task)) return;
    this.#running.add(task);
    const stopper = new AbortController();
    const bar = html("progress", { "aria-label": title });
    const count = html("span", { "aria-hidden": "true" });
    const stop = html("button", { click: () => stopper.abort(new Error("Stopped.")) }, "Stop");
    const answer = fill(this.#begin(title), html("span", { class: "working" }, bar, count, stop));
    this.#transcript.scrollTop = this.#transcript.scrollHeight;
    /** @param {import("../scene").TaskProgress} progress */
    const onProgress = ({ done, total, what }) => {
      if (Number(total) === 0) return;
      bar.value = Number(done) / Number(total);
      count.textContent = `${done} of ${total} ${what}`;
    };
    try {
      const { words, files } = await this.#orderFor(task);
      const result = await runTask(this.drawer.link, words, { files, onProgress, signal: stopper.signal });
      this.#end(answer, [...result.notes, result.text].join("\n"), !result.passed);
      answer.append(...this.#downloads(result));
    } catch (error) {
      this.#end(answer, reason(error), !stopper.signal.aborted);
    }
    this.#running.delete(task);
  }

  /** Buttons for the scenarios which reproduce what a task found. @param {import("../scene").TaskResult} result */
  #downloads(result) {
    const buttons = [];
    for (const file of result.files) {
      const click = () => download(file.path, bytesOf(file));
      buttons.push("\n", html("button", { click }, `Download ${file.path}`));
    }
    return buttons;
  }
}

/** @type {import("./drawer.js").PanelKind} */
export const REPL = { id: "repl", title: "Try", make: (place, drawer) => new ReplPanel(place, drawer) };
