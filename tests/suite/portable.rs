//! The workbench on a host that is wholly in memory: it needs no disk, real clock, server or second thread.

use crate::memory_host::MemoryHost;
use crate::support::Desk;
use sandtable::native::on_large_stack;
use sandtable_engine::state::PlayerId;
use sandtable_workbench::commands::{Origin, Power, Role, general_rows};
use sandtable_workbench::host::Host;
use sandtable_workbench::lab::Question;
use sandtable_workbench::library::Library;
use sandtable_workbench::session::{Event, Job, News, Response, Session, Settings};
use sandtable_workbench::show::Paint;
use sandtable_workbench::table::{Answered, Ask, Links, Table};
use sandtable_workbench::tasks::{self, cards, check, new, print, sim};
use serde_json::{Value, json};
use std::io::{Cursor, Write};
use std::sync::Arc;
use std::time::Duration;

const FIRST_SEAT: Role = Role::Seat(PlayerId::new(0));

/// A task's flags, from the words that would follow its name.
fn flags<T: clap::Args>(words: &str) -> T {
    let command = T::augment_args(clap::Command::new("task").no_binary_name(true));
    T::from_arg_matches(&command.try_get_matches_from(words.split_whitespace()).unwrap()).unwrap()
}

/// A session and the host that it runs on.
struct Bench {
    host: Arc<MemoryHost>,
    library: Library,
    session: Session,
}

/// Runs a test on an empty host.
fn in_memory(test: impl FnOnce(&mut Bench) + Send) {
    on_large_stack(|| {
        let host = Arc::new(MemoryHost::empty());
        let library = Library::new(host.clone(), None).unwrap();
        let session = Session::new(library.clone(), Settings::default());
        test(&mut Bench { host, library, session });
    });
}

impl Bench {
    fn start_new_session(&mut self, settings: Settings) {
        self.session = Session::new(self.library.clone(), settings);
    }

    fn set_time(&self, milliseconds: u64) {
        self.host.set_time(Duration::from_millis(milliseconds));
    }

    fn handle(&mut self, event: Event) -> Response {
        self.session.handle(event, self.host.now())
    }

    /// The value of a line that is typed now, and must work.
    fn run(&mut self, line: &str) -> Value {
        let request = self.session.parse(line, Origin::Terminal).expect(line).unwrap();
        self.handle(Event::Command(request)).reply.expect(line).value
    }

    /// Moves the host's clock to a time, and tells what then happens unasked.
    fn tick(&mut self, milliseconds: u64) -> String {
        self.set_time(milliseconds);
        let mut told = Vec::new();
        for news in self.handle(Event::Tick).news {
            match news {
                News::Played { lines, .. } => told.extend(lines),
                News::Reloaded(reply) => told.push(reply.unwrap().text),
                News::Resumed { caveats, .. } => told.push(caveats.text),
                News::ClockFailed(failure) | News::BotFailed(failure) => panic!("{failure}"),
            }
        }
        told.join("\n")
    }

    fn history(&self) -> Vec<String> {
        self.session.game().unwrap().history().map(ToString::to_string).collect()
    }

    fn save_text(&self) -> String {
        self.session.save_file().unwrap().text().unwrap()
    }

    /// `sandtable new`.
    fn create(&self, words: &str) -> Value {
        new::run(&self.library, &flags(words)).unwrap().value
    }

    fn open_table(&mut self) -> Table {
        assert!(self.handle(Event::TableOpened).jobs.is_empty());
        Table::new(Links::new(&*self.host).unwrap())
    }

    fn ask(&mut self, table: &mut Table, role: Role, ask: Ask) -> Answered {
        table.answer(&mut self.session, role, ask, self.host.now())
    }

    /// The first seat marks a cell of tic-tac-toe. Gives the thinking that this starts.
    fn click(&mut self, table: &mut Table, cell: &str) -> Vec<Job> {
        let words = vec!["place".to_owned(), cell.to_owned()];
        let answered = self.ask(table, FIRST_SEAT, Ask::Play { words });
        assert_eq!(answered.answer.err(), None);
        answered.jobs
    }

    /// Runs a bot's one job on the spot and hands its thought back. Gives the thinking that this starts.
    fn think(&mut self, mut jobs: Vec<Job>) -> Vec<Job> {
        assert_eq!(jobs.len(), 1);
        let response = self.handle(Event::Thought(jobs.remove(0).run()));
        assert!(response.news.is_empty());
        response.jobs
    }
}

