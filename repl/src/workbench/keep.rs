//! `keep`: everything tried so far, written as a scenario.
//!
//! The journal holds only what was asked. It is played again under the rules now in force to fill in
//! the expectations, so the scenario passes even if the cards were edited along the way.

use super::{Line, Opening, Reply, Workbench};
use crate::failure::{Failure, Result};
use crate::files::{shown, write_atomically};
use crate::view::{plain, status, to_json};
use sandtable_engine::game::{Command, EntryKind, Error, Game, Refused};
use sandtable_engine::pack::CounterType;
use sandtable_engine::state::{Place, Scope};
use serde_json::json;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One thing that was tried.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Tried {
    Did(Command),
    /// An action that was asked about, or refused, and so not played.
    Weighed(Command),
    Read(String),
    /// A command that is repeated as it was typed.
    Typed(String),
}

/// The newest format of scenario files that this release reads, and the one that it writes.
pub const SCENARIO_FORMAT: u32 = 1;

impl Opening {
    /// The lines that begin a scenario file, in a folder, that opens this.
    pub fn heading(&self, folder: &Path) -> String {
        format!("format {SCENARIO_FORMAT}\n{}", self.command(folder))
    }

    /// The `game` command that opens this. A pack is named as it is seen from `folder`.
    pub(crate) fn command(&self, folder: &Path) -> String {
        let word = |text: String| if text.contains([' ', '#', ';']) { format!("\"{text}\"") } else { text };
        let seen = |path: &PathBuf| {
            let (Ok(pack), Ok(folder)) = (path.canonicalize(), folder.canonicalize()) else {
                return shown(path);
            };
            let from = |(up, above): (usize, &Path)| {
                Some("../".repeat(up) + shown(pack.strip_prefix(above).ok()?).as_str())
            };
            folder
                .ancestors()
                .enumerate()
                .find_map(from)
                .map_or_else(|| shown(&pack), |way| if way.is_empty() { ".".to_owned() } else { way })
        };
        let packs = self.extras.packs.iter().map(|path| format!(" --with {}", word(seen(path))));
        let options = self
            .extras
            .all_options()
            .into_iter()
            .map(|(name, value)| format!(" --set {}", word(format!("{name}={value}"))));
        let lineups = self
            .extras
            .lineups
            .iter()
            .map(|(seat, name)| format!(" --lineup {}", word(format!("{seat}={name}"))));
        let seed = self.seed.filter(|&seed| seed != 0).map(|seed| format!(" --seed {seed}"));
        let flags: String = self
            .blank
            .then(|| " --blank".to_owned())
            .into_iter()
            .chain(seed)
            .chain(packs)
            .chain(options)
            .chain(lineups)
            .collect();
        format!("game {}{flags}", self.game)
    }
}

/// What can be seen of a position, by the path that reads it.
fn visible(game: &mut Game) -> Result<BTreeMap<String, String>> {
    let rules = game.rules().clone();
    let badges: BTreeMap<_, _> =
        rules.badge.map(|field| game.read_all(field)).transpose()?.unwrap_or_default().into_iter().collect();
    let (speaker, state, mut seen) = (game.speaker(), game.state(), BTreeMap::new());
    for cell in rules.board.all().iter() {
        let (word, top) = (speaker.cell_word(cell), state.tokens.top(cell));
        seen.insert(
            format!("{word}.card"),
            speaker.word(&top.map(|token| state.tokens.get(token).card).into()),
        );
        let badge = top
            .filter(|&token| state.tokens.get(token).place == Place::Board)
            .and_then(|token| badges.get(&token))
            .zip(rules.badge);
        seen.extend(badge.filter(|(value, _)| value.is_set()).map(|(value, field)| {
            (format!("{word}.{}", rules.field_name(field)), plain(&to_json(speaker, value)))
        }));
    }
    for (seat, id) in
        rules.seats().flat_map(|seat| rules.counter_ids(Scope::Player).map(move |id| (seat, id)))
    {
        let number = (rules[id].kind == CounterType::Number)
            .then(|| state.player_counters[seat.index()][id.index as usize]);
        seen.extend(number.map(|number| (format!("{seat}.{}", rules.counter_name(id)), number.to_string())));
    }
    Ok(seen)
}

/// A command as a scenario has it.
pub(crate) fn typed(command: &Command) -> String {
    let text = command.to_string();
    let is_command = |word: &str| {
        super::COMMANDS.iter().any(|command| command.name() == word) || word == "expect" || word == "scenario"
    };
    text.strip_prefix("do ")
        .filter(|rest| !rest.split(' ').next().is_some_and(is_command))
        .unwrap_or(&text)
        .to_owned()
}

fn refusal(command: &Command, refused: &Refused) -> String {
    let words = refused.because.split('"').next().unwrap_or("").trim_end_matches('.');
    let reason = if refused.rules.is_empty() { format!("\"{words}\"") } else { refused.rules.join(" ") };
    format!("expect refused {} because {reason}", typed(command))
}

