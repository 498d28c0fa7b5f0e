//! All work is counted, whatever does it, and the count alone decides whether a command is stopped.

use crate::support::{Desk, assert_contains, library};
use sandtable_engine::dice::Random;
use sandtable_engine::game::{Command, Game, Referee, Start, Stop, Watch, load};
use sandtable_engine::pack::{Bundle, Pack, Rules};
use sandtable_engine::playtest::{Bot, play_out};
use sandtable_engine::state::{PlayerId, Viewer};
use sandtable_engine::text::SourceFile;
use sandtable_workbench::library::Extras;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

const BOARD_128: &str = include_str!("../limits/board-128/game.toml");
const AURA_64: &str = include_str!("../limits/aura-64/game.toml");

const BLANK: Start = Start { seed: 1, blank: true };
const PAST_THE_LIMIT: &str = "ran for too many steps: the limit for one command is 200000";

/// A limit that is soon reached, and a Ctrl-C.
#[derive(Default)]
struct Impatient {
    is_interrupted: AtomicBool,
}

impl Watch for Impatient {
    fn begin(&self) {}

    fn check(&self) -> Option<Stop> {
        if self.is_interrupted() { Some(Stop::Interrupted) } else { None }
    }

    fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    fn most_steps(&self) -> u64 {
        200_000
    }
}

fn rules(text: &str, only_rhai: bool) -> Arc<Rules> {
    let files = vec![SourceFile { path: "game.toml".to_owned(), text: text.to_owned() }];
    let packs = vec![Pack { name: "limits".to_owned(), files }];
    load(Bundle { packs, only_rhai, ..Bundle::default() }).unwrap_or_else(|report| panic!("{report}"))
}

fn impatient_game(text: &str, only_rhai: bool) -> Game {
    Game::new(rules(text, only_rhai), BLANK, Some(Arc::new(Impatient::default()))).unwrap().0
}

#[track_caller]
fn eval(game: &mut Game, code: &str) {
    if let Err(error) = game.apply(Viewer::Designer, Command::Eval(code.to_owned())) {
        panic!("{code}\n{error}");
    }
}

/// Why a command was stopped. It must have changed nothing.
#[track_caller]
fn stopped(game: &mut Game, command: Command) -> String {
    let before = game.view(Viewer::Designer);
    let Err(error) = game.apply(Viewer::Designer, command.clone()) else { panic!("not stopped: {command}") };
    assert!(game.view(Viewer::Designer).state() == before.state(), "{command}");
    error.to_string()
}

/// Script that puts a card on each cell within so many steps of a corner.
fn fill(card: &str, steps: u32) -> String {
    format!("for spot in cell(\"a1\").within({steps}) {{ create(\"{card}\", p1, spot); }}")
}

/// Script that changes the game, and then works something out again and again. Even so many turns of the loop
/// are well within the limit, unless the size of what is worked out counts.
fn repeating(start: &str, expression: &str, turns: u32) -> String {
    format!(
        "let unit = token(\"a1\"); unit.wounds += 1; let corner = cell(\"a1\"); {start} let last = (); \
         for turn in 0..{turns} {{ last = {expression}; }}"
    )
}

const MANY_TURNS: u32 = 4000;
const LIST: &str = "let list = []; list.pad(5000, 1);";

