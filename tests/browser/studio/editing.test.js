// What an edit to a card costs in the Studio, in work done and not in time.

import assert from "node:assert/strict";
import { says } from "../support.js";
import { atTable, inStudio, playGame } from "./support.js";

const HEALTH = '[data-row="grunt"][data-column="hp"]';

/** Runs in the page. */
function noteQuestions() {
  window.asked = [];
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message) {
    const question = JSON.parse(message.call.ask ?? "{}");
    if (question.panel === "cards") window.asked.push(question.do);
    postMessage.call(this, message);
  };
}

inStudio("an edit is read back once, and is kept by the time that it shows", async (visitor) => {
  const page = await visitor.open();
  await playGame(page, "attrition");
  await page.click("#open-drawer");
  await page.click(HEALTH);
  await page.evaluate(noteQuestions);
  const terrain = await page.$("#terrain > g");
  await page.keyboard.type("017\n");
  await says(page, HEALTH, /^17$/);
  assert.deepEqual(await page.evaluate(() => window.asked), ["set", "read"]);
  assert.ok(await terrain.evaluate((it) => it.isConnected), "the terrain is not drawn again");

  await page.reload();
  await atTable(page);
  await page.click("#open-drawer");
  await says(page, HEALTH, /^17$/);
});