/// Plays a command, and gives its line with what to expect of it.
fn play(bench: &mut Workbench, command: &Command) -> Result<Vec<String>> {
    let game = bench.game()?;
    let (before, was) = (visible(game)?, status::to_json(game));
    let applied = match game.apply(command.clone()) {
        Err(Error::Refused(refused)) if matches!(command, Command::Play { .. }) => {
            return Ok(vec![refusal(command, &refused)]);
        }
        other => other?,
    };
    let mut lines = vec![typed(command)];
    if let Command::Eval(code) = command
        && applied.log.entries.is_empty()
        && !code.contains('\n')
    {
        return Ok(vec![format!("expect eval {code} = {}", plain(&to_json(game.speaker(), &applied.value)))]);
    }
    if !matches!(command, Command::Play { .. } | Command::Together(_) | Command::Wait(_) | Command::Eval(_)) {
        return Ok(lines);
    }
    for entry in applied.log.entries.iter().filter(|entry| !entry.told.is_empty()) {
        if let EntryKind::Event { name, roles, cancelled: false } = &entry.kind {
            let word = |aliases: &Vec<String>| {
                aliases
                    .iter()
                    .find(|alias| !alias.contains([' ', '#', '"']))
                    .cloned()
                    .unwrap_or_else(|| "_".to_owned())
            };
            lines.push(
                format!("expect event {name} {}", roles.iter().map(word).collect::<Vec<_>>().join(" "))
                    .trim_end_matches([' ', '_'])
                    .to_owned(),
            );
        }
    }
    let changed = visible(game)?.into_iter().filter(|(path, value)| before.get(path) != Some(value));
    lines.extend(changed.map(|(path, value)| format!("expect {path} = {value}")));
    let is = status::to_json(game);
    lines.extend(
        ["phase", "pending"]
            .into_iter()
            .filter(|key| was[key] != is[key])
            .map(|key| format!("expect {key} {}", plain(&is[key]))),
    );
    let result = game.state().outcome.as_ref().map(|outcome| outcome.winners.is_empty());
    lines.extend(result.map(|drawn| {
        if drawn { "expect draw".to_owned() } else { format!("expect winner {}", plain(&is["winners"])) }
    }));
    Ok(lines)
}

impl Workbench {
    pub(super) fn note(&mut self, tried: Tried) {
        if let Some(journal) = self.session.as_mut().map(|session| &mut session.journal)
            && (matches!(tried, Tried::Did(_) | Tried::Typed(_)) || journal.last() != Some(&tried))
        {
            journal.push(tried);
        }
    }

    pub(super) fn keep(&mut self, line: &Line<'_>) -> Result<Reply> {
        self.needs_full_sight("keep")?;
        let path = PathBuf::from(line.words.join(" "));
        let path = if path.extension().is_none() { path.with_extension("scenario") } else { path };
        if !self.may_write {
            return Err(Failure::new("a scenario cannot write files"));
        } else if path.symlink_metadata().is_ok() {
            return Err(Failure::file(
                &path,
                "this exists already, so it is left as it is; choose another name",
            ));
        }
        let (opening, journal) = self.session().map(|session| {
            (Opening { bots: vec![], look: None, ..session.opened.clone() }, session.journal.clone())
        })?;
        let mut bench = Workbench::new(self.library.clone());
        bench.open(opening.clone())?;
        let title = path.file_stem().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut lines = vec![String::new(), format!("scenario {title}")];
        for tried in &journal {
            // What the present rules no longer allow at all is left out, with a note.
            let written = match tried {
                Tried::Did(command) => play(&mut bench, command),
                Tried::Weighed(command) => match bench.game()?.preview(command) {
                    Err(Error::Refused(refused)) => Ok(vec![refusal(command, &refused)]),
                    other => {
                        other.map(|_| vec![format!("expect legal {}", typed(command))]).map_err(Failure::from)
                    }
                },
                Tried::Read(path) => bench
                    .run(&format!("get {path}"))
                    .map(|reply| vec![format!("expect {path} = {}", plain(&reply.value))]),
                Tried::Typed(text) => bench.run(text).map(|_| vec![text.clone()]),
            };
            lines.extend(written.unwrap_or_else(|failure| {
                vec![format!("# Left out: {}", failure.to_string().lines().next().unwrap_or(""))]
            }));
        }
        lines.dedup_by(|a, b| a == b && a.starts_with("expect"));
        let expectations = lines.iter().filter(|line| line.starts_with("expect")).count();
        if expectations == 0 {
            return Err(Failure::new(
                "there is nothing to expect yet; play an action, or `get` a value, first",
            ));
        }
        std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        lines.insert(0, opening.heading(folder));
        write_atomically(&path, &(lines.join("\n") + "\n"))?;
        let text = format!(
            "Kept {}; `sandtable test {}` runs them. They say what the rules do now, so read them.",
            crate::view::count(expectations, "expectation"),
            shown(&path)
        );
        Ok(Reply::new(json!({ "file": shown(&path), "expectations": expectations }), text))
    }
}
