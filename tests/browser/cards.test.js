// The Cards panel, at the native table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { says, testsAtTables } from "./support.js";

const atTable = await testsAtTables();
const cell = (card, key) => `[data-row="${card}"][data-column="${key}"]`;

async function openCards(desk) {
  const page = await desk.open("host");
  await page.click("#open-drawer");
  await page.click("[data-panel=cards]");
  await page.waitForSelector(".cards-face img");
  return page;
}

atTable("typing in a cell writes the card's file, and a slip writes nothing", "wartime", async (desk) => {
  const page = await openCards(desk);
  const file = () => readFileSync(join(desk.folder, "cards/wartime/firebrand.toml"), "utf8");
  const before = file();
  await page.click(cell("orc", "health"));
  await page.keyboard.type("lots\n");
  await says(page, "#drawer-status", "not a whole number");
  assert.equal(file(), before);

  await page.keyboard.press("ArrowUp");
  await page.keyboard.type("17\n");
  await page.waitForSelector("#undo-edit:enabled");
  assert.equal(file().replace("health = 17", "health = 5"), before);
  assert.notEqual(file(), before);
  await page.click("#undo-edit");
  await says(page, cell("orc", "health"), "5");

  await page.click(cell("orc", "name"));
  await page.click(cell("orc", "name"));
  await page.keyboard.type("Brute\n");
  await says(page, cell("orc", "name"), /^Brute$/);
});

atTable("a homebrew faction gets a card, with a recipe and a picture", "wartime", async (desk) => {
  const page = await openCards(desk);
  for (const [button, name] of [
    ["New faction", "Sea Folk"],
    ["New card", "Diver"],
  ]) {
    await page.click(`.cards-bar >> text=${button}`);
    await page.keyboard.type(`${name}\n`);
    await says(page, "#drawer-status", name);
  }
  await says(page, cell("diver", "faction"), "Sea Folk");
  await says(page, ".cards-readiness", "Sea Folk can be played.");
  await page.click(".cards-actions >> text=Recipes");
  await page.click("[data-recipe=lifesteal] button");
  await says(page, cell("diver", "traits"), "lifesteal");

  const drawing = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>';
  await page.setInputFiles(".cards input[type=file]", {
    name: "mine.svg",
    mimeType: "image/svg+xml",
    buffer: Buffer.from(drawing),
  });
  await page.waitForSelector('#undo-edit[title="Diver: picture"]');
  assert.equal(readFileSync(join(desk.folder, "cards/homebrew/sea_folk/art/diver.svg"), "utf8"), drawing);
});
