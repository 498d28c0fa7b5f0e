//! Loading is counted and can be stopped, a list of mistakes says when it is cut, and a game's older rules
//! are loaded again when they are wanted.

use crate::support::{Desk, assert_contains, library};
use sandtable::native::on_large_stack;
use sandtable_engine::game::{Command, Game, Start, Stop, Watch, load, load_watched};
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::state::Viewer;
use sandtable_engine::text::{Report, SourceFile, did_you_mean};
use sandtable_workbench::library::Extras;
use serde_json::json;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

const GAME: &str = include_str!("../limits/aura-64/game.toml");

const BLANK: Start = Start { seed: 1, blank: true };
const PAST_THE_LIMIT: &str = "too many steps: the limit for a game with its packs is 200000";
const CUT_SHORT: &str = "note: this list is cut short";

/// Lets a load take so many steps, and says stop once it has been asked so many times.
struct Overseer {
    most_steps: u64,
    patience: u64,
    stop: Stop,
    times_asked: AtomicU64,
}

impl Overseer {
    fn allowing(most_steps: u64) -> Arc<Self> {
        Arc::new(Self {
            most_steps,
            patience: u64::MAX,
            stop: Stop::Interrupted,
            times_asked: AtomicU64::new(0),
        })
    }

    fn stopping_after(patience: u64, stop: Stop) -> Arc<Self> {
        Arc::new(Self { most_steps: 100_000_000, patience, stop, times_asked: AtomicU64::new(0) })
    }

    fn times_asked(&self) -> u64 {
        self.times_asked.load(Ordering::Relaxed)
    }
}

impl Watch for Overseer {
    fn begin(&self) {}

    fn check(&self) -> Option<Stop> {
        if self.times_asked.fetch_add(1, Ordering::Relaxed) < self.patience { None } else { Some(self.stop) }
    }

    fn check_load(&self) -> Option<Stop> {
        self.check()
    }

    fn is_interrupted(&self) -> bool {
        self.check() == Some(Stop::Interrupted)
    }

    fn most_load_steps(&self) -> u64 {
        self.most_steps
    }
}

fn watch(overseer: &Arc<Overseer>) -> Option<Arc<dyn Watch>> {
    Some(overseer.clone())
}

fn with_pack(pack: &str) -> Bundle {
    let mut bundle = Bundle::default();
    for (name, text) in [("game", GAME), ("pack", pack)] {
        let files = vec![SourceFile { path: format!("{name}.toml"), text: text.to_owned() }];
        bundle.packs.push(Pack { name: name.to_owned(), files });
    }
    bundle
}

/// So many copies of some text, each with its number in the place of `#`.
fn numbered(text: &str, count: usize) -> String {
    (0..count).map(|number| text.replace('#', &number.to_string())).collect()
}

fn scripted(script: &str) -> String {
    format!("[traits.t]\nscript = '''\n{script}\n'''\n")
}

#[track_caller]
fn refusal(bundle: Bundle, watch: Option<Arc<dyn Watch>>) -> Report {
    let Err(report) = load_watched(bundle, watch) else { panic!("it loaded") };
    report
}

#[test]
fn each_sort_of_loading_counts() {
    assert!(load_watched(with_pack(""), watch(&Overseer::allowing(200_000))).is_ok());
    let keywords = numbered("'k#',", 500);
    let row = format!("const ROW = [{}];", "1,".repeat(1_000));
    let own_values = format!("[traits.t.values]\n{}", numbered("v# = 1\n", 500));
    for (pack, place) in [
        (numbered("[traits.t#]\n", 2_000), "at `t"),
        (format!("[cards.c]\nkeywords = [{}]", numbered("'k#',", 20_000)), "at `c`"),
        (scripted(&numbered("fn f#(a) { a + # }\n", 1_000)), "at `t`"),
        (scripted(&format!("fn f(a) {{\n{}}}", "let b = a;\n".repeat(1_200))), "at `t`"),
        (scripted(&format!("{row}\nfn f(a) {{\n{}}}", "a = ROW[1];\n".repeat(100))), "at `t`"),
        (format!("[actions.go]\nrun = 'let a = 1; {}'", "a += 1; ".repeat(3_000)), "here"),
        (format!("[traits.t]\nwhen = '{}hp = 0'", numbered("hp = # or ", 3_000)), "at `t`"),
        (numbered("[maps.m#]\nsize = [128, 128]\n", 10), "at `m"),
        (format!("[cards.c]\nkeywords = [{keywords}]\n[patch.c]\nkeywords.remove = [{keywords}]"), "at `c`"),
        (format!("{own_values}{}", numbered("[cards.c#]\ntraits = ['t']\n", 100)), "at `c"),
    ] {
        let report = refusal(with_pack(&pack), watch(&Overseer::allowing(200_000)));
        assert_eq!(report.0.len(), 1, "{report}");
        assert_contains(&report.to_string(), &[PAST_THE_LIMIT, "pack.toml:", &format!("stopped {place}")]);
    }
}