#[test]
fn each_operation_counts_for_its_size() {
    let all = "let whole = cells(\"any\");";
    let near = "let close = corner.within(20);";
    let army = "let army = tokens(\"u\");";
    let nested = format!("{LIST} let outer = [0, list, 0];");
    let word = "let word = \"x\"; for turn in 0..16 { word += word; }";
    for only_rhai in [false, true] {
        let mut game =
            impatient_game(&format!("{BOARD_128}\n[formations]\npair = 'touching 2 my u'"), only_rhai);
        eval(&mut game, &fill("u", 20));
        for (start, expression) in [
            ("", "corner.cells(\"within 60\")"),
            ("", "corner.within(60)"),
            (all, "corner.flood(whole)"),
            ("", "route(corner).reach(100)"),
            ("", "route(corner).diagonals(2).in_range(30)"),
            ("", "route(corner).cost_to(cell(\"z26\"))"),
            ("", "route(corner).path_to(cell(\"t20\"), 60)"),
            (all, "sight().with_cover(whole).cover(corner, cell(\"j9\"), 300)"),
            (near, "close.distance(close)"),
            (near, "`${close}`"),
            (all, "at_random(whole)"),
            (all, "whole.some(|spot| true)"),
            (all, "whole.tokens"),
            ("", "tokens(\"u\")"),
            ("", "count(\"hp > 0\")"),
            ("", "matches(\"pair\")"),
            (army, "army - army"),
            (army, "army.total(\"hp\")"),
            (army, "army.cells"),
            ("", "roll_dice(100, 6)"),
            (LIST, "list"),
            (LIST, "list + list"),
            (LIST, "7 in list"),
            (LIST, "list.reverse()"),
            (nested.as_str(), "outer[1]"),
            (word, "word + \"y\""),
        ] {
            eval(&mut game, &repeating(start, expression, 1));
            let why = stopped(&mut game, Command::Eval(repeating(start, expression, MANY_TURNS)));
            assert!(why.contains(PAST_THE_LIMIT), "{expression}, on Rhai: {only_rhai}\n{why}");
        }
    }
}

#[test]
fn one_item_of_a_large_list_counts_as_little() {
    let grid = "let row = []; row.pad(100, 1); let grid = []; grid.pad(100, row);";
    for only_rhai in [false, true] {
        let mut game = impatient_game(BOARD_128, only_rhai);
        eval(&mut game, &fill("u", 1));
        for (start, expression) in [("", "turn + 1"), (LIST, "list[turn]"), (grid, "grid[turn % 100][7]")] {
            eval(&mut game, &repeating(start, expression, MANY_TURNS));
        }
    }
}

#[test]
fn a_long_expression_counts_for_its_length() {
    let mut game = impatient_game(BOARD_128, false);
    eval(&mut game, &fill("u", 1));
    let long = format!("[{}]", vec!["turn"; 1000].join(", "));
    assert_contains(&stopped(&mut game, Command::Eval(repeating("", &long, MANY_TURNS))), &[PAST_THE_LIMIT]);
}

/// 861 tokens, each with an aura that reaches all the others.
fn crowd_of_auras(watch: Arc<Impatient>) -> Game {
    let text = AURA_64.replace("friendly within 2 other", "friendly other");
    let mut game = Game::new(rules(&text, false), BLANK, Some(watch)).unwrap().0;
    eval(&mut game, &fill("a", 40));
    game
}

#[test]
fn auras_with_no_script_are_stopped_and_their_card_is_named() {
    let mut game = crowd_of_auras(Arc::default());
    let parts = [PAST_THE_LIMIT, "`hp` of the card `a`", "game.toml:"];
    let view = game.view(Viewer::Designer);
    let health = view.rules().token_field("hp").unwrap();
    assert_contains(&view.read_all(health).unwrap_err().to_string(), &parts);
    assert_contains(
        &stopped(&mut game, Command::Eval("a1.wounds += 1; count(\"hp > 0\")".to_owned())),
        &parts,
    );
    assert_eq!(view.get("a1.hp").unwrap(), (3i64 + 860).into());
}

#[test]
fn the_parts_of_one_question_share_a_limit() {
    let view = crowd_of_auras(Arc::default()).view(Viewer::Designer);
    let all_are_answered = || (0..200).all(|_| view.get("a1.hp").is_ok());
    assert!(!view.as_one_command(all_are_answered));
    assert!(all_are_answered());
}

#[test]
fn work_with_no_script_can_be_interrupted() {
    let watch = Arc::new(Impatient::default());
    let view = crowd_of_auras(Arc::clone(&watch)).view(Viewer::Designer);
    watch.is_interrupted.store(true, Ordering::Relaxed);
    assert_contains(&view.get("a1.hp").unwrap_err().to_string(), &["interrupted"]);
}

/// The work that each of some pieces of script takes, one after another on one referee.
fn work_of(rules: &Arc<Rules>, codes: &[&str]) -> Vec<u64> {
    let mut referee = Referee::new(Arc::clone(rules), None);
    let (mut state, _) = referee.start(BLANK, false).unwrap();
    let mut work = Vec::new();
    for code in codes {
        referee.execute(&mut state, &Command::Eval((*code).to_owned())).unwrap();
        work.push(referee.work_done());
    }
    work
}

