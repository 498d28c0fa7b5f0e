// A shared file, as a playtester sees it: one game with no panels, notes, and a save to send back.

import { drawer, link, log } from "../page/app.js";
import { download, filesFrom } from "../page/design/carried.js";
import { box, html } from "../page/dom.js";
import { idInAddress } from "./address.js";
import { ask, attempt, tell } from "./dialogs.js";
import { Playing, cover } from "./playing.js";
import { Project } from "./project.js";

/** @typedef {import("./share.js").SharedGame} SharedGame */
/** @typedef {import("./storage.js").Seating} Seating */

const BOTS = "Play against a bot";
const SCREEN = "Play at one screen";

/** @param {SharedGame} game @returns {Promise<Seating>} */
function welcome({ name, text }) {
  return new Promise((resolve) => {
    const banner = html(
      "div",
      { class: "banner" },
      html("h1", {}, name),
      html("p", {}, text),
      html(
        "p",
        { class: "buttons" },
        html("button", { click: () => resolve("bots") }, BOTS),
        html("button", { click: () => resolve("screen") }, SCREEN),
      ),
      html("p", { class: "hint" }, "Add a note whenever something strikes you. At the end, press Send back."),
    );
    cover(html("div", { id: "playtest", class: "cover", role: "main" }, banner));
  });
}

/** @param {SharedGame} game */
async function sendBack({ opening }) {
  const name = `${opening[0]}-${new Date().toISOString().slice(0, 16).replace(/[T:]/g, "-")}.sandtable`;
  download(name, await link.ask({ ask: "save" }));
  void tell("Thank you", `${name} is among your downloads, with every move and note. Send it to the game's designer.`);
}

/** @param {Playing} playing */
async function playAgain(playing) {
  const warning = html("p", {}, "If the designer should see this game, send it back first.");
  const choice = await ask("A new game", [warning], [BOTS, SCREEN, "Cancel"]);
  if (choice !== BOTS && choice !== SCREEN) return;
  // The seats change in the new game, so that no bot moves in the old one.
  await playing.seat("screen");
  await link.run("restart");
  if (choice === BOTS) await playing.seat("bots");
}

/** An empty file, which says of a kept game and its copies which shared file they began from. @param {string} id */
const markOf = (id) => `.shared/${id}`;

/** The address may name a copy that a second tab made, or the game of an older file that was at this address.
 * @param {string} id The shared file's. */
async function keptGame(id) {
  const read = (/** @type {string} */ key) => Project.read(key).catch(() => null);
  const named = await read(idInAddress());
  return named?.files.has(markOf(id)) ? named : read(id);
}

/** @param {SharedGame} game */
export async function openPlaytest(game) {
  const { id, name, opening } = game;
  drawer.isOffered = false;
  log.signsAsSeat = true;
  document.body.classList.add("shared");
  cover(html("div", { class: "cover waiting" }, name));
  let project = await keptGame(id);
  if (!project) {
    const errands = { seating: await welcome(game) };
    const files = filesFrom(game.files).set(markOf(id), new Uint8Array());
    project = Project.create({ id, title: name, opening, isShared: true, errands }, files);
  }
  const playing = new Playing(project);
  const again = () => attempt("The game could not be started", () => playAgain(playing));
  const send = () => attempt("The game could not be saved", () => sendBack(game));
  playing.bar.place(
    [html("button", { id: "play-again", click: again }, "New game")],
    [
      html("button", { id: "add-note", click: () => box("open-note").click() }, "Add a note"),
      html("button", { id: "send-back", class: "primary", click: send }, "Send back"),
    ],
  );
}