#[test]
fn a_saved_game_loads_in_another_session() {
    in_memory(|bench| {
        bench.run("game attrition --seed 7");
        let mut actions = Vec::new();
        for step in 0..30 {
            let legal = bench.run("legal");
            let legal = legal.as_array().unwrap();
            let action = legal[step * 7 % legal.len()].as_str().unwrap();
            bench.run(action);
            actions.push(action.to_owned());
        }
        bench.run("save friday.sandtable");
        let history = bench.history();
        assert_eq!(history.len(), 30);

        bench.start_new_session(Settings::default());
        assert_eq!(bench.run("load friday.sandtable"), json!({ "game": "attrition", "differences": [] }));
        assert_eq!(bench.history(), history);
        let mut lines: Vec<&str> = actions.iter().map(String::as_str).collect();
        lines.push("position");
        assert_eq!(bench.run("position"), Desk::empty().value("attrition --seed 7", &lines));
    });
}

#[test]
fn what_is_kept_passes_as_a_test() {
    in_memory(|bench| {
        for line in ["game tic-tac-toe", "place b2", "place a1", "keep tests/opening"] {
            bench.run(line);
        }
        let findings = tasks::test::run(&bench.library, &flags("tests")).unwrap();
        assert_eq!(findings.reply.value, json!({ "passed": 1, "failed": 0, "failures": [] }));

        bench.host.edit("tests/opening.scenario", "expect a1.card", "expect c3.card");
        assert!(!tasks::test::run(&bench.library, &flags("tests")).unwrap().passed);
        assert!(bench.host.notes().contains("FAILED: opening"), "{}", bench.host.notes());
    });
}

#[test]
fn a_batch_has_the_results_that_the_program_gives() {
    in_memory(|bench| {
        for words in ["tic-tac-toe --games 40 --seed 3", "wartime --games 2 --seed 3"] {
            let batch: sim::Flags = flags(words);
            let plan = sim::plan(&bench.library, &batch, Question::default()).unwrap();
            let findings = sim::run(&bench.library, &plan, &batch, Paint::default()).unwrap();
            // Both go through text, since reading a fraction may change its last digit.
            let results: Value = serde_json::from_str(&findings.reply.value.to_string()).unwrap();
            let mut native = Desk::empty().run(&format!("sim {words} --json")).succeeds().json();
            native["seconds"] = json!(0.0);
            assert_eq!(results, native, "{words}");
        }
    });
}

#[test]
fn a_new_game_is_written_and_checked() {
    in_memory(|bench| {
        let desk = Desk::empty();
        let written = bench.create("duel");
        assert_eq!(written, desk.run("new duel --json").succeeds().json());
        for file in written["files"].as_array().unwrap() {
            let path = file.as_str().unwrap();
            assert_eq!(String::from_utf8(bench.host.read(path)).unwrap(), desk.read(path), "{path}");
        }
        let findings = check::run(&bench.library, &flags("duel")).unwrap();
        assert_eq!(findings.reply.value, json!({ "ok": true, "problems": [], "unexercised": [] }));

        bench.host.edit("cards/duel/units.toml", "hp = 3", "hp = \"many\"");
        assert!(!check::run(&bench.library, &flags("duel")).unwrap().passed);
        assert!(bench.host.notes().contains("cards/duel/units.toml:5:6"), "{}", bench.host.notes());
    });
}

#[test]
fn a_sheet_is_imported() {
    in_memory(|bench| {
        bench.create("duel");
        bench.host.write("ogres.csv", "name,kind,hp,power,speed\nOgre,unit,9,4,1\n");
        let import = flags("duel ogres.csv -o cards/duel/ogres.toml");
        let findings = cards::import(&bench.library, &import).unwrap();
        assert_eq!(findings.reply.value["changes"], json!(["ogre is a new card"]));

        bench.run("game duel");
        bench.run("put p1 ogre d4");
        assert_eq!(bench.run("get d4.hp"), 9);
        assert_eq!(bench.run("get d4.power"), 4);
    });
}

