// The Lab and Print panels, at a native table.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { says, testsAtTables, type } from "./support.js";

const atTable = await testsAtTables();

async function openPanel(page, id) {
  await page.click("#open-drawer");
  await page.click(`[data-panel=${id}]`);
}

async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: 120_000 }), page.click(button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

async function compared(page) {
  await page.evaluate(() => document.getElementById("lab-result").replaceChildren());
  await page.click("#lab-compare");
  await page.waitForSelector("#lab-result .verdict");
  await page.waitForSelector("#lab-panel .job-bar", { state: "hidden" });
  return page.locator("#lab-result :is(.verdict, .caution, .scores, table)").allTextContents();
}

atTable("the Lab compares an edit, and shards give the same figures", "wartime", async (desk) => {
  const page = await desk.open("host");
  await type(page, "change goblin.health 9");
  await openPanel(page, "lab");
  await says(page, "#lab-changes", "goblin.health 2 → 9");
  await page.selectOption("#lab-bots", "random");
  await page.fill("#lab-games", "12");
  const whole = await compared(page);
  assert.match(whole.join(), /as it was/);
  await page.waitForFunction(() => document.querySelector("#lab-result details[open] img.chart").naturalWidth > 0);
  assert.match(String((await downloaded(page, "text=Download the report")).bytes), /^<!doctype html>/);

  await page.evaluate(async () => ((await import("./app.js")).drawer.link.route.workers = 3));
  assert.deepEqual(await compared(page), whole);

  await page.click("#lab-mark");
  await says(page, "#lab-changes", "Nothing has changed");
  await page.fill("#lab-games", "1000000");
  await page.click("#lab-sim");
  await says(page, "#lab-panel .job-bar", "of 1000000 games");
  await page.click("#lab-panel .job-bar button");
  await says(page, "#lab-panel .job", "Cancelled.");
});

atTable("the Lab checks a batch of shards, and follows its advice to teach the bot", "tic-tac-toe", async (desk) => {
  const page = await desk.open("host");
  await openPanel(page, "lab");
  await page.evaluate(async () => ((await import("./app.js")).drawer.link.route.workers = 2));
  await page.fill("#lab-games", "300");
  await page.click("#lab-sim");
  await says(page, "#lab-result", /Checked under \S+ bots/);
  assert.doesNotMatch(await page.textContent("#lab-result"), /--[a-z]|sandtable|\bp1\b/);

  await page.$eval("#lab-lesson", (lessons) => lessons.add(new Option("Very short", "1", true, true)));
  await page.click("#lab-result >> text=Teach the bot this game");
  await says(page, "#lab-panel .job", "against its untaught self");
  await page.waitForSelector('#undo-edit[title="Teaching the bot"]');
});

/** Whoever acts first wins if a die is no higher than the blade's edge, so 3 is even. */
const DUEL = `
[game]
format = 2
players = 2
[stats]
edge = { type = "number" }
[cards.blade]
edge = 6
[maps.board]
rows = "B ."
legend = { B = "p1 blade" }
[phases.play]
[actions.strike]
run = 'if roll(6) <= tokens("blade").first.edge { win(player, "luck") } else { eliminate(player, "luck") }'
`;

atTable("the Lab finds the figure that makes a side even, and sets it", "tic-tac-toe", async (desk) => {
  const file = join(desk.folder, "rules/duel/game.toml");
  mkdirSync(dirname(file));
  writeFileSync(file, DUEL);
  const page = await desk.open("host");
  await type(page, "game duel");
  await openPanel(page, "lab");
  await page.selectOption("#lab-bots", "random");
  await page.click("#lab-tune summary");
  await says(page, "#tune-stat", "now 6");
  await page.fill("#tune-from", "1");
  await page.fill("#tune-to", "6");
  await page.click("#tune-start");
  await page.click("#tune-apply");
  await says(page, "#tune-stat", "now 3");
  assert.match(readFileSync(file, "utf8"), /^edge = 3$/m);
});

atTable("the Lab shows a playtester's notes as text", "tic-tac-toe", async (desk) => {
  const page = await desk.open("host");
  await type(page, "place b2", "note the <b>middle</b> is too good", "save friday.sandtable");
  await openPanel(page, "lab");
  await page.setInputFiles("#lab-saves", join(desk.folder, "friday.sandtable"));
  await says(page, "#lab-result", "the <b>middle</b> is too good");
});

atTable("Print downloads a PDF, and pictures as one zip", "wartime", async (desk) => {
  const page = await desk.open("host");
  await openPanel(page, "print");
  const kit = await downloaded(page, "#print-make");
  assert.deepEqual([kit.name, String(kit.bytes.subarray(0, 4))], ["wartime-kit.pdf", "%PDF"]);

  await page.check("[name=print-product][value=pictures]");
  await page.selectOption("#print-format", { label: "SVG" });
  const pictures = await downloaded(page, "#print-make");
  assert.equal(pictures.name, "wartime-pictures.zip");
  assert.ok(pictures.bytes.includes("goblin.svg"));

  await page.check("[name=print-product][value=tts]");
  await page.click("#print-make");
  await says(page, "#print-panel .bad", "Say where you will put the pictures");
});
