// The Cards panel: the game's cards as a grid, with the chosen one as it is printed.

import { fill, html } from "../dom.js";
import { reason } from "../link.js";
import { pictures } from "../pictures.js";
import { CardDialogs } from "./card-dialogs.js";
import { carried } from "./carried.js";
import { CellGrid } from "./cell-grid.js";

/** @typedef {import("../scene").CardGrid} CardGrid */
/** @typedef {import("../scene").GridRow} GridRow */

/** Keys that few edits are about, which are shown only when they are asked for. */
const SELDOM = ["size", "symbol", "picture", "source", "copies"];
const LARGEST_PICTURE = 16 << 20;
const order = new Intl.Collator("en-GB", { numeric: true, sensitivity: "base" });

export class CardsPanel {
  /** @type {CardGrid} */
  data = { columns: [], rows: [], traits: [], packs: [], lists: [], factions: [] };
  /** @type {Map<string, GridRow>} */
  #rows = new Map();
  /** @type {Map<string, number>} */
  #columnNumbers = new Map();
  /** What was typed and is not yet read back, or was refused. @type {Map<string, {text: string, state: string}>} */
  #typed = new Map();
  #readings = 0;
  #sorting = { key: "", isDescending: false };
  #faceShown = "";
  #search = html("input", { type: "search", placeholder: "Find a card", "aria-label": "Find a card" });
  #group = html("select", { "aria-label": "Which cards", change: () => this.#arrange() });
  #everyColumn = html("input", { type: "checkbox", change: () => this.#arrange() });
  #count = html("span", { class: "cards-note" });
  #face = html("div", { class: "cards-face" });
  #file = html("input", { type: "file", accept: ".png,.jpg,.jpeg,.gif,.webp,.svg", hidden: true });
  #readiness = html("div", { class: "cards-readiness", role: "status" });
  /** The faction that was last tried, and the edition of the rules. */
  #tried = "";
  #origin = html("p", { class: "cards-note" });