#[test]
fn the_count_does_not_depend_on_earlier_commands() {
    let code = format!(
        "{LIST} let sum = 0; for far in 0..300 {{ \
         sum += token(\"a1\").count(`hp > 3 within ${{far % 7}}`); \
         sum += (list + list).len + list.index_of(1); }} sum"
    );
    for only_rhai in [false, true] {
        let work = work_of(&rules(AURA_64, only_rhai), &[&fill("a", 3), &code, "tokens(\"a\").len", &code]);
        assert_eq!(work[1], work[3], "on Rhai: {only_rhai}");
    }
}

#[test]
fn the_count_depends_neither_on_the_log_nor_on_where_the_rules_are_in_memory() {
    let library = library();
    for game in ["attrition", "wild-spaces", "wartime"] {
        let bundle = library.bundle(game, &Extras::default()).unwrap();
        let copies = [load(bundle.clone()).unwrap(), load(bundle).unwrap()];
        let mut work = Vec::new();
        for (rules, keeps_log) in copies.iter().zip([false, true]) {
            let mut referee = Referee::new(Arc::clone(rules), None);
            referee.start(Start { seed: 3, blank: false }, keeps_log).unwrap();
            work.push(referee.work_done());
            play_out(&mut referee, &vec![Bot::Busy; rules.players.len()], 3, 0, false);
            work.push(referee.work_done());
        }
        assert!(work[0] > 0, "{game}");
        assert_eq!(work[..2], work[2..], "{game}");
    }
}

#[test]
fn ten_times_the_auras_are_at_most_twelve_times_the_work() {
    for reach in ["within 2", "adjacent"] {
        let [few, many] = ["[20,20]", "[80,50]"].map(|size| {
            let text = AURA_64.replace("[64,64]", size).replace("within 2", reach);
            work_of(&rules(&text, false), &[&fill("a", 200), "tokens(\"a\").total(\"hp\")"])[1]
        });
        assert!(many <= 12 * few, "{reach}: {few} and {many}");
    }
}

/// `tokens` tries a selector on whole sets of cells, and so is a check on the search round each token.
#[test]
fn an_aura_reaches_just_the_tokens_that_its_selector_finds() {
    let scatter = r#"
        for turn in 0..45 {
            for kind in ["u", "a", "u", "wide"] {
                let spot = at_random(card(kind).fitting("empty"));
                create(kind, if turn % 3 == 0 { p2 } else { p1 }, spot);
            }
        }"#;
    let wide = "[cards.wide]\nextends = \"a\"\nsize = [3, 2]";
    for shape in ["square", "hex"] {
        for affects in
            ["friendly within 2 other", "adjacent", "self or enemy within 3", "forward", "u within 1 or wide"]
        {
            let text = AURA_64.replace("size=[64,64]", &format!("size=[30,30]\ngrid=\"{shape}\""));
            let text = format!("{}\n{wide}", text.replace("friendly within 2 other", affects));
            let mut game = Game::new(rules(&text, false), BLANK, None).unwrap().0;
            eval(&mut game, scatter);
            let compare = format!(
                r#"let reached = tokens("a or wide").map(|bearer| bearer.tokens("{affects}"));
                if reached.all(|found| found.is_empty) {{ throw "nothing is reached"; }}
                for subject in tokens("occupied") {{
                    let bonus = 0;
                    for found in reached {{ if subject in found {{ bonus += 1; }} }}
                    if subject.hp != 3 + bonus {{ throw `wrong: ${{subject}}`; }}
                }}"#
            );
            eval(&mut game, &compare);
        }
    }
}

#[test]
fn a_chain_of_auras_is_worked_out_a_link_at_a_time() {
    let desk = Desk::new();
    let chain = include_str!("../limits/aura-chain.toml");
    let mut lines: Vec<String> = ('a'..='l').map(|file| format!("put p1 grunt {file}10")).collect();
    lines.push("get a10.hp".to_owned());
    let lines: Vec<&str> = lines.iter().map(String::as_str).collect();
    // In the second, each link reads the stats of all twelve.
    for pack in [chain.to_owned(), chain.replace("= \"s", "= \"within 20 of (s").replace("> 0\"", "> 0)\"")] {
        assert_eq!(desk.write("p.toml", pack).value("attrition --blank --with p.toml", &lines), 1 + 12);
    }
}

