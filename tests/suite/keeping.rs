//! A kept game on a host whose writes fail: no move that was acknowledged is ever missing.

use crate::memory_host::{Fault, MemoryHost};
use sandtable::native::on_large_stack;
use sandtable_engine::dice::Random;
use sandtable_engine::game::Game;
use sandtable_workbench::commands::Role;
use sandtable_workbench::failure::Result;
use sandtable_workbench::files::has_extension;
use sandtable_workbench::host::Host;
use sandtable_workbench::library::{Library, SaveFile};
use sandtable_workbench::session::{Event, Keeper, Session, Settings, Shelf};
use sandtable_workbench::table::{Ask, Kept, Links, Table};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const KEPT: &str = "state/table.json";

struct MemoryShelf {
    host: Arc<MemoryHost>,
    paths_given: usize,
}

fn set_aside_on(host: &MemoryHost) -> Vec<PathBuf> {
    let folder = Path::new("state");
    let mut paths: Vec<PathBuf> = host.list(folder).unwrap().iter().map(|name| folder.join(name)).collect();
    paths.retain(|path| has_extension(path, &["sandtable"]));
    paths.sort();
    paths
}

impl Shelf for MemoryShelf {
    fn claim(&mut self) -> Result<PathBuf> {
        Ok(KEPT.into())
    }

    fn fresh_path(&mut self, _: bool) -> Result<PathBuf> {
        self.paths_given += 1;
        Ok(format!("state/earlier-{:04}.sandtable", self.paths_given).into())
    }

    fn left(&self) -> Vec<PathBuf> {
        set_aside_on(&self.host)
    }
}

/// What tells one game from another: its seed, all its commands, and how many of them are not undone.
#[derive(Clone, Debug, PartialEq)]
struct Record {
    seed: u64,
    commands: Vec<String>,
    played: usize,
}

fn record_of(file: &SaveFile) -> Record {
    let restored = Game::restore(&file.save, None).unwrap();
    assert_eq!([file.losses.len(), restored.losses.len()], [0, 0]);
    let mut game = restored.game;
    let played = game.command_count();
    game.go_to(usize::MAX).unwrap();
    Record { seed: game.start().seed, commands: game.history().map(ToString::to_string).collect(), played }
}

/// A table whose game is being kept.
struct Club {
    host: Arc<MemoryHost>,
    session: Session,
    table: Table,
}

impl Club {
    fn open(game: &str) -> Club {
        let host = Arc::new(MemoryHost::empty());
        host.create_folders(Path::new("state")).unwrap();
        let mut session = Session::new(Library::new(host.clone(), None).unwrap(), Settings::default());
        session.handle(Event::TableOpened, host.now()).reply.unwrap();
        session.run(game).unwrap();
        let links = Links::new(&*host).unwrap();
        let shelf = MemoryShelf { host: Arc::clone(&host), paths_given: 0 };
        session.start_keeping(Keeper::with_heading(Box::new(shelf), Kept::heading(&links, 7263), None));
        Club { host, session, table: Table::new(links) }
    }

    /// Gives how many bots this sets thinking.
    #[track_caller]
    fn ask(&mut self, ask: Ask) -> usize {
        let answered = self.table.answer(&mut self.session, Role::Host, ask, self.host.now());
        assert_eq!(answered.answer.err(), None);
        answered.jobs.len()
    }

    #[track_caller]
    fn run(&mut self, line: &str) -> usize {
        self.ask(Ask::Run { line: line.to_owned() })
    }

    fn take_step(&mut self, step: &str, random: &mut Random) {
        match step {
            "move" => {
                let mut legal = self.session.view(Role::Host).unwrap().legal(9).unwrap().unwrap();
                let action = legal.swap_remove(random.below(legal.len()));
                self.ask(Ask::Play { words: action.split(' ').map(str::to_owned).collect() })
            }
            "recover" => self.ask(Ask::Recover),
            line => self.run(line),
        };
    }

