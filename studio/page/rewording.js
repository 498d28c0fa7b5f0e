// The table's news names commands, as it does at a prompt. This names the page's buttons instead.

/** @type {[RegExp, string][]} */
const INSTEAD = [
  // The page has a banner for this, with a button.
  [/^It goes on under the rules it was saved with\..*(\n {2}.*)*\n?/gm, ""],
  // The prompt asks the same.
  [/^.*Answer with `.*\n?/gm, ""],
  [/^`next` plays on through/gm, "“Redo”, in the menu, plays on through"],
  [/`look all` shows everything/g, "“See everything”, in the menu, shows the rest"],
  [/, or on `restart`\./g, ", or when you press “Restart” in the menu."],
  [/; `resume` goes on/g, "; “Resume” goes on"],
];

/** @param {string} text */
export function withButtons(text) {
  return INSTEAD.reduce((words, [advice, instead]) => words.replace(advice, instead), text).trim();
}
