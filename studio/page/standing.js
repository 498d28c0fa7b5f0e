// Where play stands, in words: who the viewer is, whose turn it is, and why there is nothing to choose.

import { listed } from "./dom.js";

/** @typedef {import("./scene").Scene} Scene */
/** @typedef {import("./link.js").Route} Route */

/** @type {Record<import("./link.js").Status, string>} */
export const CONNECTION = {
  up: "",
  down: "The table cannot be reached. Trying again…",
  "long down": "The table seems to have been stopped. If its host starts it again, this page will carry on by itself.",
  ended: "This link has ended: the table has been started afresh. Ask its host for a new link.",
};

/** Whether several people play at this page. @param {Scene} scene @param {Route | null} route */
function isShared({ host, players, seat }, route) {
  if (!host || players.filter((it) => it.bot === null).length < 2) return false;
  return host.look === "turn" || (seat === null && route?.isOneScreen === true);
}

/** @param {Scene} scene @param {Route | null} route */
export function role(scene, route) {
  const { seat } = scene;
  if (isShared(scene, route)) return seat === null ? "At one screen" : `${scene.players[seat].name}'s view`;
  if (seat !== null) return `You are ${scene.players[seat].name}`;
  return scene.host && !route?.isOneScreen ? "You are the host" : "You are watching";
}

/** The same for the welcome, which stays as the turns go by. @param {Scene} scene @param {Route | null} route */
export function greeting(scene, route) {
  if (!isShared(scene, route)) return `${role(scene, route)}.`;
  return scene.seat === null ? "You all play at this screen." : "This screen shows the view of whoever is to act.";
}

/** @param {Scene} scene */
export function standing({ clock, paused_by: pausedBy, is_over: isOver, standing }) {
  if (isOver || !clock) return standing;
  if (clock.mode !== "paused") return "Everyone plays at once.";
  if (pausedBy) return `${pausedBy} has paused the game.`;
  return clock.now > 0 ? "The game is paused." : "The game has not started.";
}

/** @param {Scene} scene */
export function idleness(scene) {
  const { seat } = scene;
  if (scene.is_over) return "The game is over.";
  if (scene.clock?.mode === "paused") {
    return scene.takes_part
      ? `${standing(scene)} Once the clock runs, everyone plays at the same time.`
      : standing(scene);
  }
  if (seat !== null && scene.players[seat].bot !== null) {
    return scene.host ? "A bot is playing this seat." : "The host has handed your seat to a bot.";
  }
  if (seat !== null && scene.players[seat].is_out) return "You are out, but you can watch.";
  const acting = scene.players.filter((it) => it.is_to_act);
  const isOwnMove =
    seat === null ? scene.host !== null && acting.some((it) => it.bot === null) : scene.players[seat].is_to_act;
  if (isOwnMove || acting.length === 0)
    return scene.clock ? "Wait for one of your timers to run out." : "Nothing can be played now.";
  const takenBack = scene.taken_back_by === null ? "" : `${scene.players[scene.taken_back_by].name} took a move back. `;
  return scene.clock && seat === null
    ? standing(scene)
    : `${takenBack}Waiting for ${listed(acting.map((it) => it.name))}…`;
}
