// A panel's choices that outlast the page, where the browser keeps anything.

/** @param {string} project */
const prefixFor = (project) => `sandtable ${project} `;

let prefix = prefixFor("table");

/** Keeps a project's choices apart from those of others, whose games may have the same name. @param {string} project */
export function rememberFor(project) {
  prefix = prefixFor(project);
}

/** @param {string} project */
export function forgetProject(project) {
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(prefixFor(project))) localStorage.removeItem(key);
  } catch {
    // A browser that keeps nothing has nothing to forget.
  }
}

/** Gives null if there is nothing. @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(prefix + key) ?? "null");
  } catch {
    return null;
  }
}

/** Gives whether it is kept. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    // If there is no room for the new value, the old one must not come back in its place.
    localStorage.removeItem(prefix + key);
    localStorage.setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
