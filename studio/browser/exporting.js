// Takes a project out of the browser: as a zip, or into a folder that then follows each edit.

import { bytesOf, download, filesFrom } from "../page/design/carried.js";
import { html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { askProject } from "./alone.js";
import { ask, attempt } from "./dialogs.js";
import { writeFolder } from "./folder.js";

/** @typedef {import("./project.js").Project} Project */

const ZIP = "Download a zip";
const CHOOSE = "Write to a folder…";
const PAUSE_MS = 800;
const LEAVE = { mode: "readwrite" };

/** @type {((options: {mode: string}) => Promise<FileSystemDirectoryHandle>) | undefined} */
const pickFolder = Reflect.get(window, "showDirectoryPicker")?.bind(window);

/** @param {Project} project */
export function exportZip(project) {
  return attempt("It could not be exported", async () => {
    const { edits } = project;
    const { value } = await askProject({ do: "zip", opening: project.record.opening }, project.work);
    download(value.path, bytesOf(value));
    await project.markExported(edits);
  });
}

export class Exporter {
  /** Whether each edit is written to the project's folder. */
  #isFollowing = false;
  #writes = Promise.resolve();
  #pause = 0;

  /** @param {Project} project @param {(text: string) => void} warn Is given "" once all is well. */
  constructor(project, warn) {
    this.project = project;
    this.warn = warn;
    project.addEventListener("parted", () => (this.#isFollowing = false));
    project.addEventListener("edited", () => {
      clearTimeout(this.#pause);
      if (this.#isFollowing) this.#pause = setTimeout(() => this.#queueWrite(), PAUSE_MS);
    });
  }

  async offer() {
    const { folder } = this.project.record;
    const again = `Write to “${folder?.handle.name}”`;
    const buttons = [ZIP, ...(folder ? [again] : []), ...(pickFolder ? [CHOOSE] : []), "Cancel"];
    const paragraphs = [
      "The zip has the whole game, with your packs, pictures, sheets and tests. Drop it on the Studio in any " +
        "browser, or on the sandtable program, to go on from here.",
      pickFolder
        ? "A folder gets the same files, and then each edit for as long as this page is open."
        : "This browser cannot write to a folder.",
    ].map((text) => html("p", {}, text));
    const choice = await ask("Export", paragraphs, buttons);
    if (choice === ZIP) await exportZip(this.project);
    else if (choice === again || choice === CHOOSE)
      await attempt("The folder could not be used", () => this.#follow(choice === again ? folder : null));
  }

  /** @param {import("./storage.js").FolderLink | null} known */
  async #follow(known) {
    if (known) {
      const answer = await Reflect.get(known.handle, "requestPermission").call(known.handle, LEAVE);
      if (answer !== "granted") throw new Error("The browser was not allowed to write there.");
    } else {
      const handle = await pickFolder?.(LEAVE).catch((error) => {
        if (error.name !== "AbortError") throw error;
      });
      if (!handle) return;
      this.project.record.folder = { handle, digests: new Map() };
    }
    // This outlasts a reload, and not the page.
    history.replaceState({ followed: this.project.record.id }, "");
    this.#isFollowing = true;
    await this.#queueWrite();
  }

  /** Goes on writing to the folder after a reload, such as adding a pack makes, if the browser still allows it. */
  async resume() {
    const { id, folder } = this.project.record;
    if (!folder || history.state?.followed !== id) return;
    const answer = await Reflect.get(folder.handle, "queryPermission").call(folder.handle, LEAVE);
    if (answer !== "granted") return;
    this.#isFollowing = true;
    await this.#queueWrite();
  }

  #queueWrite() {
    const complain = (/** @type {unknown} */ error) => this.warn(`The folder was not written: ${reason(error)}`);
    this.#writes = this.#writes.then(() => this.#write()).catch(complain);
    return this.#writes;
  }

  async #write() {
    const { project } = this;
    const { edits, record } = project;
    const { folder } = record;
    if (!folder) return;
    const { value } = await askProject({ do: "files", opening: record.opening }, project.work);
    const clashes = await writeFolder(folder, filesFrom(value));
    if (clashes.length === 0) {
      this.warn("");
      return project.markExported(edits);
    }
    const some = clashes.slice(0, 3).join(", ") + (clashes.length > 3 ? ` and ${clashes.length - 3} more` : "");
    this.warn(
      `Changed in “${folder.handle.name}” by something else, and so not written: ${some}. ` +
        "Export to another folder to have both versions.",
    );
    record.isUnexported = true;
    return project.keep();
  }
}
