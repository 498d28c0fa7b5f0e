// Shows the lab's report in a panel. Its words are copied as text, and its charts become pictures.

import { html } from "../dom.js";
import { buttonsFor, reworded, shortVerdict, withNames } from "./advice.js";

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

/** The notes that bear on how far the verdict can be trusted. */
const DOUBTING = /^(Not checked|Checked|Played by) |`--bots /;

/** Keeps each interval on one line. @param {string} text */
const unbroken = (text) => text.replace(/(\d) to ([-+\d.]+\))/g, "$1\u00a0to\u00a0$2");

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
  if (!(node instanceof Element)) return [unbroken(node.textContent ?? "")];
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
  for (const line of body.querySelectorAll("h1, :scope > p")) {
    const text = line.textContent ?? "";
    if (line.matches("h1")) line.textContent = text.replace(/, seed (\d+)$/, ", with luck $1");
    else if (text.startsWith("Rules: "))
      line.textContent = text.replace(/, edition (\w{8});/, " (the code of these exact files is $1);");
  }
  /** Takes some of the opening paragraphs out of the report. @param {(paragraph: Element) => boolean} isWanted */
  const take = (isWanted) =>
    [...body.querySelectorAll(":scope > p")].filter(isWanted).map((paragraph) => {
      const text = paragraph.textContent ?? "";
      paragraph.remove();
      const plain = paragraph.matches(".verdict") ? shortVerdict(text) : text;
      const words = unbroken(withNames(reworded(plain), players)).replace(/`([^`]+)`/g, "“$1”");
      return html(
        "p",
        { class: CLASSES.get(paragraph.className), role: paragraph.matches(".verdict") && "alert" },
        words,
        ...buttonsFor(text, remedies),
      );
    });
  return {
    verdict: take((paragraph) => paragraph.matches(".verdict")),
    doubts: take((paragraph) => paragraph.matches(".caution") || DOUBTING.test(paragraph.textContent ?? "")),
    rest: copied(body, sheet.replace(/^@media[^]*?^}/gm, "") + WHOLE_PICTURE),
  };
}
