//! Writes scripts at random for the game in `tests/api/drill`. Most of each makes sense, and a little does
//! not.
//!
//! In a pattern, `$` and a letter stand for something of that sort, which is written in the same way.

use sandtable_engine::dice::Random;

/// How often something of one sort stands where another is meant: one time in so many.
const WRONG_ONE_IN: usize = 60;

struct Sort {
    letter: char,
    /// Those with nothing inside them.
    leaves: &'static [&'static str],
    patterns: &'static [&'static str],
}

#[rustfmt::skip]
const SORTS: &[Sort] = &[
    Sort {
        letter: 'N',
        leaves: &["0", "1", "2", "3", "7", "(-1)", "n", "k", "LIMIT", "game.round", "roll(6)", "p.gold"],
        patterns: &[
            "($N + $N)", "($N - $N)", "($N * $N)", "($N / $N)", "($N % $N)", "($N ** 2)", "($N & $N)",
            "($N | $N)", "($N ^ $N)", "($N << 1)", "(-$N)", "min($N, $N)", "$N.max($N)", "abs($N)",
            "$N.sign()", "$T.hp_left", "$T.wounds", "$S.len", "$Z.len()", "$L.len", "$L.len()", "$L[$N % 2]",
            "TABLE[$N % 3]", "GRID[$N % 2][$N % 2]", "$M.a", "($M[$W] ?? $N)", "($M.zed ?? $N)",
            "($C.token?.hp ?? $N)", "(if $B { $N } else { $N })", "$T.distance($T)", "$S.total(\"hp\")",
            "twice($N)", "other::sum($L)", "(switch $N { 0 => $N, 1 | 2 if $B => $N, 2..5 => $N, _ => $N })",
            "$L.index_of($N)", "(switch $T.card { \"scout\" => $N, \"knight\" if $B => $N, _ => 9 })",
            "(l.pop() ?? 0)", "(switch $W { \"a\" => $N, \"b\" | \"scout\" => $N, _ => 0 })",
            "9223372036854775807", "route($T).blocked_by($Z).reach(roll(3)).len", "countdown($N)",
            "({ n += 1; n })", "$C.rank",
        ],
    },
    Sort {
        letter: 'B',
        leaves: &["true", "false", "b", "(roll(2) == 1)"],
        patterns: &[
            "($N < $N)", "($N >= $N)", "($N == $N)", "($N != $N)", "($B && $B)", "($B || $B)", "(!$B)",
            "($B == $B)", "($B ^ $B)", "($W == $W)", "($W < $W)", "($T == $T)", "($T.card == \"scout\")",
            "(\"p1\" != $T.owner)", "($C.token == ())", "($T in $S)", "($C in $Z)", "($N in $L)",
            "($N in 0..$N)", "($N !in 1..=3)", "($W in $M)", "$S.is_empty", "$L.is_empty()", "($L == $L)",
            "($M == $M)", "($S == $S)", "$T.fits(\"my unit\")", "$T.has(\"shield\")",
            "$S.some(|x| x.wounds > 0)", "$L.some(|x| x > n + l.len)", "$S.all(|x| l.some(|y| y > x.hp + k))",
            "$L.all(|x| x > 0)", "($A == $A)", "$L.contains($A)", "$N.is_odd()",
        ],
    },
    Sort {
        letter: 'W',
        leaves: &["\"a\"", "\"b\"", "\"scout\"", "w"],
        patterns: &[
            "($W + $W)", "($W + $N)", "($N + $W)", "($W + $A)", "`<${$A}>`", "$T.name", "$T.kind",
            "$A.to_string()",
        ],
    },
    Sort {
        letter: 'T',
        leaves: &["t", "u", "token(\"a1\")"],
        patterns: &[
            "($S.first ?? t)", "($S | u)[0]", "($S | t)[-1]", "($C.token ?? u)",
            "($S.find(|x| x.hp > 2) ?? t)",
        ],
    },
    Sort {
        letter: 'S',
        leaves: &["s", "tokens(\"unit\")", "tokens(\"enemy scout\")"],
        patterns: &[
            "($S | $S)", "($S & $Z)", "($S - $T)", "$T.near(\"within 2\")", "$S.only(\"scout\")",
            "$Z.tokens", "$S.filter(|x| x.cell.rank > 2)",
            "$S.filter(|x| { if x.wounds > 0 { return false; } roll(2) == 1 })",
        ],
    },
    Sort {
        letter: 'C',
        leaves: &["cell(\"c3\")", "cell(\"d1\")", "c"],
        patterns: &["$T.cell", "($Z.first ?? c)", "($Z | c)[0]"],
    },
    Sort {
        letter: 'Z',
        leaves: &["z", "cells(\"empty\")", "cells(\"hill or marsh\")"],
        patterns: &[
            "($Z | $C)", "($Z & $Z)", "($Z - $Z)", "$T.within($N % 3)", "$S.cells",
            "$Z.filter(|x| x.file > 2)",
        ],
    },
    Sort {
        letter: 'L',
        leaves: &["l", "[1, 2]", "TABLE", "[3, 1, 2]"],
        patterns: &[
            "[$N, $N]", "[$N, $N, $N]", "($L + $L)", "$L.map(|x| x * 2)", "$L.filter(|x| x % 2 == 1)",
            "$L.map(|x| n + x + m.a)", "$L.filter(|n| n < k || b)",
            "$M.values()", "$S.map(|x| x.hp_left)", "$L.extract(1)", "grid[$N % 2]",
        ],
    },
    Sort {
        letter: 'M',
        leaves: &["m", "#{ a: 1, b: 2 }", "PRICES"],
        patterns: &["#{ b: $N, a: $N }", "$M.filter(|key| key != \"b\")", "($M + $M)"],
    },
    Sort {
        letter: 'A',
        leaves: &["()", "game", "p"],
        patterns: &["$N", "$B", "$W", "$T", "$S", "$C", "$Z", "$L", "$M"],
    },
    Sort {
        letter: 'D',
        leaves: &["n += 1;", "k = n;", "l.reverse();", "l.sort();"],
        patterns: &[
            "n = $N;", "k += $N;", "n *= $N;", "n -= $N;", "k /= $N;", "b = $B;", "b &= $B;", "w += $W;",
            "w += $N;", "t = $T;", "s |= $T;", "s -= $S;", "z &= $Z;", "c = $C;", "l.push($N);",
            "push(l, $N);", "l += $N;", "l += $L;", "l[$N % 2] = $N;", "l[0] += $N;", "l.insert($N, $N);",
            "l.remove(0);", "l.append(l);", "m[$W] = $N;", "m.a += $N;", "m.fresh = $N;", "m[$W] += 1;",
            "m.remove($W);", "grid[$N % 2].push($N);", "grid[$N % 2][0] = $N;", "t.wounds += $N;",
            "t.wounds = $N;", "t.owner.gold -= $N;", "s[0].wounds += 1;", "p.gold = $N;",
            "$T.attach(\"shield\");", "print($A);", "raise(\"damaged\", $T, $N, $A);", "let n = $N;",
            "let LIMIT = $N;", "if $B {\n$D\n}", "if $B {\n$D\n} else if $B {\n$D\n} else {\n$D\n}",
            "{\n$D\n$D\n}", "for i in 0..$N % 4 {\n$D\nk += i;\n}",
            "for (x, i) in $L {\nif $B { continue; }\n$D\nk += i;\n}",
            "for x in $S {\nif $B { break; }\nx.wounds += 1;\n}", "for x in $Z { k += x.rank; }",
            "for i in range(1, 3) {\n$D\n}", "for key in $M.keys() { w += key; }",
            "{ let i = 0; while i < 3 && $B {\ni += 1;\n$D\n} }",
            "{ let i = 0; do {\ni += 1;\n$D\n} until i > 1; }",
            "{ let i = 0; k = loop { i += 1; if i > 2 { break $N; } }; }", "if $B { return $A; }",
            "if $B && $B && $B { throw $A; }",
        ],
    },
];

