// The lists of files and of problems, and the form that names a file.

import { fileName } from "../../page/design/jobs.js";
import { html } from "../../page/dom.js";

/** @typedef {import("../../page/scene").TextListing} TextListing */

/** @param {string} path */
export const folderOf = (path) => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** @param {TextListing} listing */
export function fileChoices({ files, problems }) {
  const faulty = new Set(problems.map((problem) => problem.place?.path));
  /** @type {Map<string, HTMLElement>} */
  const groups = new Map();
  for (const { path, group } of files) {
    if (!groups.has(group)) groups.set(group, html("optgroup", { label: group }));
    groups.get(group)?.append(html("option", { value: path }, faulty.has(path) ? `${path} ⚠` : path));
  }
  return [...groups.values()];
}

/** @param {TextListing} listing @param {(path: string, line: number, column: number) => void} goTo */
export function problemRows({ files, problems }, goTo) {
  if (problems.length === 0) return [html("p", { class: "soft" }, "No mistakes in the rules or the cards.")];
  const rows = [];
  for (const [index, { place, message, is_warning }] of problems.entries()) {
    const row = html(
      "p",
      { class: is_warning ? "warning" : "bad" },
      `${is_warning ? "Warning" : "Mistake"}: ${message}`,
    );
    if (place) {
      const disabled = !files.some((file) => file.path === place.path);
      const click = () => goTo(place.path, place.line, place.from);
      const label = `${fileName(place.path)}, line ${place.line}`;
      row.prepend(html("button", { class: "cite place", "data-key": index, disabled, click }, label), " ");
    }
    rows.push(row);
  }
  return rows;
}

/**
 * @param {{title: string, folders: string[], folder: string, name: string}} start
 * @param {(path: string) => void} accept
 * @param {() => void} cancel
 */
export function namingForm({ title, folders, folder, name }, accept, cancel) {
  const choices = [...new Set([folder, ...folders])].map((path) => html("option", { value: path }, `${path}/`));
  const place = html("select", { "aria-label": "Folder" }, ...choices);
  const field = html("input", { "aria-label": "File name", required: true, value: name, placeholder: "heroes.toml" });
  const form = html(
    "form",
    {},
    place,
    field,
    html("button", { class: "primary" }, title),
    html("button", { type: "button", click: cancel }, "Cancel"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    accept(place.value === "" ? field.value.trim() : `${place.value}/${field.value.trim()}`);
  });
  return form;
}