#[test]
fn comments_cost_next_to_nothing() {
    let script = format!("{}fn f(a) {{ a }}", "// a + b + c + d + e + f + g + h\n".repeat(10_000));
    assert!(load_watched(with_pack(&scripted(&script)), watch(&Overseer::allowing(200_000))).is_ok());
}

#[test]
fn a_load_can_be_stopped_at_any_point() {
    on_large_stack(|| {
        let bundle = library().bundle("wartime", &Extras::default()).unwrap();
        let patient = Overseer::stopping_after(u64::MAX, Stop::Interrupted);
        assert!(load_watched(bundle.clone(), watch(&patient)).is_ok());
        let all = patient.times_asked();
        for patience in (0..all).step_by(all as usize / 100).chain([all - 1]) {
            let overseer = Overseer::stopping_after(patience, Stop::Interrupted);
            assert_eq!(refusal(bundle.clone(), watch(&overseer)).to_string(), "interrupted");
        }
        let report = refusal(bundle, watch(&Overseer::stopping_after(all / 2, Stop::Memory)));
        assert_contains(&report.to_string(), &["loading was stopped", "too much memory"]);
    });
}

#[test]
fn a_script_can_be_stopped_at_any_word() {
    let bundle = with_pack(&scripted("fn f(a) { let m = #{ b: `x${a}y${ `${a}` }z` }; [m].map(|c| c.b) }"));
    let patient = Overseer::stopping_after(u64::MAX, Stop::Interrupted);
    assert!(load_watched(bundle.clone(), watch(&patient)).is_ok());
    for patience in 0..patient.times_asked() {
        let overseer = Overseer::stopping_after(patience, Stop::Interrupted);
        assert_eq!(refusal(bundle.clone(), watch(&overseer)).to_string(), "interrupted");
    }
}

#[test]
fn a_script_on_each_of_the_most_cards_is_within_the_limit() {
    let script = "fn after_moved(me, e) { for o in me.tokens(\"adjacent enemy\") { \
                  if o.hp > # && me.hp < 3 { o.wounds += 1; } else { me.wounds += 2; } } }";
    let pack = numbered(&format!("[cards.c#]\nextends = 'u'\nscript = '{script}'\n"), 1_000);
    // A twentieth of the cards, in half of a twentieth of the steps.
    let rules = load_watched(with_pack(&pack), watch(&Overseer::allowing(100_000_000 / 40)));
    assert_eq!(rules.unwrap_or_else(|report| panic!("{report}")).warnings, Report::default());
}

#[test]
fn too_much_is_refused_at_the_real_limit_and_the_game_goes_on() {
    let desk = Desk::empty();
    desk.write("small/game.toml", GAME);
    // Each `let` is looked for among all those before it.
    desk.write("p.toml", scripted(&format!("fn f(a) {{\n{}}}", "let b = a;\n".repeat(50_000))));
    let replies = desk.replies("./small", &["with p.toml", "eval 6 * 7"]);
    assert_contains(replies[0]["error"].as_str().unwrap(), &["at `t`", "p.toml:", "packs is 100000000"]);
    assert_eq!(replies[1]["value"], 42);
}

#[test]
fn work_that_is_sure_to_be_too_much_is_not_begun() {
    // The first thing of each pack has a mistake, which is found only by reading it.
    let long = numbered("hp = # or ", 100);
    for (mistake, more) in [
        ("[traits.first]\nwhen = 'nonsense'\n", format!("[traits.t#]\nwhen = '{long}u'\n")),
        ("[cards.first]\nwhen = 'nonsense'\n", format!("[cards.t#]\naffects = '{long}u'\n")),
        ("[formations]\nfirst = 'nonsense'\n", format!("t# = '{long}u'\n")),
        ("[maps.first]\nsize = [2, 2]\nnonsense = 1\n", "[maps.t#]\nsize = [128, 128]\n".to_owned()),
    ] {
        let report_on = |count: usize| {
            let pack = format!("{mistake}{}", numbered(&more, count));
            refusal(with_pack(&pack), watch(&Overseer::allowing(200_000)))
        };
        assert_contains(&report_on(1).to_string(), &["nonsense"]);
        let report = report_on(50);
        assert_eq!(report.0.len(), 1, "{report}");
        assert_contains(&report.to_string(), &[PAST_THE_LIMIT, "stopped at `t"]);
    }
}