#[test]
fn a_zipped_pack_is_played() {
    in_memory(|bench| {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        archive.start_file("ogres/cards.toml", zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(b"[cards.ogre]\nkind = \"unit\"\nhp = 9\npower = 4\nspeed = 1\n").unwrap();
        bench.host.write("ogres.zip", archive.finish().unwrap().into_inner());

        bench.create("duel");
        bench.run("game duel --with ogres.zip");
        bench.run("put p1 ogre d4");
        assert_eq!(bench.run("get d4.hp"), 9);
    });
}

#[test]
fn a_pdf_is_the_one_that_the_program_prints() {
    in_memory(|bench| {
        let words = "wartime -o wartime.pdf --parts cards";
        let desk = Desk::empty();
        let findings = print::run(&bench.library, &flags(words)).unwrap();
        assert_eq!(findings.reply.value, desk.run(&format!("print {words} --json")).succeeds().json());
        let pdf = bench.host.read("wartime.pdf");
        assert!(pdf.starts_with(b"%PDF-"));
        assert!(pdf == std::fs::read(desk.path("wartime.pdf")).unwrap(), "the two files differ");
    });
}

#[test]
fn each_card_is_printed_as_a_png() {
    in_memory(|bench| {
        bench.create("duel");
        print::run(&bench.library, &flags("duel -o pictures --format png --dpi 100")).unwrap();
        let trooper = bench.host.read("pictures/trooper.png");
        let captain = bench.host.read("pictures/captain.png");
        assert!(trooper != captain, "the two cards look the same");
        for picture in [trooper, captain] {
            let reader = png::Decoder::new(Cursor::new(picture)).read_info().unwrap();
            // A poker card is 63 by 88 mm, which is 2.48 by 3.46 inches.
            assert_eq!(reader.info().size(), (248, 346));
        }
    });
}

/// What WarTime says when the timer that `move c11 c9` starts at 0s has run its 30 seconds (WT-R16).
const TIMER_RUNS_OUT: &str = "At 30s:\nValyance's 30s timer runs out for Valyance Pikeman c9.";

#[test]
fn a_timer_runs_out_at_exactly_its_time() {
    in_memory(|bench| {
        bench.run("game wartime");
        bench.set_time(100_000);
        bench.run("live");
        bench.run("move c11 c9");
        assert_eq!(bench.tick(129_999), "");
        assert_eq!(bench.tick(130_000), TIMER_RUNS_OUT);
        assert_eq!(bench.tick(140_000), "");
        assert_eq!(bench.history(), ["do move c11 c9", "wait 30s"]);
    });
}

#[test]
fn the_live_clock_pauses_and_changes_speed() {
    in_memory(|bench| {
        for line in ["game wartime", "live", "move c11 c9"] {
            bench.run(line);
        }
        bench.set_time(10_000);
        bench.run("pause");
        assert_eq!(bench.tick(500_000), "");
        bench.run("resume");
        bench.set_time(505_000);
        bench.run("speed 2");
        // The timer has 15 seconds left, which now take seven and a half.
        assert_eq!(bench.tick(512_499), "");
        assert_eq!(bench.tick(512_500), TIMER_RUNS_OUT);
    });
}

#[test]
fn a_live_bot_acts_at_exactly_its_delay() {
    in_memory(|bench| {
        for line in ["game wartime", "live", "delay 2s", "bot p2 busy"] {
            bench.run(line);
        }
        assert_eq!(bench.tick(0), "");
        assert_eq!(bench.tick(1_999), "");
        assert!(bench.tick(2_000).starts_with("At 2s:"));
        assert_eq!(bench.tick(3_999), "");
        // A tick that comes late does not make the action late.
        assert!(bench.tick(4_500).starts_with("At 4s:"));

        let history = bench.history();
        assert_eq!(history.len(), 4, "{history:?}");
        for pair in history.chunks(2) {
            assert!(pair[0] == "wait 2s" && pair[1].starts_with("as p2 "), "{history:?}");
        }
    });
}

#[test]
fn an_edited_card_file_is_reloaded() {
    in_memory(|bench| {
        bench.create("wartime --from wartime");
        bench.start_new_session(Settings { watches_files: true, ..Settings::default() });
        bench.run("game wartime");
        bench.run("live");
        assert_eq!(bench.tick(1_000), "");

        bench.host.edit("cards/wartime/valyance.toml", "speed = 3", "speed = 7");
        // A change must be seen twice, since an editor may still be writing it.
        assert_eq!(bench.tick(2_000), "");
        assert_eq!(bench.run("get g11.speed"), 3);
        let told = bench.tick(3_000);
        assert!(told.contains("archer.speed 3 -> 7"), "{told}");
        assert_eq!(bench.run("get g11.speed"), 7);
        assert_eq!(bench.tick(4_000), "");
    });
}

#[test]
fn a_bot_at_a_table_answers_a_click() {
    in_memory(|bench| {
        bench.run("game tic-tac-toe --bot p2=random");
        let mut table = bench.open_table();
        let jobs = bench.click(&mut table, "b2");
        assert_eq!(bench.history(), ["as p1 place b2"]);
        assert!(table.take_due(&bench.session));
        assert!(!table.take_due(&bench.session));

        assert!(bench.think(jobs).is_empty());
        assert!(bench.history()[1].starts_with("as p2 place "));
        assert_eq!(bench.run("legal").as_array().unwrap().len(), 7);
        assert!(table.take_due(&bench.session));
    });
}

#[test]
fn a_stale_thought_is_not_played() {
    in_memory(|bench| {
        bench.run("game tic-tac-toe --bot p2=random");
        let mut table = bench.open_table();
        let stale = bench.click(&mut table, "b2");
        bench.run("undo");
        // It is the bot's turn again, so only the change of position is against its thought.
        assert!(bench.click(&mut table, "a1").is_empty());

        let fresh = bench.think(stale);
        assert_eq!(bench.history(), ["as p1 place a1"]);
        assert!(bench.think(fresh).is_empty());
        assert_eq!(bench.history().len(), 2);
    });
}

/// A table at a position in which the examples of the commands make sense.
fn table_for_examples(bench: &mut Bench) -> Table {
    for line in ["game attrition --blank", "put p1 grunt b10", "put p2 grunt b11", "goto p1 battle"] {
        bench.run(line);
    }
    bench.open_table()
}

#[test]
fn a_spectator_may_give_only_the_commands_that_read() {
    in_memory(|bench| {
        let mut table = table_for_examples(bench);
        for row in general_rows() {
            let ask = Ask::Run { line: row.example.to_owned() };
            let failure = bench.ask(&mut table, Role::Spectator, ask).answer.err();
            let is_forbidden = failure.is_some_and(|text| text.starts_with("a spectator can only use"));
            assert_eq!(is_forbidden, row.power != Power::Read, "{}", row.example);
        }
    });
}

#[test]
fn a_command_that_reads_changes_nothing() {
    in_memory(|bench| {
        let mut table = table_for_examples(bench);
        let stamp = bench.session.stamp();
        let save = bench.save_text();
        for row in general_rows().filter(|row| row.power == Power::Read) {
            bench.run(row.example);
            for role in [Role::Host, FIRST_SEAT, Role::Spectator] {
                bench.ask(&mut table, role, Ask::Run { line: row.example.to_owned() });
                assert!(bench.session.stamp() == stamp, "`{}` changes the position", row.example);
                assert!(bench.save_text() == save, "`{}` changes the save", row.example);
            }
        }

        bench.run("attack b10 b11");
        assert!(bench.session.stamp() != stamp && bench.save_text() != save);
    });
}

#[test]
fn only_a_terminal_is_asked_to_open_an_editor_and_only_the_host_may_edit() {
    in_memory(|bench| {
        bench.run("attrition --blank");
        for line in ["edit grunt", "change grunt.hp 2"] {
            for role in [FIRST_SEAT, Role::Spectator] {
                assert!(bench.session.parse(line, Origin::Page(role)).is_err(), "{line}");
            }
        }
        for origin in [Origin::Pipe, Origin::Page(Role::Host), Origin::Terminal] {
            let request = bench.session.parse("edit grunt", origin).unwrap().unwrap();
            let response = bench.handle(Event::Command(request));
            assert!(response.reply.is_ok());
            assert_eq!(response.to_edit.is_some(), origin == Origin::Terminal);
        }
        bench.run("change grunt.hp 77");
        let cards = String::from_utf8(bench.host.read("cards/attrition/units.toml")).unwrap();
        assert!(cards.contains("\nhp = 77\n"), "{cards}");
    });
}