#[test]
fn a_chain_of_formulas_is_too_and_nothing_of_it_outlasts_a_change() {
    let mut stats = "[stats]\nf0 = { formula = \"me.wounds + 1\" }\n".to_owned();
    for link in 1..=14 {
        stats.push_str(&format!("f{link} = {{ formula = \"me.f{0} + me.f{0} + me.f{0}\" }}\n", link - 1));
    }
    let mut game = impatient_game(&BOARD_128.replace("[stats]\n", &stats), false);
    eval(&mut game, &fill("u", 0));
    let code = "let unit = token(\"a1\"); let before = unit.f14; unit.wounds += 1; unit.f14 - before";
    let applied = game.apply(Viewer::Designer, Command::Eval(code.to_owned())).unwrap();
    assert_eq!(applied.value, 3i64.pow(14).into());
}

#[test]
fn a_board_full_of_auras_is_drawn() {
    let desk = Desk::empty();
    desk.write("auras/game.toml", AURA_64);
    let lines = ["eval for c in cells(\"any\") { create(\"a\", p1, c); }", "board", "get j10.hp"];
    assert_eq!(desk.value("./auras", &lines), 3 + 12);
}

#[test]
fn a_line_of_sight_across_the_largest_board_meets_the_real_limit() {
    let desk = Desk::empty();
    desk.write("big/game.toml", BOARD_128);
    let lines = ["eval sight().with_cover(\"any\").cover(cell(\"a1\"), cell(\"dx127\"), 300)", "eval 6 * 7"];
    let replies = desk.replies("./big", &lines);
    assert_contains(replies[0]["error"].as_str().unwrap(), &["the limit for one command is 25000000"]);
    assert_eq!(replies[1]["value"], 42);
}

#[test]
fn heavy_work_that_is_sound_is_finished() {
    let desk = Desk::new();
    desk.write("p.toml", include_str!("../limits/heavy-legal.toml"));
    for path in ["", "--rhai"] {
        desk.value(
            &format!("attrition --blank --with p.toml {path}"),
            &["eval raise(\"turn_started\", p1, 1);"],
        );
    }
}

#[test]
fn loading_is_held_to_limits_that_are_named() {
    let desk = Desk::new();
    let script = |constants: &str| format!("[traits.t]\nscript = '''\n{constants}\n'''");
    let row = format!("const ROW = [{}];\n", vec!["1"; 9000].join(","));
    let copies: String = (0..120).map(|number| format!("const C{number} = ROW;\n")).collect();
    let idle = format!("const IDLE = [{}];", vec!["(ROW + ROW)[0]"; 2000].join(","));
    let stats: String = (0..2000).map(|number| format!("s{number} = {{}}\n")).collect();
    let cards: String = (0..1001).map(|number| format!("[cards.c{number}]\n")).collect();
    for (pack, parts) in [
        (include_str!("../limits/const-bomb.toml").to_owned(), ["`A5`", "100000 bytes", "script of `t`"]),
        (script(&format!("{row}{copies}")), ["the constant `C", "1000000 items and bytes", "script of `t`"]),
        (script(&format!("{row}{idle}")), ["`IDLE`", "the limit on work", "script of `t`"]),
        (format!("[stats]\n{stats}{cards}"), ["p.toml:", "2000000", "the cards times the stats"]),
    ] {
        desk.write("p.toml", pack).run("check attrition --no-play --with p.toml").fails_with(&parts);
    }
}

#[test]
fn a_hint_that_others_wait_for_counts_as_one_command() {
    let rules = library().load("connect-four", &Extras::default()).unwrap();
    let start = Start { seed: 1, blank: false };
    let (game, _) = Game::new(rules, start, Some(Arc::new(Impatient::default()))).unwrap();
    let bot = Bot::parse("mcts:600").unwrap();
    let player = PlayerId::new(0);
    assert!(bot.suggest(&game, player, &mut Random::new(1)).unwrap().is_some());
    let stopped = bot.suggest_briefly(&game, player, &mut Random::new(1)).unwrap_err();
    assert_contains(&stopped.to_string(), &[PAST_THE_LIMIT]);
}