    fn let_pass(&mut self, seconds: u64) {
        self.host.set_time(self.host.now() + Duration::from_secs(seconds));
        self.session.handle(Event::Tick, self.host.now()).reply.unwrap();
    }

    fn shows_a_warning(&mut self) -> bool {
        let update = json!(self.table.update(&self.session, Role::Spectator, self.host.now()));
        update["scene"]["notice"]["is_bad"] == true
    }

    fn in_play(&self) -> Record {
        record_of(&self.session.save_file().unwrap())
    }

    /// What a restart would take up.
    fn kept(&self) -> Record {
        record_of(&Kept::read(&*self.host, Path::new(KEPT), None).unwrap().game.unwrap())
    }

    fn set_aside(&self) -> Vec<Record> {
        let read = |path: &PathBuf| record_of(&SaveFile::read(&*self.host, path).unwrap());
        set_aside_on(&self.host).iter().map(read).collect()
    }
}

/// No game gets far enough to end. The move after `next` puts another game in the place of the rewound one.
const STEPS: [&str; 17] = [
    "move",
    "move",
    "undo",
    "redo",
    "undo",
    "move",
    "look turn",
    "restart",
    "move",
    "move",
    "rewind",
    "next",
    "move",
    "recover",
    "next",
    "move",
    "restart",
];

/// Where things stand after a step when nothing goes wrong.
struct Stage {
    in_play: Record,
    set_aside: Vec<Record>,
    writes: usize,
}

/// The opening, and then a stage for each step.
fn stages(seed: u64) -> Vec<Stage> {
    let mut club = Club::open("tic-tac-toe");
    let mut random = Random::new(seed);
    let mut stages = vec![Stage { in_play: club.in_play(), set_aside: vec![], writes: club.host.writes() }];
    for (number, step) in STEPS.into_iter().enumerate() {
        let mut set_aside = stages[number].set_aside.clone();
        if step == "recover" {
            set_aside.pop();
        }
        if matches!(step, "restart" | "recover") || number == 12 {
            set_aside.push(stages[number].in_play.clone());
        }
        club.take_step(step, &mut random);
        assert_eq!(club.kept(), club.in_play(), "step {number}");
        assert_eq!(club.set_aside(), set_aside, "step {number}");
        stages.push(Stage { in_play: club.in_play(), set_aside, writes: club.host.writes() });
    }
    stages
}

/// Checks what a restart would find if the program were killed in a step, before its answer.
fn check_killed(club: &Club, before: &Stage, after: &Stage, fault: Fault) {
    let kept = club.kept();
    assert!(kept == before.in_play || kept == after.in_play, "{fault:?} left {kept:?}");
    let mut on_disk = club.set_aside();
    on_disk.push(kept);
    let has_all =
        |stage: &Stage| stage.set_aside.iter().chain([&stage.in_play]).all(|it| on_disk.contains(it));
    assert!(has_all(before) || has_all(after), "{fault:?} left only {on_disk:?}");
}

/// Plays the steps with a fault. Gives whether the pages were ever warned.
fn play_with(fault: Fault, seed: u64, stages: &[Stage]) -> bool {
    let mut club = Club::open("tic-tac-toe");
    club.host.set_fault(Some(fault));
    let mut random = Random::new(seed);
    let mut was_warned = false;
    for (step, pair) in STEPS.into_iter().zip(stages.windows(2)) {
        let writes_before = club.host.writes();
        club.take_step(step, &mut random);
        if !(writes_before..club.host.writes()).contains(&fault.at) {
            continue;
        }
        check_killed(&club, &pair[0], &pair[1], fault);
        was_warned = club.shows_a_warning();
        if !was_warned {
            assert_eq!(club.kept(), pair[1].in_play, "{fault:?} was not reported");
        }
        club.host.set_fault(None);
        club.let_pass(1);
        assert!(!club.shows_a_warning(), "{fault:?} was not tried again");
        assert_eq!(club.kept(), pair[1].in_play, "{fault:?}");
    }
    let last = stages.last().unwrap();
    assert_eq!(club.kept(), last.in_play, "{fault:?}");
    let set_aside = club.set_aside();
    assert!(last.set_aside.iter().all(|game| set_aside.contains(game)), "{fault:?} left {set_aside:?}");
    was_warned
}