#[test]
fn a_piece_of_script_that_is_paid_for_ahead_is_paid_for_once() {
    // It takes over half of the steps, and would take them all if each letter were a word.
    let pack = format!("[actions.go]\nrun = 'let total = 1; {}'", "total += 1; ".repeat(1_200));
    let rules = load_watched(with_pack(&pack), watch(&Overseer::allowing(200_000)));
    assert!(rules.is_ok(), "{:?}", rules.err());
}

#[test]
fn a_large_file_is_given_up_only_if_it_is_no_toml() {
    let report = refusal(with_pack(&"=\n".repeat(2_000_000)), None).to_string();
    assert_contains(&report, &["pack.toml:1:", "pack.toml:200:", CUT_SHORT]);
    // The part that is tried first ends inside a text.
    let comments = "// = = =\n".repeat(40_000);
    assert!(load(with_pack(&scripted(&format!("{comments}fn f(a) {{ a }}")))).is_ok());
}

#[test]
fn a_game_that_is_too_large_to_check_loads_and_says_so() {
    let cards = numbered("[cards.c#]\nrank_name = 'private'\nwhen = 'rank_name = private'\n", 3_000);
    let rules = load(with_pack(&format!("[stats.rank_name]\ntype = 'word'\n{cards}")));
    let warnings = rules.unwrap_or_else(|report| panic!("{report}")).warnings.to_string();
    assert_contains(&warnings, &["the search for mistakes in selectors was given up", "25000000 steps"]);
}

#[test]
fn a_list_of_mistakes_says_when_it_is_cut() {
    let desk = Desk::empty();
    desk.write("small/game.toml", GAME);
    for mistake in [
        "[cards.card_#]\nextends = 'crad_#'\n",
        "[cards.card_#]\nhp = many#\n",
        "[cards.card_#]\nscript = 'fn after_moved(me, e) { crate(#) }'\n",
        "[cards.card_#]\nscript = 'fn after_moved(me, e) { if me.hp == \"x\" { me.wounds += 1; } }'\n",
    ] {
        for (count, is_cut) in [(200, false), (201, true), (500, true)] {
            desk.write("p.toml", numbered(mistake, count));
            let reply = desk.replies("./small", &["with p.toml"]).remove(0).to_string();
            assert_contains(&reply, &["p.toml:"]);
            assert_eq!(reply.contains(CUT_SHORT), is_cut, "{count} of {mistake}");
        }
        let ran = desk.run("check ./small --no-play --with p.toml").fails_with(&[CUT_SHORT]);
        assert_contains(&ran.out, &["200 mistakes", "cut short"]);
        let found = desk.run("check ./small --no-play --with p.toml --json").json();
        assert_eq!(found["cut_short"], true, "{mistake}");
    }
}

#[test]
fn json_lists_200_problems_and_no_note_among_them() {
    let desk = Desk::empty();
    desk.write("small/game.toml", GAME)
        .write("p.toml", numbered("[cards.card_#]\nextends = 'crad_#'\n", 500));
    let found = desk.run("check ./small --no-play --with p.toml --json").json();
    let problems = found["problems"].as_array().unwrap();
    assert_eq!(problems.len(), 200);
    assert_eq!(problems[199]["hint"], "did you mean `card_199`?");
}

/// A long name that is like no other of these.
fn scrambled(number: u64) -> String {
    let digits = |factor: u64| (2 * number + 1).wrapping_mul(factor);
    format!("n{:016x}{:016x}", digits(0x9e37_79b9_7f4a_7c15), digits(0xbf58_476d_1ce4_e5b9))
}

/// As `numbered`, and with a scrambled name in the place of `@`.
fn named(text: &str, count: u64) -> String {
    let copy = |number: u64| text.replace('#', &number.to_string()).replace('@', &scrambled(number));
    (0..count).map(copy).collect()
}

fn with_factions(misspelt: usize, new: u64) -> Bundle {
    let misspelt = numbered("[cards.m#]\nfaction = 'rebles'\n", misspelt);
    with_pack(&format!("[factions.rebels]\n{misspelt}{}", named("[cards.c#]\nfaction = '@'\n", new)))
}

