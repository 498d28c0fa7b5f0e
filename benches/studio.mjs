// The Studio's speed. `benches/studio.py` runs this, and it prints JSON.

import { statSync } from "node:fs";
import { tmpdir } from "node:os";
import { pathToFileURL } from "node:url";
import { SCREENS, launch } from "../tests/browser/support.js";
import { STUDIO, nativeTask, pageWithWorkers, taskInWorker } from "../tests/browser/studio/bare-worker.js";

const GAMES = ["attrition", "wild-spaces", "wartime"];
const ROUNDS = 3;
const EDITS = 9;
const MOVES = 2000;
const TIMED_MOVES = 200;
const ENDLESS_GAME = `[game]
name = "Endless"
players = ["Red", "Blue"]
format = 2
[maps.board]
size = [4, 4]
[phases.play]
[actions.end]
ends_phase = true
`;

/** Runs in the page. Clicks Play as soon as it is there, and gives the time since opening once a seat is offered. */
async function playAtOnce(game) {
  const appearing = async (selector) => {
    while (!document.querySelector(selector)) await new Promise(requestAnimationFrame);
    return document.querySelector(selector);
  };
  (await appearing(`[data-game="${game}"] .primary`)).click();
  await appearing("body[data-stamp]:not(:has(> .cover))");
  return performance.now();
}

/** Runs in the page. Times from each Enter until the table has drawn a scene under the new rules. */
function timeEdits() {
  window.editTimes = [];
  let since = 0;
  addEventListener("keydown", (event) => event.key === "Enter" && (since = event.timeStamp), true);
  new MutationObserver(() => {
    document.body.getBoundingClientRect();
    if (since) window.editTimes.push(performance.now() - since);
    since = 0;
  }).observe(document.getElementById("undo-edit"), { attributeFilter: ["title"] });
}

async function openAndEdit(browser, game) {
  const page = await browser.newPage(SCREENS.desktop);
  await page.goto(pathToFileURL(STUDIO).href, { waitUntil: "commit" });
  const opening = await page.evaluate(playAtOnce, game);
  await page.click("#open-drawer");
  await page.locator("#cards-panel [role=gridcell]", { hasText: /^\d$/ }).first().click();
  await page.evaluate(timeEdits);
  for (let edit = 0; edit < EDITS; edit++) {
    // A designer looks at the result before typing again.
    await page.waitForTimeout(1000);
    await page.keyboard.type(`${edit + 11}\n`);
    await page.waitForFunction((count) => window.editTimes.length > count, edit);
    await page.keyboard.press("ArrowUp");
  }
  const edits = await page.evaluate(() => window.editTimes);
  await page.close();
  return { opening, edits };
}

async function shareOfNativeSpeed(page, game) {
  const words = ["sim", game, "--bots=smart", "--games=6", "--threads=1"];
  const natives = [];
  const studios = [];
  for (let round = 0; round < ROUNDS; round++) {
    natives.push(nativeTask(tmpdir(), words).seconds);
    studios.push((await taskInWorker(page, words)).value.seconds);
  }
  return Math.min(...natives) / Math.min(...studios);
}

/** Runs in the page. Passes turn after turn, and times each from the click until it is stored and drawn. */
async function timeMoves(moves) {
  const pass = () => document.querySelector('[data-whole="end"]');
  const times = [];
  while (times.length < moves) {
    while (!pass() || document.body.ariaBusy === "true") await new Promise(requestAnimationFrame);
    const stamp = document.body.dataset.stamp;
    const since = performance.now();
    await new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (document.body.dataset.stamp === stamp) return;
        observer.disconnect();
        resolve();
      });
      observer.observe(document.body, { attributeFilter: ["data-stamp"] });
      pass().click();
    });
    times.push(performance.now() - since);
  }
  return times;
}

/** The first moves and the last of a long game in which all moves are alike. */
async function earlyAndLateMoves(browser) {
  const page = await browser.newPage(SCREENS.desktop);
  await page.goto(pathToFileURL(STUDIO).href);
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("#choose-files")]);
  await chooser.setFiles({ name: "game.toml", mimeType: "text/plain", buffer: Buffer.from(ENDLESS_GAME) });
  await page.waitForSelector("body[data-stamp]:not(:has(> .cover))");
  const times = await page.evaluate(timeMoves, MOVES);
  await page.close();
  // The very first are slow for another reason: the browser is still compiling.
  return { count: MOVES, early: times.slice(TIMED_MOVES, 2 * TIMED_MOVES), late: times.slice(-TIMED_MOVES) };
}

const browser = await launch();
const games = [];
for (const game of GAMES) games.push({ game, ...(await openAndEdit(browser, game)) });
const moves = await earlyAndLateMoves(browser);
const page = await pageWithWorkers(browser);
for (const row of games) row.speed = await shareOfNativeSpeed(page, row.game);
await browser.close();
console.log(JSON.stringify({ bytes: statSync(STUDIO).size, games, moves }));
