// What the Cards panel asks in a dialog: a new card or faction, traits, recipes, and the ways into play.

import { box, fill, html, part, sentence } from "../dom.js";
import { reason } from "../link.js";
import { recall, remember } from "./remembered.js";

/** @typedef {import("../scene").GridRow} GridRow */
/** @typedef {import("../dom.js").Child} Child */

/** @param {string} text @param {HTMLElement} control */
const labelled = (text, control) => html("label", { class: "cards-field" }, html("span", {}, text), control);

/** @param {string} text */
const note = (text) => html("p", { class: "cards-note" }, text);

/** @param {string[][]} options Each a value and its text. @param {string} [chosen] */
const menu = (options, chosen) =>
  html(
    "select",
    {},
    ...options.map(([value, text]) => html("option", { value, selected: value === chosen }, text ?? "")),
  );

export class CardDialogs {
  element = html("dialog", { class: "cards-dialog", "aria-labelledby": "cards-dialog-title" });
  #refusal = html("p", { class: "cards-refusal", role: "alert" });
  #isBusy = false;

  /** @param {import("./cards.js").CardsPanel} panel @param {import("./drawer.js").Drawer} drawer */
  constructor(panel, drawer) {
    this.panel = panel;
    this.drawer = drawer;
  }

  /** @param {string} title @param {Child[]} children @param {{text: string, run: () => Promise<unknown>}} [action] */
  #open(title, children, action) {
    const close = html("button", { type: "button", click: () => this.element.close() }, action ? "Cancel" : "Close");
    const form = html(
      "form",
      {},
      html("h2", { id: "cards-dialog-title" }, title),
      html("div", { class: "cards-dialog-body" }, ...children),
      fill(this.#refusal),
      html("footer", {}, action ? html("button", { class: "primary" }, action.text) : null, close),
    );
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (action) void this.#attempt(action.run);
    });
    fill(this.element, form);
    this.element.showModal();
  }

  /** @param {() => Promise<unknown>} work */
  async #attempt(work) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    fill(this.#refusal);
    await work().catch((error) => fill(this.#refusal, sentence(reason(error))));
    this.#isBusy = false;
  }

  /** @param {string} text @param {() => Promise<unknown>} work */
  #button(text, work) {
    return html("button", { type: "button", click: () => this.#attempt(work) }, text);
  }

  /** The number of the pack that the last new card or faction went in, or else of the last with a faction. */
  get workingPack() {
    const { packs } = this.panel.data;
    const name = recall(`pack ${this.drawer.scene?.game}`);
    const last = packs.findIndex((pack) => pack.name === name);
    return last >= 0 ? last : packs.findLastIndex((pack, at) => at > 0 && pack.faction !== null);
  }

  /** @param {string} name */
  #workOn(name) {
    remember(`pack ${this.drawer.scene?.game}`, name);
  }

  /** @param {string} key */
  #choices(key) {
    return (this.panel.data.columns.find((column) => column.key === key)?.choices ?? []).map((it) => [
      it,
      sentence(it.replaceAll("_", " ")),
    ]);
  }

  /** @param {GridRow | null} original */
  newCard(original) {
    const { panel } = this;
    const model = original ?? panel.card;
    const has = (/** @type {string} */ key) => (model ? panel.valueIn(model, key) : "");
    const { packs } = panel.data;
    const last = this.workingPack;
    const first = original?.pack || (last >= 0 ? last : (model?.pack ?? 0));
    const name = html("input", { required: true, value: original && `${has("name")} copy` });
    const kind = menu(this.#choices("kind"), has("kind"));
    const places = packs.map((it, at) => [
      String(at),
      at === 0 ? "The game itself" : `The pack ${it.faction === it.name ? panel.factionName(it.name) : it.name}`,
    ]);
    const pack = menu(places, String(first));
    const faction = menu([["", original ? "The same" : "None"], ...panel.data.factions], has("faction"));
    const followPack = () => {
      const own = pack.value === "0" ? null : packs[Number(pack.value)]?.faction;
      if (own) faction.value = own;
    };
    pack.addEventListener("change", followPack);
    followPack();
    const run = async () => {
      const card = { name: name.value, kind: kind.value, faction: faction.value || null, pack: Number(pack.value) };
      const id = await panel.ask({ do: "add", card: { ...card, copy_of: original?.id ?? null } });
      this.#workOn(packs[card.pack]?.name ?? "");
      this.element.close();
      await panel.reveal(id);
      this.drawer.say(`${card.name} is added. Type its figures, then choose “Put into play”.`);
    };
    const fields = [
      labelled("Name", name),
      !original && kind.length > 1 && labelled("Kind", kind),
      faction.length > 1 && labelled("Faction", faction),
      packs.length > 1 && labelled("Keep it in", pack),
      original && note(`Its numbers are its own. All else follows ${has("name")} until you change it on the copy.`),
    ];
    this.#open(original ? `Copy ${has("name")}` : "New card", fields, { text: "Add", run });
    name.select();
  }

  newFaction() {
    const { panel } = this;
    const name = html("input", { required: true });
    const models = panel.data.factions.filter(([id]) =>
      panel.data.rows.some((card) => panel.valueIn(card, "faction") === id),
    );
    const model = menu([...models.map(([id, called]) => [id, `A copy of ${called}`]), ["", "No cards"]]);
    const run = async () => {
      const id = await panel.ask({ do: "add_faction", name: name.value, copy_of: model.value || null });
      this.#workOn(id);
      await panel.read();
      this.element.close();
      if (model.value) panel.showOnly(id);
      const next = model.value ? "Change its cards to make it yours." : "“New card” and “Copy” now add to it.";
      this.drawer.say(`${name.value} is started. ${next}`);
    };
    const fields = [
      labelled("Name", name),
      models.length > 0 && labelled("Start with", model),
      models.length > 0 &&
        note("A copy has all that a faction needs, so you can play it at once and change it bit by bit."),
      note("It is kept as a pack of its own, which you can share. The game’s own files stay as they are."),
    ];
    this.#open("New faction", fields, { text: "Start it", run });
  }

  /** @param {() => Promise<unknown>} start Fails if the game does not start. */
  async #startAgain(start) {
    await start();
    this.element.close();
    this.drawer.say("The game has started again. “Previous game” brings back the one that you were playing.");
  }

  /** @param {string} faction @param {() => Promise<boolean>} [prepare] Gives whether to go on. */
  #fielding(faction, prepare) {
    const seat = menu((this.drawer.scene?.players ?? []).map(({ id, name }) => [id, name]));
    const field = async () => {
      if (prepare && !(await prepare())) return;
      await this.#startAgain(() => this.panel.ask({ do: "field", seat: seat.value, lineup: faction }));
    };
    return [labelled("Played by", seat), this.#button(`Start again with ${this.panel.factionName(faction)}`, field)];
  }

  /** @param {string} faction */
  playFaction(faction) {
    this.#open(`Play ${this.panel.factionName(faction)}`, this.#fielding(faction));
  }

  /** @param {import("../scene").TraitOffer} offer @param {GridRow} card */
  #traitLine(offer, card) {
    const held = card.traits.filter(({ id }) => id === offer.id);
    // A card may have a trait more than once.
    return (held.length > 0 ? held : [null]).map((own) => {
      const tick = html("input", { type: "checkbox", checked: own !== null });
      const inputs = offer.values.map(([key, usual], at) => {
        const input = html("input", { value: own?.values[at] ?? usual, input: () => (tick.checked = true) });
        return { key, usual, input };
      });
      const element = html(
        "div",
        { class: "cards-offer" },
        html("label", {}, tick, html("b", {}, offer.name), " ", offer.text),
        ...inputs.map(({ key, input }) => labelled(key.replaceAll("_", " "), input)),
      );
      const spell = () => {
        const unusual = inputs.filter(({ usual, input }) => ![usual, ""].includes(input.value.trim()));
        const values = unusual.map(({ key, input }) => `${key}=${input.value.trim()}`).join(", ");
        return values ? `${offer.id}(${values})` : offer.id;
      };
      // Hooks run in the order of the list, so those that it has keep theirs.
      return { element, tick, spell, rank: own ? card.traits.indexOf(own) : card.traits.length };
    });
  }

  /** @param {GridRow} card */
  traits(card) {
    const { traits } = this.panel.data;
    const isHeld = (/** @type {string} */ id) => card.traits.some((held) => held.id === id);
    const offers = traits.filter(({ id, pack }) => pack === 0 || pack === card.pack || isHeld(id));
    const lines = offers.flatMap((offer) => this.#traitLine(offer, card)).sort((one, other) => one.rank - other.rank);
    const run = async () => {
      const kept = card.traits.filter(({ id }) => !offers.some((offer) => offer.id === id)).map(({ id }) => id);
      const typed = [...kept, ...lines.filter(({ tick }) => tick.checked).map(({ spell }) => spell())].join(", ");
      if (typed !== this.panel.valueIn(card, "traits"))
        await this.panel.ask({ do: "set", card: card.id, key: "traits", typed });
      this.element.close();
    };
    const about = note(`A trait is an ability. ${lines.length > 0 ? "For more" : "For a first one"}, try “Recipes”.`);
    const title = `Traits of ${this.panel.valueIn(card, "name")}`;
    this.#open(title, [about, ...lines.map(({ element }) => element)], { text: "Save", run });
  }

  /** @param {import("../scene").RecipeOffer} recipe @param {GridRow} card */
  #recipeLine(recipe, card) {
    const name = this.panel.valueIn(card, "name");
    const add = this.#button(recipe.is_for_a_card ? "Give" : "Add to the game", async () => {
      await this.panel.ask({ do: "add_recipe", card: card.id, recipe: recipe.id });
      this.element.close();
      this.drawer.say(recipe.is_for_a_card ? `${name} now has ${recipe.title}.` : `${recipe.title} is in the game.`);
    });
    const isOwn = recipe.game === this.drawer.scene?.game;
    const text = html("p", {}, html("b", {}, recipe.title), " ", recipe.text);
    if (!isOwn)
      text.append(html("span", { class: "cards-note" }, ` Written for ${recipe.game_name}, so try it in play.`));
    return html("div", { class: "cards-offer cards-recipe", "data-recipe": recipe.id }, text, add);
  }

  /** Each is tried on the game, one at a time so that play goes on, and shown if it fits. @param {GridRow} card */
  async recipes(card) {
    const progress = note("Looking for those that suit this card…");
    const list = html("div", {});
    this.#open(`Recipes for ${this.panel.valueIn(card, "name")}`, [progress, list]);
    /** @type {import("../scene").RecipeOffer[]} */
    let all;
    try {
      all = await this.panel.ask({ do: "recipes", card: card.id });
    } catch (error) {
      fill(progress, sentence(reason(error)));
      return;
    }
    const isOwn = (/** @type {{game: string}} */ { game }) => Number(game === this.drawer.scene?.game);
    for (const recipe of all.sort((one, other) => isOwn(other) - isOwn(one))) {
      if (!this.element.open || !list.isConnected) return;
      try {
        await this.panel.ask({ do: "try_recipe", card: card.id, recipe: recipe.id });
        list.append(this.#recipeLine(recipe, card));
      } catch {
        // It does not load in this game, or the card has it already.
      }
    }
    const none = "No ready-made ability suits this card in this game. The manual’s Recipes page has some to adapt.";
    fill(progress, list.childElementCount > 0 ? "These ready-made abilities suit this card." : none);
  }

  /** Hands over to the table's own editor, which places a card wherever the board is clicked. @param {GridRow} card */
  #place(card) {
    if (box("edit").ariaPressed !== "true") box("edit").click();
    part("edit-card", HTMLSelectElement).value = card.id;
    this.element.close();
    this.drawer.say("Choose whose it is, under the board, and click a cell. “Edit” goes back to playing.");
    if (getComputedStyle(box("drawer")).position === "fixed") this.drawer.close();
  }

  /** @param {import("../scene").GridList} list @param {GridRow} card */
  #countLine(list, card) {
    let copies = list.cards.filter((id) => id === card.id).length;
    const input = html("input", { type: "number", min: 0, value: copies, required: true });
    const save = async () => {
      if (input.valueAsNumber === copies) return;
      await this.panel.ask({ do: "count", card: card.id, list: list.id, copies: input.valueAsNumber });
      copies = input.valueAsNumber;
    };
    const others = list.cards.length - copies;
    const text = `${list.name}${list.is_in_play ? ", in this game" : ""} (${others} other cards)`;
    return { element: labelled(text, input), save };
  }

  /** @param {GridRow} card */
  play(card) {
    const { panel, drawer } = this;
    const lists = [...panel.data.lists].sort((one, other) => Number(other.is_in_play) - Number(one.is_in_play));
    const counts = lists.map((list) => this.#countLine(list, card));
    const faction = panel.valueIn(card, "faction");
    const saveCounts = async () => {
      if (!this.element.querySelector("form")?.reportValidity()) return false;
      for (const { save } of counts) await save();
      return true;
    };
    const restart = async () => {
      if (!(await saveCounts())) return;
      const why = await panel.ask({ do: "try_start", faction: null });
      if (why) throw new Error(`The copies are saved, but the game cannot start with them: ${why}`);
      await this.#startAgain(() => drawer.link.run("restart"));
    };
    /** @type {Child[]} */
    const parts = [html("h3", {}, "Now")];
    if (drawer.scene?.host?.cards.some(({ id }) => id === card.id))
      parts.push(html("button", { type: "button", click: () => this.#place(card) }, "Place it on the board"));
    else parts.push(note("This card does not stand on the board."));
    if (counts.length > 0) {
      parts.push(html("h3", {}, "Copies at the start of each game"), ...counts.map(({ element }) => element));
      parts.push(this.#button("Save and start again", restart));
    } else parts.push(note("To have it there at the start of each game, draw it in the Map panel."));
    if (faction) parts.push(html("h3", {}, "With its whole faction"), ...this.#fielding(faction, saveCounts));
    this.#open(`Put ${panel.valueIn(card, "name")} into play`, parts);
  }
}
