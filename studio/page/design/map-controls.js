// The Map panel's small controls.

import { fill, html } from "../dom.js";

/** @param {string} words @param {HTMLElement} control */
export const labelled = (words, control) => html("label", {}, html("span", {}, words), control);

/** Gives a list its choices, as values and their words. What was chosen stays so if it can.
 * @param {HTMLSelectElement} select @param {string[][]} choices */
export function offer(select, choices) {
  const present = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return;
  const chosen = select.selectedOptions[0]?.value;
  fill(select, ...choices.map(([value, words]) => html("option", { value }, words)));
  if (choices.some(([value]) => value === chosen)) select.value = chosen;
}

/** @param {HTMLElement} element @param {() => unknown} submit */
export function onSubmit(element, submit) {
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}
