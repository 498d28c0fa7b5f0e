// The Studio as a designer sees it: the gallery, and then one project.

import { drawer } from "../page/app.js";
import { rememberFor } from "../page/design/remembered.js";
import { html } from "../page/dom.js";
import { idInAddress, leaveFor, rename } from "./address.js";
import { attempt, tell } from "./dialogs.js";
import { choose, listenForDrops } from "./dropping.js";
import { Exporter } from "./exporting.js";
import { Gallery } from "./gallery.js";
import { takeIn } from "./making.js";
import { failureCover } from "./mending.js";
import { Playing, cover } from "./playing.js";
import { Project } from "./project.js";
import { share } from "./share.js";

const NEEDS_STORAGE =
  "This needs the browser's storage, which is full or unavailable. Export your work, go back to the gallery, " +
  "and open the zip and this together.";
const GONE = "It was deleted, or it is kept in another browser, or it could not be kept.";
const UNREADABLE =
  "This browser's storage is unavailable, or did not answer. If the project was kept there, reload the page and " +
  "look under Yours.";

/** @type {Playing | null} */
let playing = null;

/** @param {Project} project @param {{showsPanels?: boolean}} options */
function open(project, { showsPanels = false } = {}) {
  if (playing) return;
  playing = new Playing(project);
  rememberFor(project.record.id);
  project.addEventListener("parted", () => rememberFor(project.record.id));
  const { bar } = playing;
  let hasWarned = false;
  const exporter = new Exporter(project, (text) => {
    if (text || hasWarned) bar.say(text);
    hasWarned = text !== "";
  });
  const afterEdits = (/** @type {() => unknown} */ act) => () => drawer.settled().then(act);
  const leave = afterEdits(() => project.keep().then(() => leaveFor()));
  bar.place(
    [html("button", { id: "to-gallery", click: leave }, "‹ Gallery")],
    [
      html(
        "button",
        { id: "add-files", title: "A spreadsheet, a pack or a save", click: () => choose("files", take) },
        "Add…",
      ),
      html("button", { id: "export", click: afterEdits(() => exporter.offer()) }, "Export"),
      html("button", { id: "share", click: afterEdits(() => share(project)) }, "Share"),
    ],
  );
  void playing.ready.then(() => exporter.resume());
  if (showsPanels) void playing.ready.then(() => drawer.open());
}

/** A page opens one table, so the project goes to the next page by way of the store. @param {Project} project */
async function reopen(project) {
  await project.keep();
  if (project.failure) throw new Error(NEEDS_STORAGE);
  leaveFor(project.record.id);
}

/** @param {Playing} playing @param {NonNullable<import("./making.js").Intake["addition"]>} addition */
async function add({ project, table }, { changes, errands }) {
  if (project.failure) throw new Error(NEEDS_STORAGE);
  table.stop();
  project.record.errands = errands;
  await project.change(changes);
  if (!project.failure) return leaveFor(project.record.id);
  cover(failureCover(project, "There was no room to keep that. Export your work, which now has it."));
}

/** @param {Promise<import("./dropping.js").Dropped>} dropped @param {string} [name] For a game made of it. */
function take(dropped, name) {
  void attempt("Nothing was made of that", async () => {
    const { project, save, addition } = await takeIn(await dropped, playing?.project ?? null, name);
    if (project && playing) await reopen(project);
    else if (project) open(project, { showsPanels: project.record.isUnexported && !project.record.errands.save });
    else if (save) await playing?.load(save);
    else if (addition && playing) await add(playing, addition);
  });
}

export async function openStudio() {
  listenForDrops(take);
  const id = idInAddress();
  if (id) {
    cover(html("div", { class: "cover waiting" }, "Opening…"));
    let why = GONE;
    const project = await Project.read(id).catch(() => {
      why = UNREADABLE;
      return null;
    });
    if (project && !project.record.isShared) return open(project);
    rename("");
    void tell("That project is not here", why);
  }
  cover(new Gallery(open, take).element);
}
