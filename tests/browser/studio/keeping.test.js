// Edits that are still on their way, and what must not pass from one project or version to another.

import assert from "node:assert/strict";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { says } from "../support.js";
import { STUDIO } from "./bare-worker.js";
import { atTable, chooseFile, inStudio, press, startTemplate } from "./support.js";

const NAME_CELL = "[data-column=name]";

/** Serves whatever `read` gives at the time, as a static host would, until the visitor leaves. */
async function host(visitor, read) {
  const server = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(read()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  visitor.context.on("close", () => server.close());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Leaves the cell open, as someone does who goes straight on to a button. */
async function typeName(page, name) {
  await page.locator(NAME_CELL).first().click();
  await page.keyboard.type(name);
}

async function share(visitor, page) {
  const file = readFileSync(await visitor.download(page, () => page.click("#share")), "utf8");
  await press(page, "OK");
  return file;
}

inStudio(
  "a cell that is left for a button is in the project, and the Lab's mark is that project's",
  async (visitor) => {
    const page = await visitor.open();
    await startTemplate(page);
    await page.click("#open-drawer");
    await press(page, "Lab");
    await press(page, "Mark this version");
    await says(page, "#lab-since", "Your mark");
    await press(page, "Cards");
    await typeName(page, "Latecomer");
    await page.click("#to-gallery");
    await says(page, "#projects li", "Last edit");

    // The second has the same name as the first.
    await startTemplate(page);
    await page.click("#open-drawer");
    await press(page, "Lab");
    await says(page, "#lab-changes", "Nothing has changed");
    assert.doesNotMatch(await page.textContent("#lab-since"), /Your mark/);
    await page.click("#to-gallery");

    const remembered = () => page.evaluate(() => Object.keys(localStorage).filter((key) => / mark /.test(key)).length);
    const first = page.locator("#projects li", { hasText: "Last edit" });
    await press(first, "Delete");
    assert.equal(await remembered(), 1);
    await press(page.locator("dialog.studio"), "Delete");
    await first.waitFor({ state: "detached" });
    assert.equal(await remembered(), 0);
  },
);

inStudio("a shared file has the last typing, replaces an older one, and its saves are all read", async (visitor) => {
  const studio = await visitor.open();
  await startTemplate(studio);
  await studio.click("#open-drawer");
  let file = await share(visitor, studio);
  const page = await visitor.open(await host(visitor, () => file));
  await press(page, "Play at one screen");
  await atTable(page);
  await says(page, "#keeping", "Kept");

  await typeName(studio, "Latecomer");
  file = await share(visitor, studio);
  await page.reload();
  await press(page, "Play at one screen");
  await atTable(page);
  const save = await visitor.download(page, () => page.click("#send-back"));
  assert.match(readFileSync(save, "utf8"), /Latecomer/);

  // Two playtesters' saves with one name, in a folder and then loose.
  const twins = ["ann", "bob"].map((name) => join(visitor.folder, "saves", name, "game.sandtable"));
  for (const twin of twins) cpSync(save, twin);
  // A tab that is not in front is given no folder.
  await page.close();
  await studio.click("#to-gallery");
  await chooseFile(studio, "#choose-folder", join(visitor.folder, "saves"));
  await says(studio, "dialog.studio", "(2) game.sandtable");
  await press(studio, "OK");
  await chooseFile(studio, "#choose-files", twins);
  await says(studio, "dialog.studio", "(2) game.sandtable");
});

inStudio("from a web site, a folder is still written after a pack is added", async (visitor) => {
  await visitor.context.addInitScript(() => (window.showDirectoryPicker = () => navigator.storage.getDirectory()));
  const page = await visitor.open(await host(visitor, () => readFileSync(STUDIO)));
  await startTemplate(page);
  await page.click("#export");
  await press(page, "Write to a folder…");
  await says(page, "#keeping", "Nothing new to export");
  await chooseFile(page, "#add-files", { name: "mine.toml", text: "[pack]\n" });
  await says(page, "#studio-message", "Added mine.toml");
  await says(page, "#keeping", "Nothing new to export");
  const opening = await page.evaluate(async () => {
    const file = await (await navigator.storage.getDirectory()).getFileHandle("game.sandtable-project");
    return (await file.getFile()).text();
  });
  assert.match(opening, /--with=cards\/homebrew\/mine/);
});

inStudio("a game that will not open is exported with the last typing, and Undo takes that back", async (visitor) => {
  const page = await visitor.open();
  await chooseFile(page, "#choose-files", { name: "game.toml", text: '[game]\nname = "Mine"\nnonsense = 1\n' });
  await page.click("#failure .cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("# first");
  const zip = await visitor.download(page, () => press(page.locator("#failure"), "Export"));
  await page.click("#failure .cm-content");
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText(" second");
  await press(page.locator("#failure"), "Undo edit");
  await says(page, "#failure .cm-content", /# first$/);
  await press(page, "Back to the gallery");
  await page.waitForSelector("#projects li");
  await chooseFile(page, "#choose-files", zip);
  await says(page, "#failure .cm-content", /# first$/);
});
