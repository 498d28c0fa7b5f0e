// The gallery, the keeping of work, export and Share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { says } from "../support.js";
import { STUDIO } from "./bare-worker.js";
import { addNote, atTable, chooseFile, inStudio, noted, playGame, press, startTemplate } from "./support.js";

const HOSTILE = "</script><!--<script>window.wasRun = true</script><img src=x>";
const pack = (game) => ({ name: "mine.toml", text: `# ${HOSTILE}\n[pack]\nname = "mine"\ngame = "${game}"\n` });

inStudio("a game is played against a bot, and comes back after a reload", async (visitor) => {
  const page = await visitor.open();
  await says(page, "[data-game=chess]", "Checkmate the enemy king.");
  await press(page.locator("[data-game=chess]"), "Play");
  await atTable(page);
  assert.equal(await page.getByLabel("Who plays Black").inputValue(), "smart");
  await addNote(page, "before the reload");
  await page.reload();
  await noted(page, "before the reload");
  await page.click("#to-gallery");
  await says(page, "#projects li", "A game in play");
});

inStudio("playing a game again makes no twin, and an edited one is offered and can be renamed", async (visitor) => {
  const page = await visitor.open();
  await playGame(page, "tic-tac-toe");
  await addNote(page, "the first game");
  await page.click("#to-gallery");
  await playGame(page, "tic-tac-toe");
  await says(page, "#studio-message", "This is a new game");
  await chooseFile(page, "#add-files", pack("tic-tac-toe"));
  await says(page, "#studio-message", "Added mine.toml");
  await page.click("#to-gallery");
  await says(page, "#projects li", "Has your work");
  assert.equal(await page.locator("#projects li").count(), 1);
  await press(page, "Rename");
  await page.getByLabel("Its name in the gallery").fill("Noughts");
  await page.keyboard.press("Enter");
  await says(page, "#projects h3", "Noughts");
  await press(page.locator("[data-game=tic-tac-toe]"), "Play");
  await press(page, "Continue with my changes");
  await atTable(page);

  await page.click("#open-drawer");
  await press(page, "Try");
  assert.equal(await page.evaluate(() => document.activeElement.id), "repl-line");
  await page.setViewportSize({ width: 360, height: 640 });
  assert.ok(await page.locator("#drawer-tabs").evaluate((tabs) => tabs.scrollWidth <= tabs.clientWidth));
  await page.click("#close-drawer");
  await page.click("#to-gallery");
  await says(page, "#projects h3", "Noughts");
});

inStudio("a move stores only what it adds, and the pieces are read back as one game", async (visitor) => {
  const page = await visitor.open();
  await startTemplate(page);
  await says(page, "#who", "At one screen");
  await addNote(page, "x".repeat(900));
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.stored = [];
    IDBObjectStore.prototype.put = function (row) {
      if (row.bytes) window.stored.push([row.path, row.bytes.buffer.byteLength < 900]);
      return put.call(this, row);
    };
  });
  await addNote(page, "short");
  assert.deepEqual(await page.evaluate(() => window.stored), [[".kept/game", true]]);
  await page.reload();
  await noted(page, "short");
  assert.equal(await page.locator("#log .pinned").count(), 2);
});

inStudio("the tab that writes second keeps its work as a copy", async (visitor) => {
  const first = await visitor.open();
  await startTemplate(first);
  const second = await visitor.open(first.url());
  await atTable(second);
  await addNote(second, "from the second");
  await addNote(first, "from the first");
  await says(first, "#studio-message", "separate copy");
  assert.notEqual(first.url(), second.url());
  for (const [page, text] of new Map().set(first, "from the first").set(second, "from the second")) {
    await page.reload();
    await noted(page, text);
    assert.equal(await page.locator("#log .pinned").count(), 1);
  }
});

inStudio("an export is taken back with its pack, and deleting asks first", async (visitor) => {
  const page = await visitor.open();
  await startTemplate(page);
  await chooseFile(page, "#add-files", pack("My-game"));
  await says(page, "#studio-message", "Added mine.toml");
  await says(page, "#keeping", "Not exported");
  await page.click("#export");
  const zip = await visitor.download(page, () => press(page, "Download a zip"));
  await says(page, "#keeping", "Nothing new to export");
  await page.click("#to-gallery");
  await press(page, "Delete");
  await press(page, "Cancel");
  await press(page.locator("#projects"), "Delete");
  await press(page.locator("dialog.studio"), "Delete");
  await page.waitForSelector("#projects", { state: "hidden" });
  await chooseFile(page, "#choose-files", zip);
  await atTable(page);
  await page.click("#export");
  const again = await visitor.download(page, () => press(page, "Download a zip"));
  assert.ok(readFileSync(again).includes("cards/homebrew/mine/mine.toml"));
});

