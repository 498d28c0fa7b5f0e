// Wires the page together. It knows no game: everything shown comes from the scene that the table sends.

import { Board } from "./board.js";
import { CardPanel } from "./card.js";
import { Console } from "./console.js";
import { Drawer } from "./design/drawer.js";
import { PANELS } from "./design/panels.js";
import { box, fill, part } from "./dom.js";
import { Handbook } from "./handbook.js";
import { Link } from "./link.js";
import { Log } from "./log.js";
import { showLookups } from "./lookups.js";
import { expandDock, listenToMenus, showMenu } from "./menus.js";
import { pictures } from "./pictures.js";
import { emblem } from "./pieces.js";
import { markCards, showPlayers } from "./players.js";
import { showPrompt } from "./prompt.js";
import { Prospects } from "./prospect.js";
import { SavedGame } from "./saved-game.js";
import { Stage } from "./stage.js";
import { CONNECTION, greeting, idleness, role, standing } from "./standing.js";
import { extended } from "./threads.js";
import { holdClock, setClock } from "./timers.js";
import { Tools, clockControl } from "./tools.js";

/** @typedef {import("./scene").Scene} Scene */
/** @typedef {import("./threads.js").Thing} Thing */

/** The game as it is, and as it was if the slider is not at its end. @type {{present?: Scene, past?: Scene}} */
const scenes = {};
/** @type {import("./link.js").Status} */
let connection = "down";
/** That of the rules which have been read on this connection. */
let edition = -1;
/** The choice that the pointer is on. @type {Thing | null} */
let pointedAt = null;

const slider = part("moment", HTMLInputElement);
export const link = new Link(hear, report);
const commands = new Console(link);
const card = new CardPanel(link);
const handbook = new Handbook(link);
export const log = new Log(link);
export const savedGame = new SavedGame(link);
const tools = new Tools(link, commands, savedGame, draw);
const board = new Board(pickCell, pointAtCell);
const stage = new Stage(link, drawStage);
export const drawer = new Drawer(link, PANELS);
const prospects = new Prospects(link, (marks) => board.foresee(marks));

/** @param {string} cell */
function heldAt(cell) {
  return board.piecesAt(cell).flatMap((piece) => piece.holds.map((held) => held.id));
}

/** @param {string} cell @returns {Thing} */
function thingAt(cell) {
  const pieces = board.piecesAt(cell);
  const scene = scenes.present;
  const isOwn = (/** @type {import("./scene").Face} */ { owner }) =>
    owner !== null && (scene?.seat === null ? scene.players[owner].is_to_act : owner === scene?.seat);
  const isOthers = pieces.length > 0 && !pieces.some((piece) => isOwn(piece) || piece.holds.some(isOwn));
  return { cell, isOthers, tokens: [...pieces.map((piece) => piece.id), ...heldAt(cell)], tokenWord: pieces[0]?.word };
}

/** @param {string} cell */
function readCell(cell) {
  const [top] = board.piecesAt(cell);
  const word = scenes.past ? top?.card : top && `#${top.id}`;
  if (word) card.show(word);
}

/** @param {string} cell */
function pickCell(cell) {
  readCell(cell);
  expandDock(false);
  pointedAt = null;
  // On a small screen the welcome lies over the prompt.
  if (getComputedStyle(box("welcome")).position === "fixed") handbook.closeWelcome();
  if (tools.isEditing && !scenes.past) tools.edit(cell, board.piecesAt(cell)[0]);
  else stage.pick(thingAt(cell), heldAt(cell));
}

/** @param {string | null} cell */
function pointAtCell(cell) {
  if (cell) readCell(cell);
  pointAt(cell ? thingAt(cell) : null);
}

/** @param {Thing | null} thing */
function pointAt(thing) {
  pointedAt = thing;
  const ofButton = stage.threads.filter((it) => it.is_whole && it.words[0] === thing?.word).map((it) => it.words);
  const pointed = thing ? [...extended(stage.openTo(thing), thing), ...ofButton] : [];
  const waiting = stage.isOpening ? [] : stage.threads.filter((it) => it.is_whole).map((it) => it.words);
  prospects.show(
    pointed.length > 0 ? pointed : waiting,
    `${edition} ${scenes.present?.stamp} ${scenes.present?.viewer}`,
  );
}

/** The buttons by the prompt that are no action of the game's. @param {Scene} scene */
function extras(scene) {
  if (connection !== "up") return [];
  if (scenes.past) return [{ text: "Back to the game", click: showPresent }];
  const buttons = [];
  if (scene.is_over && scene.host) buttons.push({ text: "Play again", click: () => commands.run("restart") });
  if (scene.may_take_back) buttons.push({ text: "Take back", click: () => commands.run("takeback") });
  if (scene.clock?.mode === "paused" && scene.takes_part && !scene.is_over) {
    const { text, command } = clockControl(scene);
    buttons.push({ text: `${text} the clock`, click: () => commands.run(command) });
  }
  return buttons;
}

function drawStage() {
  const scene = scenes.past ?? scenes.present;
  if (!scene) return;
  showPrompt(stage, { scene, geometry: board.geometry, extras: extras(scene) });
  const onBoard = stage.rivals ? [] : stage.openTo({ cell: "" }).flatMap((it) => it.next);
  const legal = onBoard.filter((offer) => offer.is_on_board).map((offer) => offer.beneath ?? offer.word);
  const picked = stage.steps.flatMap((step) => step.thing?.cell ?? step.thing?.word?.split(/[:/]/)[0] ?? []);
  board.mark(legal, stage.rivals ? [...picked, stage.rivals.cell] : picked);
  if (stage.isOpening && pointedAt?.word !== undefined) pointedAt = null;
  markCards(stage.threads.flatMap((it) => it.next));
  pointAt(pointedAt);
}