#[test]
fn no_acknowledged_move_is_missing_whichever_write_fails_or_is_cut_short() {
    on_large_stack(|| {
        let seed = 20;
        let stages = stages(seed);
        let mut random = Random::new(seed);
        let mut warnings = 0;
        for at in stages[0].writes..stages[STEPS.len()].writes {
            // A fault that lasts leaves the disk as a kill would.
            let cuts = [(1, random.below(1000)), (usize::MAX, 0), (usize::MAX, random.below(1000))];
            for (lasts, share_written) in cuts {
                warnings += usize::from(play_with(Fault { at, lasts, share_written }, seed, &stages));
            }
        }
        assert!(warnings > STEPS.len(), "only {warnings} faults were reported");
    });
}

#[test]
fn a_journal_that_is_cut_anywhere_in_its_last_line_opens_as_it_was_before() {
    on_large_stack(|| {
        let mut club = Club::open("tic-tac-toe");
        club.run("place a1");
        let before = club.kept();
        let whole_lines = club.host.read(KEPT).len();
        club.run("eval destroy(\"mark\"); \"é\u{a0}é\"");
        let journal = club.host.read(KEPT);
        assert_eq!(club.kept(), club.in_play());
        // The last byte is the end of the line, without which it is still whole.
        for length in whole_lines..journal.len() - 1 {
            club.host.write(KEPT, &journal[..length]);
            assert_eq!(club.kept(), before, "cut at {length}");
        }
    });
}

#[test]
fn a_damaged_line_before_the_last_is_refused_by_its_number() {
    on_large_stack(|| {
        let mut club = Club::open("tic-tac-toe");
        for line in ["place a1", "place b2", "place c3"] {
            club.run(line);
        }
        club.host.edit(KEPT, "\"place\",\"b2\"]", "\"place\",");
        let failure = Kept::read(&*club.host, Path::new(KEPT), None).err().unwrap().to_string();
        assert!(failure.contains("table.json:3:"), "{failure}");
    });
}

#[test]
fn a_late_move_writes_no_more_than_an_early_one() {
    on_large_stack(|| {
        let mut club = Club::open("attrition --blank");
        let mut bytes = Vec::new();
        for _ in 0..5 {
            let before = club.host.bytes_appended();
            for _ in 0..64 {
                club.run("put p1 grunt b10");
                club.run("remove b10");
            }
            bytes.push(club.host.bytes_appended() - before);
        }
        // Only the numbers grow, by a digit.
        assert!(bytes[0] > 0 && bytes[4] < bytes[0] + bytes[0] / 10, "{bytes:?}");
        assert_eq!(club.kept().played, 640);
    });
}

#[test]
fn neither_a_bot_nor_the_clock_plays_over_a_rewound_game() {
    on_large_stack(|| {
        let mut club = Club::open("tic-tac-toe");
        club.run("place a1");
        assert_eq!(club.run("bot p1 random"), 0);
        assert_eq!(club.run("rewind"), 0);

        let mut club = Club::open("wartime");
        for line in ["resume", "move c11 c9", "rewind", "next"] {
            club.run(line);
        }
        club.let_pass(60);
        assert_eq!(club.kept().commands, ["do move c11 c9"]);
    });
}

#[test]
fn a_deal_that_nobody_has_played_can_be_brought_back() {
    on_large_stack(|| {
        let mut club = Club::open("game lanternfall --seed 5");
        club.run("game lanternfall --seed 6");
        club.ask(Ask::Recover);
        assert_eq!(club.session.game().unwrap().start().seed, 5);
    });
}