const SHARED: &str = "const LIMIT = 4;
const TABLE = [5, 6, 7];
const GRID = [[1, 2], [3, 4]];
const PRICES = #{ a: 3, scout: 2 };
fn same(x) { x }
fn twice(n) { n * 2 }
fn countdown(n) { if n <= 0 { 0 } else { 1 + countdown(n - 1) } }
";

/// The script `other`, which the generated one calls.
pub const OTHER: &str = "fn sum(list) { let sum = 0; for item in list { sum += item; } sum }";

const OPENING: &str =
    "let n = 2; let k = 5; let b = true; let w = \"a\"; let c = u.cell; let z = t.adjacent();
let s = t | u; let l = [4, 5]; let m = #{ a: 1 }; let grid = GRID; let p = t.owner;";

/// A script with the functions `f0(t, u)`, `f1(t, u)` and so on, for two tokens.
pub fn script(seed: u64, functions: usize) -> String {
    let mut random = Random::new(seed);
    let mut text = SHARED.to_owned();
    for number in 0..functions {
        text.push_str(&format!("fn f{number}(t, u) {{\n{OPENING}\n"));
        expand("$D\n$D\n$D\n[$A, n, k, b, w, c, z, s, l, m, grid]\n}\n", 3, &mut random, &mut text);
    }
    text
}

fn expand(pattern: &str, depth: usize, random: &mut Random, text: &mut String) {
    let mut letters = pattern.chars().peekable();
    while let Some(letter) = letters.next() {
        let named = SORTS.iter().find(|sort| letter == '$' && letters.peek() == Some(&sort.letter));
        let Some(mut sort) = named else {
            text.push(letter);
            continue;
        };
        letters.next();
        let is_wrong = sort.letter != 'D' && random.below(WRONG_ONE_IN) == 0;
        if is_wrong {
            sort = &SORTS[random.below(SORTS.len() - 1)];
            // Rhai's parser would refuse the whole script for a bare value of the wrong sort.
            text.push_str("same(");
        }
        let choices = if depth == 0 || random.below(5) == 0 { sort.leaves } else { sort.patterns };
        let inner_depth = if sort.letter == 'A' { depth } else { depth.saturating_sub(1) };
        expand(choices[random.below(choices.len())], inner_depth, random, text);
        if is_wrong {
            text.push(')');
        }
    }
}