inStudio("a sheet's encoding and its column of names are asked for", async (visitor) => {
  const page = await visitor.open();
  await page.click("#new-game");
  await page.getByLabel("New cards for").check();
  await page.getByLabel("The game to add to").selectOption("tic-tac-toe");
  await press(page, "Make it");
  await atTable(page);
  // In Windows-1250, these bytes are Ł and ó.
  const buffer = Buffer.from("Kto,Text,Waga\n\xa3owca,Poluje,Dawno\nKr\xf3l,Siedzi,Temu\n", "latin1");
  await chooseFile(page, "#add-files", { name: "karty.csv", mimeType: "text/csv", buffer });
  await page.getByLabel("Its letters are").selectOption("Central European");
  await says(page, "dialog.studio pre", "Łowca");
  await press(page, "Read it");
  await says(page, "dialog.studio", "Its headings are: Kto, Text, Waga.");
  await press(page, "Read it");
  await says(page, "#studio-message", "to read it, declare it as a stat");
  assert.doesNotMatch(await page.textContent("#studio-message"), /--/);
  await page.click("#open-drawer");
  await says(page, "#cards-panel [role=grid]", "Łowca");
});

inStudio("a file that is of no use is refused with the reason", async (visitor) => {
  const page = await visitor.open();
  await chooseFile(page, "#choose-files", { name: "letter.pdf", text: "%PDF" });
  await says(page, "dialog.studio", "letter.pdf: this is not a spreadsheet");
});

inStudio("with no storage the game is played, and leaving is warned of", async (visitor) => {
  await visitor.context.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  const page = await visitor.open(`${pathToFileURL(STUDIO)}#earlier`);
  await says(page, "dialog.studio", "storage is unavailable, or did not answer");
  await press(page, "OK");
  await says(page, "#gallery [role=alert]", "will not keep anything");
  await startTemplate(page);
  await says(page, "#keeping", "storage is unavailable");
  const [warning] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
  assert.equal(warning.type(), "beforeunload");
  await warning.accept();
});

inStudio("full storage is told of, and what was missed is kept once there is room", async (visitor) => {
  const page = await visitor.open();
  await startTemplate(page);
  await page.evaluate(() => {
    window.put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await addNote(page, "while full");
  await says(page, "#keeping", "storage is full");
  await page.evaluate(() => void (IDBObjectStore.prototype.put = window.put));
  await page.click("#to-gallery");
  await press(page, "Continue");
  await noted(page, "while full");
});

inStudio("a folder is written, but not over what somebody changed there", async (visitor) => {
  await visitor.context.addInitScript(() => {
    window.disk = new Map([["rules/My-game/game.toml", "theirs"]]);
    const fileAt = (path) => ({
      getFile: async () => new Blob([window.disk.get(path)]),
      createWritable: async () => ({ write: async (bytes) => window.disk.set(path, bytes), close: async () => {} }),
    });
    class Folder {
      constructor(name) {
        this.name = name;
      }
      async getDirectoryHandle(name) {
        return new Folder(`${this.name}${name}/`);
      }
      async getFileHandle(name, options) {
        if (!options?.create && !window.disk.has(this.name + name)) throw new DOMException("", "NotFoundError");
        return fileAt(this.name + name);
      }
    }
    window.showDirectoryPicker = async () => new Folder("");
  });
  const page = await visitor.open();
  await startTemplate(page);
  await page.click("#export");
  await press(page, "Write to a folder…");
  await says(page, "#studio-message", "not written: rules/My-game/game.toml");
  assert.equal(await page.evaluate(() => window.disk.get("rules/My-game/game.toml")), "theirs");
  assert.ok(await page.evaluate(() => window.disk.has("cards/My-game/units.toml")));
  await says(page, "#keeping", "Not exported");
});

inStudio("a shared file has inert text, no panels, its own kept game, and a save to send back", async (visitor) => {
  const studio = await visitor.open();
  const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");
  const rules = read("rules/tic-tac-toe/game.toml").replace(
    /^name = .*\ntext = .*/m,
    `name = "${HOSTILE}"\ntext = "${HOSTILE}"`,
  );
  await chooseFile(studio, "#choose-files", { name: "game.toml", text: rules + read("cards/tic-tac-toe/pieces.toml") });
  await atTable(studio);
  const file = await visitor.download(studio, () => studio.click("#share"));
  await press(studio, "OK");

  const page = await visitor.open(pathToFileURL(file).href);
  await says(page, "#playtest h1", HOSTILE);
  await press(page, "Play against a bot");
  await atTable(page);
  assert.equal(await page.isVisible("#open-drawer"), false);
  await addNote(page, "too easy", "#add-note");
  const later = await visitor.open(pathToFileURL(file).href);
  await noted(later, "too easy");
  assert.equal(await later.evaluate(() => window.wasRun), undefined);
  const save = await visitor.download(later, () => later.click("#send-back"));

  await chooseFile(studio, "#add-files", save);
  await noted(studio, "X's note: too easy");
  await says(studio, "#table-saved", "X's note: too easy");

  // The save lacks a pack that is added later.
  await chooseFile(studio, "#add-files", { name: "mine.toml", text: "[pack]\n[cards.newest]\n" });
  await says(studio, "#studio-message", "Added mine.toml");
  await chooseFile(studio, "#add-files", save);
  await says(studio, "#table-saved", "played with earlier rules");
  await studio.reload();
  await atTable(studio);
  await studio.click("#open-drawer");
  await studio.waitForSelector("#cards-panel[inert]");
  await press(studio.locator("#drawer-saved"), "Use my present files");
  await says(studio, "#cards-panel:not([inert]) [role=grid]", "Newest");
});
