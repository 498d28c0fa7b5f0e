// Print: the kit, the cards, their pictures and the files for Tabletop Simulator, as downloads.

import { fill, html, sentence } from "../dom.js";
import { bytesOf, download } from "./carried.js";
import { JobBar, downloadButton, field, fileName, list, offer, warningsOf } from "./jobs.js";
import { SCRATCH, runTask } from "./tasks.js";

/** What can be made. `takes` names the settings that mean something for it. */
const PRODUCTS = [
  {
    id: "kit",
    title: "The whole kit",
    about: "One PDF to cut out and play. Print it at 100%, not “fit to page”.",
    takes: ["which", "paper", "size", "backs", "parts"],
  },
  {
    id: "cards",
    title: "Cards alone",
    about: "A PDF with crop marks. With bleed, for a print shop, each card has a page of its own.",
    takes: ["which", "paper", "size", "bleed", "backs"],
  },
  {
    id: "pictures",
    title: "Pictures",
    about: "A picture of each card, in one zip.",
    takes: ["which", "format", "size", "bleed", "backs"],
  },
  {
    id: "tts",
    title: "Tabletop Simulator",
    about: "A saved object and its pictures, in one zip. It has not been tried in that program itself.",
    takes: ["size", "address"],
  },
];
const PARTS = ["cards", "board", "tokens", "markers", "dice", "rules"];
/** Those that a few cards need, when the rest of the game is on the table already. */
const PARTS_OF_CARDS = ["cards", "tokens"];
/** The choice of cards that is no flag. */
const EDITED = "edited";
const PAPERS = [
  ["--paper=a4", "A4"],
  ["--paper=letter", "Letter"],
];
const SIZES = [
  ["", "As the game says"],
  ["--size=poker", "Poker, 63 × 88 mm"],
  ["--size=bridge", "Bridge, 57 × 89 mm"],
  ["--size=mini", "Mini, 44 × 63 mm"],
  ["--size=tarot", "Tarot, 70 × 120 mm"],
  ["--size=square", "Square, 70 × 70 mm"],
  ["--size=landscape", "Landscape, 88 × 63 mm"],
];
const BLEEDS = [
  ["", "None"],
  ["--bleed=2", "2 mm"],
  ["--bleed=3", "3 mm"],
  ["--bleed=0.125in", "⅛ inch"],
  ["--bleed=5", "5 mm"],
];
const FORMATS = [
  ["--format=png", "PNG, 300 dpi, to print"],
  ["--format=png --dpi=150", "PNG, 150 dpi, for screens"],
  ["--format=svg", "SVG"],
];

/** @param {HTMLInputElement} box @param {string} words */
const ticked = (box, words) => html("label", { class: "tick" }, box, words);

/** Where Tabletop Simulator is to look for the pictures. @param {string} typed */
function addressOf(typed) {
  // Windows puts quotes round a path that is copied.
  const place = typed.trim().replace(/^"(.*)"$/, "$1");
  if (/^(https?:\/\/|file:\/\/\/)/.test(place)) return place;
  if (/^([a-z]:[\\/]|\/)/i.test(place)) return `file:///${place.replaceAll("\\", "/").replace(/^\/+/, "")}`;
  throw new Error(
    "Say where you will put the pictures: a folder's whole path, such as C:\\Games\\my-game or " +
      "/Users/sam/my-game, or an address that starts with https://.",
  );
}

