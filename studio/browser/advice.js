// The workbench advises flags and commands, which the Studio does not have. This says what to do here instead.

/** Each piece of advice, and what takes its place. @type {[RegExp, string][]} */
const INSTEAD = [
  [/, or name its encoding, as in --encoding [\w-]+/g, ", or drop it here by itself to choose how it is read"],
  [/, or use (`import` with )?--column "HEADER=name"/g, ""],
  [/, or say which heading is over them with --column "HEADER=name"/g, ""],
  [/to read it, add --column ".*"; or to declare it .*? which writes/g, "to read it, declare it as a stat with"],
  [/--column: /g, ""],
  [/run this again with --force/g, "drop the sheet again"],
  [/make a game of it with `sandtable new [^`]*`, or run `[^`]*`/g, "drop it by itself to make a game of it"],
  [/, or run `sandtable serve [^`]*`/g, ""],
  [/name one, and give its folder as --root/g, "drop one game's own folder"],
  [/add it with another --with/g, "drop that pack here first"],
  [/`sandtable train` writes it afresh, or it can be deleted/g, "delete it from an export, and drop that here"],
  [/`sandtable hooks[^`]*` lists/g, "the command `hooks` lists"],
  [/this is found with `--set ([^=`]*)=([^`]*)`/g, "this is found when the option `$1` is `$2`"],
  [/add `--players (\d+)`/g, "use the command `option players $1`"],
];

/** @param {string} text */
export function forTheStudio(text) {
  let reworded = text.replaceAll(".dropped/", "");
  for (const [advice, instead] of INSTEAD) reworded = reworded.replace(advice, instead);
  return reworded;
}
