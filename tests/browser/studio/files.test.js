// The panel of files, which only the Studio has, and what it does when a Worker stops.

import assert from "node:assert/strict";
import { click, marked, says } from "../support.js";
import { atTable, chooseFile, inStudio, playGame } from "./support.js";

const PIECES = "cards/tic-tac-toe/pieces.toml";

inStudio("files are typed in, checked, completed, renamed and linked to", async (visitor) => {
  const page = await visitor.open();
  await playGame(page, "tic-tac-toe");
  const button = (name) => page.locator("#files").getByRole("button", { name, exact: true });
  const showing = (path) => page.locator(`.cm-content[aria-label="${path}"]`);
  await page.click("#open-drawer");
  await page.click("[data-panel=files]");
  await page.selectOption("#files-list", PIECES);
  await showing(PIECES).click();
  await page.keyboard.press("Control+End");

  // A mistake is underlined where it is, even after a letter that takes two units.
  await page.keyboard.type('[cards]\nother = { text = "😀", nonsense = 1 }');
  await says(page, "#files-problems .bad", "nonsense");
  await says(page, ".cm-lintRange-error", /^nonsense$/);

  // The run of typing was written in two goes, and is one step.
  await page.keyboard.type(" # more");
  await says(page, "#files-status", /^Saved/);
  await page.click("#undo-edit");
  await says(page, "#files-problems", "No mistakes");
  assert.doesNotMatch(await page.textContent(".cm-content"), /other/);

  await button("New").click();
  await page.keyboard.type("more.toml\n");
  await page.waitForSelector('.cm-focused [aria-label="cards/tic-tac-toe/more.toml"]');
  await page.keyboard.type('[cards.big]\nextends = "mar');
  await page.locator(".cm-completionLabel", { hasText: /^mark$/ }).click();
  await page.keyboard.type('"');

  // Leaving at once loses nothing.
  await button("Rename").click();
  await page.getByLabel("File name").fill("big.toml");
  await page.keyboard.press("Enter");
  assert.match(await showing("cards/tic-tac-toe/big.toml").textContent(), /extends = "mark"/);
  await button("Delete").click();
  await says(page, "#drawer-status", "is deleted");
  await page.click("[data-panel=repl]");
  await page.waitForSelector("#drawer-status", { state: "hidden" });

  await page.fill("#repl-line", "place b2\nwhy not place b2");
  await page.press("#repl-line", "Enter");
  await page.locator("#repl-transcript .place").first().click();
  await showing("rules/tic-tac-toe/game.toml").waitFor();
  await says(page, ".cm-activeLine", "choices");
});

inStudio("a Worker that crashes is replaced, and the game comes back", async (visitor) => {
  await visitor.context.addInitScript(() => {
    window.workers = [];
    window.Worker = class extends Worker {
      constructor(address) {
        super(address);
        window.workers.push(this);
      }
    };
  });
  const page = await visitor.open();
  await playGame(page, "tic-tac-toe");
  await click(page, "b2");
  const before = await page.evaluate(() => window.workers.length);
  await page.evaluate(() => window.workers.at(-1).dispatchEvent(new ErrorEvent("error", { message: "a crash" })));
  await page.waitForFunction((before) => window.workers.length > before, before);
  await page.waitForSelector("#offline", { state: "hidden" });
  await page.waitForSelector('#board .legal[data-cell="a1"]');
  assert.equal((await marked(page)).includes("b2"), false);
  await click(page, "a1");
  assert.equal((await marked(page)).length, 7);
});

inStudio("a game that will not open is mended in the editor, and that is undone after the reload", async (visitor) => {
  const page = await visitor.open();
  const text = '[game]\nname = "Mine"\nformat = 2\n[maps.board]\nsize = [3, 3]\nnonsense = 1';
  await chooseFile(page, "#choose-files", { name: "game.toml", text });
  await says(page, "#failure .cm-lintRange-error", /^nonsense$/);
  await page.click("#failure .cm-content");
  for (const key of ["Control+End", "Shift+Home", "Backspace"]) await page.keyboard.press(key);
  await atTable(page);
  await says(page, "#files-problems .warning", "no phases");
  await page.click("#undo-edit");
  await says(page, ".cm-lintRange-error", /^nonsense$/);
});

const RUNAWAYS = {
  loop: "fn after_created(e) { let n = 0; while n >= 0 { n += 1; } }",
  recursion: "fn down(n) { down(n + 1) + 1 } fn after_created(e) { down(0); }",
  hoard: "fn after_created(e) { let all = [1]; for n in 0..100 { all = [all, all]; } }",
};

for (const [sort, script] of Object.entries(RUNAWAYS)) {
  inStudio(`a pack's runaway ${sort} is stopped with its file's name, and the game is as it was`, async (visitor) => {
    const page = await visitor.open();
    const text = `[pack]\ngame = "tic-tac-toe"\n[victories.never]\nscript = '${script}'\n`;
    await chooseFile(page, "#choose-files", { name: "runaway.toml", text });
    await atTable(page);
    await click(page, "b2");
    await says(page, "#refusal", "runaway.toml");
    assert.equal((await marked(page)).length, 9);
  });
}