  /** @param {HTMLElement} place @param {import("./drawer.js").Drawer} drawer */
  constructor(place, drawer) {
    this.drawer = drawer;
    this.dialogs = new CardDialogs(this, drawer);
    this.grid = new CellGrid("Cards", {
      cell: (id, key) => this.#cell(id, key),
      change: (id, key, typed) => void this.#change(id, key, typed),
      editsElsewhere: (id, key) => {
        if (key === "traits") this.#withCard((card) => this.dialogs.traits(card));
        return key === "traits";
      },
      sort: (key) => this.#sortBy(key),
      moved: () => this.#showCard(),
    });
    this.#search.addEventListener("input", () => this.#arrange());
    this.#file.addEventListener("change", () => {
      this.#takePicture(this.#file.files?.[0]);
      this.#file.value = "";
    });
    const bar = html(
      "div",
      { class: "cards-bar" },
      this.#search,
      this.#group,
      html("button", { class: "primary", click: () => this.dialogs.newCard(null) }, "New card"),
      html("button", { click: () => this.dialogs.newFaction() }, "New faction"),
    );
    const every = html("label", {}, this.#everyColumn, "All columns");
    const foot = html("div", { class: "cards-foot" }, this.#count, this.grid.more, every);
    const whole = html("div", { class: "cards" }, bar, this.grid.element, foot, this.#side(), this.dialogs.element);
    whole.addEventListener("dragover", (event) => event.preventDefault());
    whole.addEventListener("drop", (event) => this.#drop(event));
    fill(place, whole);
  }

  #side() {
    /** @type {[string, (card: GridRow) => unknown][]} */
    const actions = [
      ["Put into play…", (card) => this.dialogs.play(card)],
      ["Traits…", (card) => this.dialogs.traits(card)],
      ["Recipes…", (card) => this.dialogs.recipes(card)],
      ["Picture…", () => this.#file.click()],
      ["Copy…", (card) => this.dialogs.newCard(card)],
      ["Remove", (card) => this.#remove(card)],
    ];
    const buttons = actions.map(([text, act]) => html("button", { click: () => this.#withCard(act) }, text));
    const tools = html("div", { class: "cards-actions" }, ...buttons, this.#file);
    return html("div", { class: "cards-side" }, this.#face, html("div", {}, this.#readiness, tools, this.#origin));
  }

  get card() {
    return this.#rows.get(this.grid.row);
  }

  /** @param {(card: GridRow) => unknown} act */
  #withCard(act) {
    if (this.card) void act(this.card);
  }

  /** @param {import("../scene").CardsAsk} question @returns {Promise<any>} */
  ask(question) {
    return this.drawer.ask({ panel: "cards", ...question });
  }

  /** @param {GridRow} card @param {string} key */
  valueIn(card, key) {
    return card.cells[this.#columnNumbers.get(key) ?? -1] ?? "";
  }

  /** @param {string} id */
  factionName(id) {
    return this.data.factions.find(([known]) => known === id)?.[1] ?? id;
  }

  /** @param {string} faction */
  showOnly(faction) {
    this.#search.value = "";
    this.#group.value = `faction ${faction}`;
    this.#arrange();
  }

  /** Says whether the faction that is being made can start a game, by having the game try. */
  async #showReadiness() {
    const { packs } = this.data;
    const pack = this.card?.pack || this.dialogs.workingPack;
    const faction = pack > 0 ? packs[pack]?.faction : null;
    const tried = `${faction} ${this.drawer.scene?.edition}`;
    if (tried === this.#tried) return;
    this.#tried = tried;
    const why = faction ? await this.ask({ do: "try_start", faction }).catch(() => undefined) : undefined;
    if (tried !== this.#tried) return;
    if (!faction || why === undefined) return void fill(this.#readiness);
    const name = this.factionName(faction);
    if (why) fill(this.#readiness, html("p", { class: "cards-refusal" }, `${name} cannot be played yet: ${why}`));
    else {
      const play = html("button", { click: () => this.dialogs.playFaction(faction) }, `Play ${name}…`);
      fill(this.#readiness, html("p", {}, `${name} can be played.`), play);
    }
  }

  show() {
    this.#showCard();
  }

  async read() {
    this.#readings++;
    // The table answers in turn, so each of these is written or refused before the cards are read.
    const earlier = [...this.#typed];
    this.data = await this.ask({ do: "read" });
    for (const [cell, entry] of earlier) {
      if (entry.state === "written" && this.#typed.get(cell) === entry) this.#typed.delete(cell);
    }
    this.#rows = new Map(this.data.rows.map((card) => [card.id, card]));
    this.#columnNumbers = new Map(this.data.columns.map(({ key }, at) => [key, at]));
    this.#offerGroups();
    this.#arrange();
  }

  /** Shows a card, whatever was being looked for. @param {string} id */
  async reveal(id) {
    await this.read();
    if (!this.#shown().some((card) => card.id === id)) {
      this.#search.value = "";
      this.#group.value = "";
      this.#arrange();
    }
    this.grid.goTo(id, "name");
    this.grid.element.focus();
  }

  #offerGroups() {
    const chosen = this.#group.value;
    const groups = this.data.columns.filter(({ key, choices }) => ["kind", "faction"].includes(key) && choices.length);
    const from = JSON.stringify([groups, this.data.factions]);
    if (this.#group.dataset.from === from) return;
    this.#group.dataset.from = from;
    const options = groups.map(({ key, title, choices }) =>
      html(
        "optgroup",
        { label: title },
        ...choices.map((it) => html("option", { value: `${key} ${it}` }, this.#spoken(key, it))),
      ),
    );
    fill(this.#group, html("option", { value: "" }, "All cards"), ...options);
    this.#group.value = chosen;
    if (this.#group.selectedIndex < 0) this.#group.value = "";
  }

  /** A faction is shown by its name. @param {string} key @param {string} value */
  #spoken(key, value) {
    return key === "faction" ? this.factionName(value) : value;
  }

  #shown() {
    const words = this.#search.value.toLowerCase().split(/\s+/).filter(Boolean);
    const [key = "", wanted] = this.#group.value.split(" ");
    const hasWords = (/** @type {GridRow} */ card) => {
      const text =
        `${card.id} ${card.cells.join(" ")} ${this.factionName(this.valueIn(card, "faction"))}`.toLowerCase();
      return words.every((word) => text.includes(word));
    };
    const cards = this.data.rows.filter((card) => (!key || this.valueIn(card, key) === wanted) && hasWords(card));
    const kinds = this.data.columns.find((column) => column.key === "kind")?.choices ?? [];
    const kindOf = (/** @type {GridRow} */ card) => kinds.indexOf(this.valueIn(card, "kind"));
    return cards.sort((one, other) => this.#compare(one, other) || kindOf(one) - kindOf(other));
  }

  /** Empty cells come last either way. @param {GridRow} one @param {GridRow} other */
  #compare(one, other) {
    const [first = "", second = ""] = [one, other].map((card) => this.valueIn(card, this.#sorting.key));
    if (first === "" || second === "") return Number(first === "") - Number(second === "");
    const difference = Number(first) - Number(second);
    return (
      (Number.isNaN(difference) ? order.compare(first, second) : difference) * (this.#sorting.isDescending ? -1 : 1)
    );
  }

  /** @param {string} key */
  #sortBy(key) {
    const isSame = this.#sorting.key === key;
    this.#sorting = { key: isSame && this.#sorting.isDescending ? "" : key, isDescending: isSame };
    this.#arrange();
  }

  /** The name, the figures that some of these cards have, and then the rest. @param {GridRow[]} cards */
  #columnsFor(cards) {
    const kinds = new Set(cards.map((card) => this.valueIn(card, "kind")));
    const columns = [];
    for (const { key, title, text, is_stat: isStat, is_number: isNumber, choices, kinds: own } of this.data.columns) {
      const longest = cards.reduce((most, card) => Math.max(most, this.valueIn(card, key).length), 0);
      const isUsed = isStat ? longest > 0 || own.some((kind) => kinds.has(kind)) : longest > 0 && !SELDOM.includes(key);
      const isUsual = key === "name" || key === "text" || (key === "traits" && this.data.traits.length > 0);
      if (!isUsed && !isUsual && !this.#everyColumn.checked) continue;
      const width = key === "text" ? 280 : Math.min(170, 26 + 9.5 * Math.max(longest, title.length, 2));
      const rank = key === "name" ? 0 : 1 + Number(!isStat) + Number(!isNumber);
      columns.push({
        key,
        title,
        hint: text,
        width: Math.round(width),
        isNumber,
        choices: choices.map((it) => this.#spoken(key, it)),
        rank,
      });
    }
    return columns.sort((one, other) => one.rank - other.rank);
  }

  #arrange() {
    const cards = this.#shown();
    const ids = cards.map(({ id }) => id);
    this.grid.show(ids, this.#columnsFor(cards), this.#sorting);
    this.#count.textContent = `${cards.length} of ${this.data.rows.length} cards. Choose a cell and type.`;
    this.#showCard();
  }

  /** @param {string} id @param {string} key */
  #cell(id, key) {
    const card = this.#rows.get(id);
    const typed = this.#typed.get(`${id} ${key}`);
    if (typed || !card) return typed ?? { text: "", state: "" };
    const text = this.#spoken(key, this.valueIn(card, key));
    const kinds = this.data.columns[this.#columnNumbers.get(key) ?? -1]?.kinds ?? [];
    return {
      text,
      state: text === "" && kinds.length > 0 && !kinds.includes(this.valueIn(card, "kind")) ? "idle" : "",
    };
  }

  /** @param {string} id @param {string} key @param {string} text */
  async #change(id, key, text) {
    const card = this.#rows.get(id);
    const cell = `${id} ${key}`;
    if (this.#typed.get(cell)?.state === "refused") this.#typed.delete(cell);
    if (!card || text === this.#cell(id, key).text) return this.grid.draw();
    const entry = { text, state: "sent" };
    for (const [other, { state }] of this.#typed) if (state === "refused") this.#typed.delete(other);
    this.#typed.set(cell, entry);
    this.drawer.say("");
    const readings = this.#readings;
    const named = key === "faction" ? this.data.factions.find(([, name]) => name === text.trim()) : undefined;
    // It is asked first, so that the table works while the grid is drawn.
    const answer = this.ask({ do: "set", card: id, key, typed: named?.[0] ?? text });
    this.grid.draw();
    try {
      await answer;
      entry.state = "written";
    } catch (error) {
      entry.state = "refused";
      this.drawer.say(`${this.valueIn(card, "name")}: ${reason(error)}`, true);
      return this.grid.draw();
    }
    // The new scene has the cards read again, but only while this panel is open.
    if (this.#readings === readings) await this.read().catch((error) => this.drawer.say(reason(error), true));
  }

  #showCard() {
    void this.#showReadiness();
    const card = this.card;
    const shown = `${card?.id} ${pictures.version} ${card?.file}`;
    if (shown === this.#faceShown) return;
    const isSameCard = this.#faceShown.startsWith(`${card?.id} `);
    this.#faceShown = shown;
    if (!card) return void [this.#face, this.#origin].map((part) => fill(part));
    const name = this.valueIn(card, "name");
    // The old face stays until the new one is drawn, so that an edit does not make it blink.
    if (!isSameCard) fill(this.#face, name);
    pictures.get({ of: "face", name: card.id }, (src) => {
      if (this.#faceShown === shown) fill(this.#face, html("img", { src, alt: name, draggable: "false" }));
    });
    const open = () => this.#withCard(({ file, line }) => this.drawer.goTo(file, line));
    const isLinked = this.drawer.showsFiles && !card.is_in_a_sheet;
    const file = isLinked ? html("button", { class: "quiet", click: open }, card.file) : card.file;
    fill(this.#origin, "Drop a picture here to use it. This card is written in ", file);
  }

  /** @param {DragEvent} event */
  #drop(event) {
    const file = event.dataTransfer?.files[0];
    // Anything else may mean something to the page.
    if (!file?.type.startsWith("image/")) return;
    event.preventDefault();
    event.stopPropagation();
    const row = event.target instanceof HTMLElement ? event.target.dataset.row : undefined;
    if (row) this.grid.goTo(row);
    this.#takePicture(file);
  }

  /** @param {File | undefined} file */
  #takePicture(file) {
    if (file) this.#withCard((card) => this.drawer.attempt(this.#sendPicture(card, file)));
  }

  /** @param {GridRow} card @param {File} file */
  async #sendPicture(card, file) {
    if (file.size > LARGEST_PICTURE) throw new Error(`${file.name} is over 16 MB; save a smaller copy.`);
    const src = URL.createObjectURL(file);
    try {
      await html("img", { src }).decode();
    } catch {
      throw new Error(`${file.name} is not a picture that can be read; save it as a PNG.`);
    } finally {
      URL.revokeObjectURL(src);
    }
    await this.ask({ do: "picture", card: card.id, file: await carried(file, file.name) });
  }

  /** @param {GridRow} card */
  async #remove(card) {
    const name = this.valueIn(card, "name");
    const done = await this.drawer.attempt(this.ask({ do: "remove", card: card.id }));
    if (done !== undefined) this.drawer.say(`${name} is removed. “Undo edit” brings it back.`);
  }
}