#[test]
fn new_factions_are_not_compared_once_the_list_of_mistakes_is_full() {
    let report = refusal(with_factions(300, 2_000), watch(&Overseer::allowing(2_000_000))).to_string();
    assert_eq!(report.matches("there is no faction `rebles`").count(), 200);
    assert_contains(&report, &["did you mean `rebels`?", CUT_SHORT]);
    assert!(!report.contains("loading was stopped"));
}

#[test]
fn long_names_cost_more_to_compare_and_a_stop_hides_no_earlier_mistake() {
    let report = refusal(with_factions(1, 200), watch(&Overseer::allowing(200_000)));
    assert_eq!(report.0.len(), 2, "{report}");
    assert_contains(&report.to_string(), &["there is no faction `rebles`", PAST_THE_LIMIT, "stopped at `c"]);
}

#[test]
fn past_their_allowance_mistakes_are_told_without_hints() {
    for pack in [
        "[traits.@]\n[cards.c#]\ntraits = ['@x']\n",
        "[kinds.@]\n[cards.c#]\nkind = '@x'\n",
        "[stats.@]\ndefault = 0\n[cards.c#]\n@x = 1\n",
        "[cards.c#]\nkeywords = ['@']\nwhen = '@x'\n",
        "[piles.@]\n[cards.c#]\nwhen = 'in @x'\n",
    ] {
        let report = refusal(with_pack(&named(pack, 150)), watch(&Overseer::allowing(400_000))).to_string();
        let first_hint = format!("did you mean `{}`?", scrambled(0));
        let last_mistake = format!("`{}x`", scrambled(149));
        assert_contains(&report, &[&first_hint, &last_mistake, "check the spelling"]);
        assert!(!report.contains("loading was stopped"), "{pack}");
    }
    // The allowance ends with its load.
    assert_eq!(did_you_mean("rebles", ["rebels"]), "did you mean `rebels`?");
}

fn with_hp(hp: i64) -> Arc<Rules> {
    load(with_pack(&format!("[patch.u]\nhp = {hp}"))).unwrap_or_else(|report| panic!("{report}"))
}

/// A game in which the `hp` of the token on a1 is changed to 1, 2, 3 and so on, and twice added to its wounds
/// each time. Also how many of those rules are still loaded at the end.
fn often_reloaded(times: i64) -> (Game, usize) {
    let eval = |code: &str| Command::Eval(code.to_owned());
    let (mut game, _) = Game::new(with_hp(0), BLANK, None).unwrap();
    game.apply(Viewer::Designer, eval("create(\"u\", p1, a1);")).unwrap();
    let mut given = Vec::new();
    for hp in 1..=times {
        let rules = with_hp(hp);
        given.push(Arc::downgrade(&rules));
        game.change_rules(rules).unwrap();
        for _ in 0..2 {
            game.apply(Viewer::Designer, eval("a1.wounds += a1.hp;")).unwrap();
        }
    }
    (game, given.iter().filter(|rules| rules.strong_count() > 0).count())
}

#[test]
fn older_rules_are_let_go_and_loaded_again_for_undo() {
    let (game, still_loaded) = often_reloaded(70);
    assert!(still_loaded <= 4, "{still_loaded}");
    let save = game.save();
    assert_eq!(json!(save)["rules"].as_array().unwrap().len(), 71);
    let restored = Game::restore(&save, None).unwrap();
    assert!(restored.losses.is_empty());
    for mut game in [game, restored.game] {
        for hp in (1..=70_i64).rev() {
            game.go_to(1 + 2 * hp as usize).unwrap();
            // Twice the sum of the numbers up to it.
            assert_eq!(game.view(Viewer::Designer).get("a1.wounds").unwrap(), (hp * (hp + 1)).into());
            assert_eq!(game.view(Viewer::Designer).get("a1.hp").unwrap(), 70_i64.into());
            game.last_log(Viewer::Designer).unwrap();
        }
        game.go_to(usize::MAX).unwrap();
        assert_eq!(json!(game.save()), json!(save));
    }
}

#[test]
fn opening_a_save_can_be_stopped_at_any_point() {
    let (mut game, _) = often_reloaded(6);
    game.go_to(7).unwrap();
    let save = game.save();
    let patient = Overseer::stopping_after(u64::MAX, Stop::Interrupted);
    assert!(Game::restore(&save, watch(&patient)).is_ok());
    for patience in (0..patient.times_asked()).step_by(13) {
        let overseer = Overseer::stopping_after(patience, Stop::Interrupted);
        let Err(error) = Game::restore(&save, watch(&overseer)) else { panic!("it opened: {patience}") };
        assert_eq!(error.to_string(), "interrupted");
    }
}
