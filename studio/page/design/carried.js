// Files on their way between the designer and the table.

import { html } from "../dom.js";

/** @typedef {import("../scene").CarriedFile} CarriedFile */

/** @param {Blob} blob @param {string} path @returns {Promise<CarriedFile>} */
export function carried(blob, path) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ path, base64: String(reader.result).replace(/^data:[^,]*,?/, "") });
    reader.onerror = () => reject(new Error(`${path} cannot be read`));
    reader.readAsDataURL(new Blob([blob]));
  });
}

/** @param {{base64: string}} file */
export function bytesOf({ base64 }) {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

/** @param {CarriedFile[]} files @returns {Map<string, Uint8Array>} */
export const filesFrom = (files) => new Map(files.map((file) => [file.path, bytesOf(file)]));

/** Files from different folders may have one name. @param {string} name @param {{has: (name: string) => boolean}} taken */
export function freeName(name, taken) {
  let free = name;
  for (let copy = 2; taken.has(free); copy++) free = `(${copy}) ${name}`;
  return free;
}

/** Hands the designer a file. @param {string} name @param {BlobPart} contents */
export function download(name, contents) {
  const address = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  html("a", { href: address, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60_000);
}