class Print {
  #product = PRODUCTS[0];
  /** The value of each choice is its words on a command line. */
  #lists = {
    which: list("print-which"),
    paper: list("print-paper", PAPERS),
    format: list("print-format", FORMATS),
    size: list("print-size", SIZES),
    bleed: list("print-bleed", BLEEDS),
  };
  #backs = html("input", { id: "print-backs", type: "checkbox" });
  #address = html("input", { id: "print-address", placeholder: "C:\\Games\\my-game", spellcheck: "false" });
  #parts = PARTS.map((value) => html("input", { type: "checkbox", value, checked: true }));
  #settings = {
    which: field("Which cards", this.#lists.which),
    paper: field("Paper", this.#lists.paper),
    format: field("Format", this.#lists.format),
    size: field("Card size", this.#lists.size),
    bleed: field("Bleed (a margin to cut off)", this.#lists.bleed),
    address: field("The folder that you will unzip it into, or its address on the web", this.#address),
    parts: html(
      "fieldset",
      {},
      html("legend", {}, "Parts"),
      ...this.#parts.map((box) => ticked(box, sentence(box.value))),
    ),
    backs: ticked(this.#backs, "With the backs, for two-sided printing"),
  };
  #job = new JobBar();
  #result = html("div", { id: "print-result", class: "stack" });

  /** @param {HTMLElement} place @param {import("./drawer.js").Drawer} drawer */
  constructor(place, drawer) {
    this.drawer = drawer;
    const products = PRODUCTS.map((product) => {
      const radio = html("input", {
        type: "radio",
        name: "print-product",
        value: product.id,
        checked: product === this.#product,
        change: () => this.#choose(product),
      });
      return html("label", {}, radio, html("b", {}, product.title), html("small", {}, product.about));
    });
    this.#lists.which.addEventListener("change", () => this.#tickUsualParts());
    const make = html("button", { id: "print-make", class: "primary", click: () => this.#make() }, "Make and download");
    const parts = [
      html("div", { class: "products", role: "radiogroup", "aria-label": "What to make" }, ...products),
      html("div", { class: "fields" }, ...Object.values(this.#settings)),
      html("div", { class: "fields" }, make),
      this.#job.element,
      this.#result,
    ];
    fill(place, html("div", { class: "jobs stack" }, ...parts));
    this.#choose(this.#product);
  }

  async read() {
    /** @type {import("../scene").TaskChoices} */
    const choices = await this.drawer.ask({ panel: "lab", do: "choices" });
    const spoken = (/** @type {string} */ name) => sentence(name.replaceAll("_", " "));
    offer(this.#lists.which, [
      ["", "All that the game needs"],
      ["--copies=1", "One of each"],
      ...(choices.has_original ? [[EDITED, "Only those that I added or changed"]] : []),
      ...(choices.has_packs ? [["--changed", "Only what the packs add or change"]] : []),
      ...choices.factions.map(([id, name]) => [`--faction=${id}`, `Only the faction ${name}`]),
      ...choices.decks.map((name) => [
        `--deck=${name}`,
        `Only the deck ${new Map(choices.factions).get(name) ?? spoken(name)}`,
      ]),
    ]);
    const lacking = choices.has_map ? [] : ["board", "tokens"];
    if (choices.unplayable !== null) lacking.push("markers", "rules");
    for (const box of this.#parts) box.disabled = lacking.includes(box.value);
  }

  /** @param {typeof PRODUCTS[number]} product */
  #choose(product) {
    this.#product = product;
    for (const [name, setting] of Object.entries(this.#settings)) setting.hidden = !product.takes.includes(name);
  }

  get #isSomeCards() {
    return !["", "--copies=1"].includes(this.#lists.which.value);
  }

  #tickUsualParts() {
    for (const box of this.#parts) box.checked = !this.#isSomeCards || PARTS_OF_CARDS.includes(box.value);
  }

  /** A selector for the cards that differ from the original's. */
  async #editedCards() {
    /** @type {string[]} */
    const ids = await this.drawer.ask({ panel: "lab", do: "changed_cards", since: { version: "original" } });
    if (ids.length === 0) throw new Error("No card has been added or changed yet, so there is nothing to print.");
    return ids.join(" or ");
  }

  async #flags() {
    const { id, takes } = this.#product;
    const flags = [];
    for (const [name, { value }] of Object.entries(this.#lists)) {
      if (!takes.includes(name) || value === "") continue;
      if (value === EDITED) flags.push(await this.#editedCards());
      else flags.push(...value.split(/ (?=--)/));
    }
    if (takes.includes("backs") && this.#backs.checked) flags.push("--backs");
    if (id === "cards") flags.push("--parts=cards");
    if (id === "tts") flags.push("--format=tts", "--dpi=150", `--pictures-url=${addressOf(this.#address.value)}`);
    if (id === "kit") {
      const possible = this.#parts.filter((box) => !box.disabled);
      const wanted = possible.filter((box) => box.checked).map((box) => box.value);
      if (wanted.length === 0) throw new Error("Tick at least one part.");
      // Only a kit that names no parts gets its spare pages of backs.
      if (wanted.length < possible.length || this.#isSomeCards) flags.push(`--parts=${wanted.join(",")}`);
    }
    return flags;
  }

  #make() {
    return this.#job.run("Drawing…", async (watch) => {
      const { scene, link } = this.drawer;
      if (!scene?.host) return;
      fill(this.#result);
      const { id, takes } = this.#product;
      const name = `${scene.game}-${id}`;
      const output = takes.includes("paper") ? `${SCRATCH}/${name}.pdf` : SCRATCH;
      const words = ["print", ...scene.host.opening, `--output=${output}`, ...(await this.#flags())];
      const { files, notes, value } = await runTask(link, words, { zipAs: `${name}.zip`, ...watch });
      const [file] = files;
      download(fileName(file.path), bytesOf(file));

      const pages = value.files[0]?.pages;
      const size = pages ? `, ${pages} ${pages === 1 ? "page" : "pages"}` : "";
      this.#job.say(`Made ${fileName(file.path)}${size}. Look in your downloads.`);
      fill(
        this.#result,
        html("div", { class: "fields" }, downloadButton(file, "Download it again")),
        value.saved_object ? howToLoad(value.saved_object) : null,
        ...warningsOf(notes),
      );
    });
  }
}

/** @param {{file: string, thumbnail: string}} object */
function howToLoad({ file, thumbnail }) {
  const steps = [
    "Unzip it, so that the pictures are directly in the place that you named.",
    `Copy ${fileName(file)} and ${fileName(thumbnail)} into Tabletop Simulator's folder Saves/Saved Objects.`,
    "Start a table, and choose the game under Objects, Saved Objects.",
    "If the pictures are on your computer, press Upload All in the Cloud Manager before others join.",
  ];
  return html("ol", {}, ...steps.map((step) => html("li", {}, step)));
}

/** @type {import("./drawer.js").PanelKind} */
export const PRINT = { id: "print", title: "Print", make: (place, drawer) => new Print(place, drawer) };
