// Shows the lab's report in a panel. Its words are copied as text, and its charts become pictures.

import { html } from "../dom.js";
import { buttonFor, withBotNames, withNames } from "./advice.js";

/** The elements that are copied. Of any other, only what it holds is. */
const COPIED = /** @type {const} */ (["h3", "p", "div", "table", "tr", "th", "td", "small", "details", "summary"]);
/** The page's names for the report's classes. */
const CLASSES = new Map([
  ["verdict", "verdict"],
  ["caution", "caution"],
  ["scroll", "scroll"],
  ["note", "soft"],
]);
const WHOLE_PICTURE = ":root { width: 100%; max-width: none; max-height: none; margin: 0; color-scheme: light; }";

/** @param {Element} chart @param {string} style */
function picture(chart, style) {
  const [, , width, height] = (chart.getAttribute("viewBox") ?? "").split(" ");
  const drawing = new XMLSerializer()
    .serializeToString(chart)
    .replace(/<\/svg>$/, () => `<style>${style}</style></svg>`);
  return html("img", {
    src: `data:image/svg+xml,${encodeURIComponent(drawing)}`,
    alt: chart.getAttribute("aria-label"),
    class: chart.matches(".bar") ? "share" : "chart",
    width,
    height,
  });
}

/** @param {Node} node @param {string} style @returns {(Node | string)[]} */
function copied(node, style) {
  if (!(node instanceof Element)) return [node.textContent ?? ""];
  if (node.localName === "svg") return [picture(node, style)];
  const children = [...node.childNodes].flatMap((child) => copied(child, style));
  if (node.localName === "h1") return [html("h2", {}, ...children)];
  if (node.localName === "footer") return [html("p", { class: "soft" }, ...children)];
  const name = COPIED.find((known) => known === node.localName);
  if (!name) return children;
  const attributes = {
    class: CLASSES.get(node.className),
    scope: node.getAttribute("scope"),
    open: node.hasAttribute("open"),
  };
  return [html(name, attributes, ...children)];
}

/**
 * @param {string} page What `--report` wrote.
 * @param {import("../scene").Player[]} players Those whom its seats are called after.
 * @param {Map<string, string>} factions Their names, by their ids.
 * @param {import("./advice.js").Remedies} remedies
 * @returns The verdict; the warnings, and what was checked; and all else.
 */
export function reportParts(page, players, factions, remedies) {
  // The page's policy allows no other style sheet, even in a document that is never shown.
  const body = new DOMParser().parseFromString(page.slice(page.indexOf("<body>")), "text/html").body;
  const sheet = page.slice(page.indexOf("<style>") + "<style>".length, page.indexOf("</style>"));
  for (const name of body.querySelectorAll("h3, summary, th:not(:has(*))")) {
    name.textContent = factions.get(name.textContent ?? "") ?? withNames(name.textContent ?? "", players);
  }
  /** Takes some of the opening paragraphs out of the report. @param {string} selector */
  const take = (selector) =>
    [...body.querySelectorAll(selector)].map((paragraph) => {
      paragraph.remove();
      /** @type {import("./advice.js").Remedy[]} */
      const advised = JSON.parse(paragraph.getAttribute("data-remedies") ?? "[]");
      return html(
        "p",
        { class: CLASSES.get(paragraph.className), role: paragraph.matches(".verdict") && "alert" },
        withNames(withBotNames(paragraph.textContent ?? ""), players).replace(/`([^`]+)`/g, "“$1”"),
        ...advised.map((remedy) => buttonFor(remedy, remedies)),
      );
    });
  return {
    verdict: take(".verdict"),
    doubts: take("[data-remedies]"),
    rest: copied(body, sheet.replace(/^@media[^]*?^}/gm, "") + WHOLE_PICTURE),
  };
}
