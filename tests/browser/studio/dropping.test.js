// A folder that is really dragged onto the Studio, a game that is taken up with a mistake, and a drop that replaces.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { atTable, chooseFile, inStudio, playGame, press } from "./support.js";

inStudio("a dragged folder opens, and a mistake in it is shown in Files after a reload", async (visitor) => {
  const folder = join(visitor.folder, "mine");
  for (const part of ["rules", "cards"]) {
    cpSync(new URL(`../../../${part}/tic-tac-toe`, import.meta.url), folder, { recursive: true });
  }
  const page = await visitor.open();
  await page.waitForSelector("[data-game]");
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 500, y: 400, data });
  }
  await atTable(page);

  await page.click("#open-drawer");
  await page.click("[data-panel=files]");
  await page.selectOption("#files-list", "rules/mine/game.toml");
  await page.click('.cm-content[aria-label="rules/mine/game.toml"]');
  await page.keyboard.press("Control+Home");
  await page.keyboard.insertText("= slip\n");
  await page.locator("#keeping", { hasText: "Not exported yet" }).waitFor();
  await page.locator("#files-status", { hasText: /^Saved/ }).waitFor();
  await page.reload();
  await atTable(page);
  assert.match(
    await page.textContent("#notice"),
    /^The game's files have a mistake, so it goes on under the last good/,
  );
  await page.locator(".cm-content", { hasText: "= slip" }).waitFor();
});

inStudio("a drop tells of its warnings, and one that replaces an edited file can be undone", async (visitor) => {
  const page = await visitor.open();
  const says = (place, hasText) => page.locator(place, { hasText }).waitFor();
  const sheet = { name: "giants.csv", text: 'Name,Health,Speed,Damage,Cost\nGiant,12,2,3,"1,200"\n' };
  const pack = { name: "mine.toml", text: "[pack]\n# dropped\n" };
  const showPack = async () => {
    await atTable(page);
    if (await page.isHidden("#drawer")) await page.click("#open-drawer");
    await page.click("[data-panel=files]");
    const option = page.locator("#files-list option[value*=mine]");
    await page.selectOption("#files-list", await option.getAttribute("value"));
    await says(".cm-content", "# dropped");
  };
  await playGame(page, "wartime");
  await chooseFile(page, "#add-files", sheet);
  await says("#studio-message", /Added giants.csv.*warning.*Cost/s);
  await atTable(page);
  await chooseFile(page, "#add-files", pack);
  await says("#studio-message", "Added mine.toml");
  await showPack();
  await page.click(".cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("# edited");
  await says("#files-status", /^Saved/);

  await chooseFile(page, "#add-files", pack);
  await says("dialog.studio", /differs.*are lost/s);
  assert.match(await visitor.download(page, () => press(page, "Download mine first")), /\.zip$/);
  await press(page, "Replace");
  await says("#studio-message", "in the place of your version");
  await showPack();
  assert.doesNotMatch(await page.textContent(".cm-content"), /# edited/);
  await page.click("#undo-edit");
  await says(".cm-content", "# edited");
  await page.click("#undo-edit");
  await says(".cm-content", /# dropped$/);
});
