//! A game to open, and the command that opens it again.

use super::extras::{Extras, pair};
use crate::files::shown;
use crate::host::Host;
use sandtable_engine::pack::Rules;
use std::path::Path;

/// The newest format of scenario files that this release reads, and the one that it writes.
pub const SCENARIO_FORMAT: u32 = 1;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct Opening {
    pub game: String,
    #[command(flatten)]
    pub extras: Extras,
    /// Decides the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Starts in p1's first phase, with no tokens and no set-up
    #[arg(long)]
    pub blank: bool,
    /// Hands a seat to a bot
    #[arg(long = "bot", value_name = "SEAT=BOT", value_parser = pair)]
    pub bots: Vec<(String, String)>,
    /// Shows only what a seat can see; or all, turn or onlooker
    #[arg(long, value_name = "SEAT")]
    pub look: Option<String>,
}

impl Opening {
    /// The game and its extras, as the words of a command line.
    pub fn words(&self) -> Vec<String> {
        let extras = &self.extras;
        let mut words = vec![self.game.clone()];
        words.extend(extras.packs.iter().map(|pack| format!("--with={}", shown(pack))));
        words.extend(extras.encoding.iter().map(|encoding| format!("--encoding={encoding}")));
        words.extend(extras.all_options().iter().map(|(name, value)| format!("--set={name}={value}")));
        words.extend(extras.lineups.iter().map(|(seat, lineup)| format!("--lineup={seat}={lineup}")));
        words.extend(extras.changes.iter().map(|change| format!("--change={change}")));
        words
    }

    /// How the host of a table looks at the game. At one screen, each player sees only their own cards in
    /// their turn. Rules that do not load may have secrets.
    pub fn look_at_a_table(&self, rules: Option<&Rules>) -> Option<String> {
        if self.look.is_none() && self.bots.is_empty() && rules.is_none_or(Rules::has_secrets) {
            return Some("turn".to_owned());
        }
        self.look.clone()
    }

    /// The lines that begin a scenario file, in a folder, that opens this.
    pub fn heading(&self, host: &dyn Host, folder: &Path) -> String {
        format!("format {SCENARIO_FORMAT}\n{}", self.command(host, folder))
    }

    /// The `game` command that opens this. A pack is named as it is seen from `folder`.
    pub fn command(&self, host: &dyn Host, folder: &Path) -> String {
        let mut parts = vec![format!("game {}", self.game)];
        if self.blank {
            parts.push("--blank".to_owned());
        }
        if let Some(seed @ 1..) = self.seed {
            parts.push(format!("--seed {seed}"));
        }
        for pack in &self.extras.packs {
            parts.push(flag("with", &seen_from(host, folder, pack)));
        }
        if let Some(encoding) = &self.extras.encoding {
            parts.push(flag("encoding", encoding));
        }
        for (name, value) in self.extras.all_options() {
            parts.push(flag("set", &format!("{name}={value}")));
        }
        for (seat, lineup) in &self.extras.lineups {
            parts.push(flag("lineup", &format!("{seat}={lineup}")));
        }
        for change in &self.extras.changes {
            // A command's double quotes only keep words together, and TOML takes single ones too.
            parts.push(flag("change", &change.replace('"', "'")));
        }
        parts.join(" ")
    }
}

fn flag(name: &str, value: &str) -> String {
    if value.contains([' ', '#', ';']) {
        format!("--{name} \"{value}\"")
    } else {
        format!("--{name} {value}")
    }
}

/// The way from a folder to a pack.
fn seen_from(host: &dyn Host, folder: &Path, pack: &Path) -> String {
    let (Ok(pack), Ok(folder)) = (host.real_path(pack), host.real_path(folder)) else { return shown(pack) };
    for (steps_up, above) in folder.ancestors().enumerate() {
        if let Ok(down) = pack.strip_prefix(above) {
            let way = format!("{}{}", "../".repeat(steps_up), shown(down));
            return if way.is_empty() { ".".to_owned() } else { way };
        }
    }
    shown(&pack)
}
