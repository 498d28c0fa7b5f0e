// Draws a board inside the panel, with the table's own terrain, edges and pieces.

import { paint, svg } from "../dom.js";
import { drawEdges, drawFigures, drawNames, drawTerrain } from "../ground.js";
import { drawPiece } from "../pieces.js";

/** @typedef {import("../scene").Scene} Scene */
/** @typedef {import("../scene").MapPalette} MapPalette */
/** @typedef {import("../geometry.js").Geometry} Geometry */

/** The table has a terrain too, so this one's ids take a prefix.
 * @param {Scene} scene @param {Geometry} geometry @param {string} prefix */
function ownTerrain(scene, geometry, prefix) {
  const terrain = drawTerrain(scene, geometry);
  for (const it of terrain.querySelectorAll("[id]")) it.id = `${prefix}-${it.id}`;
  for (const it of terrain.querySelectorAll("use")) it.setAttribute("href", `#${prefix}-${it.href.baseVal.slice(1)}`);
  for (const it of terrain.querySelectorAll("[clip-path]")) it.setAttribute("clip-path", `url(#${prefix}-cell)`);
  return terrain;
}

/** @param {Scene} scene @param {Geometry} geometry @param {string} prefix */
export function drawBoard(scene, geometry, prefix) {
  const lowestFirst = [...scene.pieces].sort((one, other) => other.layer - one.layer);
  const pieces = lowestFirst.map((piece) => {
    const { place, classes, look } = drawPiece({ ...scene, timers: [] }, piece, geometry);
    const element = svg("g", { class: classes, ...paint(scene, piece.owner) }, look);
    element.style.transform = place;
    return element;
  });
  return [
    ownTerrain(scene, geometry, prefix),
    ...drawEdges(scene, geometry),
    ...pieces,
    ...drawFigures(scene, geometry),
    ...drawNames(scene, geometry),
  ];
}

/** A ring on each cell that is marked for a line-up.
 * @param {Scene} scene @param {MapPalette} palette @param {Geometry} geometry */
export function drawPlaces(scene, palette, geometry) {
  const words = new Set(scene.board.cells.map((cell) => cell.word));
  return palette.places
    .filter(({ cell }) => words.has(cell))
    .map(({ cell, owner }) => {
      const [cx, cy] = geometry.centre(cell);
      return svg("circle", { class: "lineup-place", cx, cy, r: 34, ...paint(scene, owner) });
    });
}

/** @param {Scene} scene @param {import("../scene").MapFigure} figure @returns {import("../scene").CellFigure[]} */
function shownFigures(scene, { name, holds, cells }) {
  return cells.map(([cell, word]) => {
    if (holds === "flag") return { cell, name, value: word === "true" ? "" : "no", owner: null };
    if (holds === "number") return { cell, name, value: word, owner: null };
    const owner = word === "none" ? null : Number(word.slice(1)) - 1;
    return { cell, name, value: scene.players[owner ?? -1]?.name ?? "nobody", owner };
  });
}

/** A scene with the map's own edges, figures and pieces in place of the game's. Those on one cell lie side by side.
 * @param {Scene} scene @param {MapPalette} palette @returns {Scene} */
export function atTheStart(scene, palette) {
  const words = new Set(scene.board.cells.map((cell) => cell.word));
  const pieces = palette.pieces.filter((piece) => words.has(piece.cell));
  /** @type {Map<string, typeof pieces>} */
  const stacks = new Map();
  for (const piece of pieces) stacks.set(piece.cell, [...(stacks.get(piece.cell) ?? []), piece]);
  return {
    ...scene,
    board: { ...scene.board, edge_kinds: palette.edge_kinds },
    edges: palette.edge_kinds.flatMap(({ between }, kind) => between.map(([from, to]) => ({ kind, from, to }))),
    figures: palette.figures.flatMap((figure) => shownFigures(scene, figure)).filter(({ cell }) => words.has(cell)),
    pieces: pieces.map((piece, id) => ({
      id,
      word: piece.cell,
      card: piece.card,
      name: piece.name,
      symbol: piece.symbol,
      art: piece.has_picture ? { of: "art", name: piece.card } : null,
      owner: piece.owner !== null && piece.owner < scene.players.length ? piece.owner : null,
      cells: [piece.cell],
      layer: 0,
      tier: stacks.get(piece.cell)?.indexOf(piece) ?? 0,
      stack_size: stacks.get(piece.cell)?.length ?? 1,
      badge: null,
      lost: null,
      facing: piece.facing,
      is_face_down: false,
      is_active: false,
      is_plain: false,
      holds: [],
      effects: [],
    })),
  };
}
