// A folder that is really dragged onto the Studio, and a game that is taken up with a mistake in its files.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { atTable, inStudio } from "./support.js";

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