/** @param {{text: string, is_bad: boolean} | null} notice */
function announce(notice) {
  const text = notice?.text.trim() ?? "";
  box("notice").textContent = text;
  box("notice").hidden = text === "";
  box("notice").classList.toggle("bad", notice?.is_bad === true);
}

/** @param {Scene} scene */
function whyIdle(scene) {
  if (connection !== "up") return "Nothing can be played until the table is back.";
  return scenes.past ? "This is an earlier position." : idleness(scene);
}

function draw() {
  const { present, past } = scenes;
  if (!present) return;
  const scene = past ?? present;
  const { seat } = present;
  document.title = seat === null ? present.name : `${present.name} · ${present.players[seat].name}`;
  box("name").textContent = present.name;
  fill(box("who"), seat !== null && emblem(present, seat), role(present, link.route));
  box("standing").textContent = past ? past.standing : standing(present);
  box("result").textContent = scene.standing;
  box("result").hidden = !scene.is_over;
  if (!scene.is_over) box("result").classList.remove("away");
  announce(present.notice);
  board.show(scene, part("outlines", HTMLInputElement).checked);
  showPlayers(scene, { pick: (thing) => stage.pick(thing), run: (line) => commands.run(line) });
  showLookups(scene.tables, handbook.version);
  log.show(scene);
  tools.show(present);
  const isHeld = tools.isEditing || scene.clock?.mode === "paused" || connection !== "up";
  stage.isInWindow = scene.question !== null;
  stage.reset(isHeld ? [] : scene.stage, whyIdle(scene), scene.stamp);
  if (connection === "up") setClock(scene, past !== undefined);
  slider.max = String(present.moments - 1);
  if (!past) slider.value = slider.max;
  box("moment-text").textContent = `${scene.moment} of ${slider.max}`;
  document.body.dataset.stamp = String(scene.stamp);
}

/** @param {Scene} scene */
async function learnRules(scene) {
  edition = scene.edition;
  pictures.forget();
  await handbook.learn(scene, greeting(scene, link.route));
  board.showKey();
  draw();
}

/** @param {import("./scene").Update} update */
function hear(update) {
  if ("broken" in update) return announce({ text: update.broken, is_bad: true });
  const { scene } = update;
  // In real time there is none to spare for optional choices.
  if (scene.game !== scenes.present?.game) part("quick", HTMLInputElement).checked = scene.clock !== null;
  if (scenes.past && scenes.past.moment >= scene.moments - 1) delete scenes.past;
  if (scenes.past) scenes.past.notes = scene.notes;
  scenes.present = scene;
  if (scene.edition !== edition) void learnRules(scene);
  draw();
  card.refresh(scene);
  drawer.show(scene);
  if (drawer.isOffered) savedGame.show(scene);
}

/** @param {import("./link.js").Status} status */
function report(status) {
  if (status === connection && !box("offline").hidden) return;
  connection = status;
  box("offline").hidden = status === "up";
  box("offline").textContent = CONNECTION[status];
  if (status === "up") {
    edition = -1;
    drawer.forget();
  } else {
    holdClock();
    draw();
  }
}

function showPresent() {
  delete scenes.past;
  draw();
}

let isSliding = false;
async function followSlider() {
  if (isSliding) return;
  isSliding = true;
  for (let shown = ""; shown !== slider.value;) {
    shown = slider.value;
    const isPresent = shown === slider.max;
    const past = isPresent ? undefined : await link.ask({ ask: "past", moment: Number(shown) }).catch(() => undefined);
    if (shown !== slider.value && !past) continue;
    scenes.past = past;
    draw();
  }
  isSliding = false;
}

/** Reads the card of a button, and foresees what the button would do. @param {Event} event */
function pointAtControl({ target }) {
  if (!(target instanceof Element) || target.closest("#board, #drawer")) return;
  const word = target.closest("[data-card]")?.getAttribute("data-card");
  if (word) card.show(word);
  const offered =
    target.closest("[data-word]")?.getAttribute("data-word") ??
    target.closest("[data-whole]")?.getAttribute("data-whole");
  if ((offered ?? undefined) !== pointedAt?.word) pointAt(offered ? { word: offered } : null);
}

/** @param {KeyboardEvent} event */
function backOut(event) {
  if (event.key !== "Escape" || document.querySelector(":modal, :popover-open")) return;
  if (event.target instanceof Element && event.target.closest("#drawer")) return;
  if (showMenu(false)) return;
  if (stage.isOpening && !stage.rivals && handbook.close()) return;
  stage.back();
}

pictures.link = link;
listenToMenus();
slider.addEventListener("input", followSlider);
box("outlines").addEventListener("change", draw);
box("turn-board").addEventListener("click", () => {
  board.turn();
  draw();
});
document.addEventListener("keydown", backOut);
// Unlike `pointerover`, a move does not come when a button is drawn under a pointer that is at rest.
for (const kind of ["pointermove", "pointerdown", "focusin"]) document.addEventListener(kind, pointAtControl);
