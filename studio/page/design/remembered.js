// A panel's choices that outlast the page, where the browser keeps anything.

/** Gives null if there is nothing. @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`sandtable ${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Gives whether it is kept. @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    localStorage.removeItem(`sandtable ${key}`);
    localStorage.setItem(`sandtable ${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
