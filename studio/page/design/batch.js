// Plays a batch of games, in as many shards as there are workers, and has `merge` add them up.

import { carried } from "./carried.js";
import { SCRATCH, runTask } from "./tasks.js";

/** @typedef {import("../scene").TaskResult} TaskResult */
/** Plays the checks that shards leave out, and gives the whole result anew.
 * @typedef {(watch: import("./jobs.js").Watch) => Promise<TaskResult>} Check */

export const REPORT = `${SCRATCH}/report.html`;

/** How many tasks a table runs at once. */
const MOST_SHARDS = 6;

/**
 * @param {import("../link.js").Link} link
 * @param {{words: string[], games: number, files: import("../scene").CarriedFile[]}} batch
 * @param {import("./jobs.js").Watch} watch
 * @returns {Promise<{result: TaskResult, check?: Check}>} The result's files are the report, and the saves of any
 *   games that went wrong.
 */
export async function playBatch(link, { words, games, files }, watch) {
  const count = Math.min(link.route?.workers ?? 1, MOST_SHARDS, games);
  const line = [...words, `--games=${games}`];
  if (count <= 1) return { result: await runTask(link, [...line, `--report=${REPORT}`], { files, ...watch }) };

  const others = new AbortController();
  const signal = AbortSignal.any([watch.signal, others.signal]);
  const played = Array.from({ length: count }, () => 0);
  /** @param {number} index @param {import("../scene").TaskProgress} progress */
  const advance = (index, { done }) => {
    played[index] = done;
    watch.onProgress({ done: played.reduce((sum, more) => sum + more), total: games, what: "games" });
  };
  const playing = played.map(async (_, index) => {
    const shard = await runTask(link, [...line, `--shard=${index + 1}/${count}`], {
      files,
      signal,
      onProgress: (progress) => advance(index, progress),
    });
    advance(index, { done: shard.value.versions?.[0].games ?? shard.value.games, total: games, what: "" });
    return shard;
  });
  // If one shard fails, the rest are of no use.
  const shards = await Promise.all(playing).finally(() => others.abort());

  const inputs = await Promise.all(
    shards.map((shard, index) => carried(new Blob([shard.text]), `${SCRATCH}/shard-${index + 1}.json`)),
  );
  const merging = ["merge", ...inputs.map((file) => file.path), `--report=${REPORT}`];
  const merged = await runTask(link, merging, { files: inputs, signal: watch.signal });
  const all = [...shards, merged];
  const notes = [...new Set(all.flatMap((it) => it.notes))];
  const result = { ...merged, notes, files: all.flatMap((it) => it.files) };
  if (!merged.value.checks?.left_out) return { result };
  const checking = [...line, ...inputs.map((file) => `--from-shards=${file.path}`), `--report=${REPORT}`];
  return { result, check: (later) => runTask(link, checking, { files: [...files, ...inputs], ...later }) };
}
