//! A designer's slips in scripts, which `check` must report, and sound oddities, which it must leave alone.
//!
//! `tests/slips/README.md` has the form of the cases.

use crate::support::{Desk, ROOT, Ran, list};
use serde_json::{Value, json};
use std::path::Path;

#[derive(Default)]
struct Case {
    /// Its file, line and title.
    name: String,
    game: String,
    /// The name of its pack's only file.
    file: String,
    as_written: String,
    mended: String,
    wrong_line: Option<usize>,
    /// What the message or its hint must hold. `a|b` is either.
    says: Vec<String>,
    loaded_in_release: bool,
}

impl Case {
    fn read_line(&mut self, line: &str) {
        if let Some(text) = line.strip_prefix("  ") {
            self.as_written += &format!("{text}\n");
            self.mended += &format!("{text}\n");
        } else if let Some(text) = line.strip_prefix("- ") {
            assert!(self.wrong_line.is_none(), "{}: two lines are marked", self.name);
            self.as_written += &format!("{text}\n");
            self.wrong_line = Some(self.as_written.lines().count());
        } else if let Some(text) = line.strip_prefix("+ ") {
            self.mended += &format!("{text}\n");
        } else if let Some(phrases) = line.strip_prefix("says: ") {
            self.says = phrases.split(", ").map(str::to_owned).collect();
        } else if let Some(file) = line.strip_prefix("file: ") {
            self.file = file.to_owned();
        } else if line == "release: loads" {
            self.loaded_in_release = true;
        } else {
            assert!(line.is_empty() || line == "release: refuses", "{}: cannot read `{line}`", self.name);
        }
    }

    /// Runs a command on the game, with a pack of this text.
    fn run(&self, text: &str, command: &str, flags: &str) -> Ran {
        let desk = Desk::empty();
        desk.write(&format!("house/{}", self.file), text);
        desk.run(&format!("{command} {} --with house {flags}", self.game))
    }

    /// No games are played, so that only what is seen in the script counts.
    fn check(&self, text: &str) -> Ran {
        self.run(text, "check", "--no-play --json")
    }

    fn is_about_the_slip(&self, problem: &Value) -> bool {
        let place = &problem["location"];
        let is_in_the_pack = place["file"].as_str().is_some_and(|file| file.ends_with(&self.file));
        let Some(hint) = problem["hint"].as_str() else { return false };
        let text = format!("{} {hint}", problem["message"].as_str().unwrap_or(""));
        is_in_the_pack
            && place["line"] == json!(self.wrong_line)
            && self.says.iter().all(|phrases| phrases.split('|').any(|phrase| text.contains(phrase)))
    }
}

fn cases(extension: &str) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for path in list(Path::new(ROOT).join("tests/slips"), &[extension]) {
        let game = path.file_stem().unwrap().to_str().unwrap();
        for (index, line) in std::fs::read_to_string(&path).unwrap().lines().enumerate() {
            match line.strip_prefix("== ") {
                Some(title) => cases.push(Case {
                    name: format!("{game}.{extension}:{}: {title}", index + 1),
                    game: game.to_owned(),
                    file: "house.toml".to_owned(),
                    ..Case::default()
                }),
                None => cases.last_mut().unwrap().read_line(line),
            }
        }
    }
    cases
}

/// Tries the cases on every core, and reports all that have a fault.
#[track_caller]
fn assert_no_faults(cases: &[Case], fault: fn(&Case) -> Option<String>) {
    let faults_of = |share: &[Case]| -> Vec<String> {
        share.iter().filter_map(|case| Some(format!("{}\n{}", case.name, fault(case)?))).collect()
    };
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let mut faults = Vec::new();
    std::thread::scope(|scope| {
        let mut threads = Vec::new();
        for share in cases.chunks(cases.len().div_ceil(cores)) {
            threads.push(scope.spawn(move || faults_of(share)));
        }
        for thread in threads {
            faults.extend(thread.join().unwrap());
        }
    });
    assert!(faults.is_empty(), "{} of {} cases fail:\n\n{}", faults.len(), cases.len(), faults.join("\n\n"));
}

fn problems(ran: &Ran) -> Vec<Value> {
    let reply: Value = serde_json::from_str(&ran.out).unwrap_or_default();
    reply["problems"].as_array().cloned().unwrap_or_default()
}

fn missed_slip(case: &Case) -> Option<String> {
    let Some(line) = case.wrong_line else { return Some("no line is marked".to_owned()) };
    let ran = case.check(&case.as_written);
    if ran.status != 1 {
        return Some(format!("`check` ends with status {}\n{}", ran.status, ran.err));
    }
    if !problems(&ran).iter().any(|problem| case.is_about_the_slip(problem)) {
        return Some(format!(
            "nothing at line {line} has a hint and [{}]\n{}",
            case.says.join(", "),
            ran.err
        ));
    }
    None
}

fn false_alarm(case: &Case) -> Option<String> {
    let ran = case.check(&case.mended);
    if ran.status == 0 && problems(&ran).is_empty() { None } else { Some(ran.err) }
}

fn refused_or_silent_load(case: &Case) -> Option<String> {
    let ran = case.run(&case.as_written, "repl", "--blank");
    if ran.status != 0 {
        return Some(format!("it no longer loads\n{}", ran.err));
    }
    let is_warned = ran.out.contains("warning") || ran.err.contains("warning");
    if is_warned { None } else { Some("it loads with no warning".to_owned()) }
}

#[test]
fn each_slip_is_reported_at_its_line_with_a_hint() {
    let slips = cases("slips");
    assert!(slips.len() >= 70);
    assert_no_faults(&slips, missed_slip);
}

#[test]
fn each_slip_passes_once_it_is_mended() {
    assert_no_faults(&cases("slips"), false_alarm);
}

#[test]
fn a_slip_that_the_release_loaded_still_loads_with_a_warning() {
    let mut slips = cases("slips");
    slips.retain(|case| case.loaded_in_release);
    assert!(slips.len() >= 40);
    assert_no_faults(&slips, refused_or_silent_load);
}

#[test]
fn nothing_is_said_of_a_sound_oddity() {
    let oddities = cases("sound");
    assert!(oddities.len() >= 35);
    assert_no_faults(&oddities, false_alarm);
}

#[test]
fn a_missing_closing_quote_is_told_in_plain_words() {
    for quote in ["\"", "'", "\"\"\"", "'''"] {
        let desk = Desk::empty();
        desk.write("p.toml", format!("[cards.bog]\nextends = \"troll\"\nname = {quote}Bog\nhealth = 9\n"));
        desk.run("cards wartime --with p.toml").fails_with(&["no closing quote", &format!("`{quote}`")]);
    }
}
