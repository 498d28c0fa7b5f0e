//! `compare --since`: an earlier version of the game, from a save or from a copy of its files.

use super::judging::Weights;
use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown};
use crate::library::{Extras, Library, SaveFile, first_mistake};
use sandtable_engine::pack::{Bundle, Edition, GameOption, Rules, is_weights};
use sandtable_engine::text::join;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Earlier {
    path: PathBuf,
    /// What a save carries. Without it, the path is that of a game.
    saved: Option<Bundle>,
}

impl Earlier {
    pub(super) fn find(library: &Library, path: &Path, present: &Rules) -> Result<Earlier> {
        let host = library.host();
        if host.is_file(path) && !has_extension(path, &["zip"]) {
            return Earlier::of_save(&SaveFile::read(host, path)?, path, present);
        }
        if !host.exists(path) && library.game(&shown(path)).is_err() {
            return Err(Failure::file(path, "there is no such save, game, folder or zip"));
        }
        Ok(Earlier { path: path.to_owned(), saved: None })
    }

    /// `path` names it in messages.
    pub fn of_save(file: &SaveFile, path: &Path, present: &Rules) -> Result<Earlier> {
        let mut bundle = file.save.last_bundle().map_err(|error| Failure::file(path, error))?;
        let name_in =
            |bundle: &Bundle| bundle.packs.first().map(|pack| pack.name.clone()).unwrap_or_default();
        let saved_game = name_in(&bundle);
        let present_game = name_in(&present.bundle);
        if saved_game != present_game {
            return Err(Failure::file(
                path,
                format!("this is a save of {saved_game}, not of {present_game}"),
            ));
        }
        // New games are played, so a correction to the engine must not pass for an edit.
        bundle.edition = Edition::default();
        bundle.only_rhai = present.bundle.only_rhai;
        Ok(Earlier { path: path.to_owned(), saved: Some(bundle) })
    }

    /// A game's files take the `extras`. A save has its own, though `lineups` may take the place of those.
    pub fn rules(
        &self,
        library: &Library,
        extras: &Extras,
        lineups: Option<&[(String, String)]>,
    ) -> Result<Arc<Rules>> {
        let Some(saved) = &self.saved else { return library.load_seating(&shown(&self.path), extras) };
        let mut bundle = saved.clone();
        if let Some(lineups) = lineups {
            bundle.lineups = lineups.to_vec();
        }
        library.compile(bundle).map_err(|report| {
            Failure::file(&self.path, format!("this save's rules do not load: {}", first_mistake(&report)))
        })
    }
}

/// Whether only the present version has current weights. If the earlier did not borrow them, what the bot has
/// learned since would pass for an effect of the edits.
pub(super) fn needs_present_weights(earlier: &Arc<Rules>, present: &Arc<Rules>) -> bool {
    let is_trained = |rules: &Arc<Rules>| Weights::of(rules).is_ok_and(|weights| weights.are_current());
    is_trained(present) && !is_trained(earlier)
}

/// An earlier version, with the present one's weights in place of its own.
pub(super) fn with_weights_of(library: &Library, earlier: &Rules, present: &Rules) -> Result<Arc<Rules>> {
    let mut bundle = earlier.bundle.clone();
    for pack in &mut bundle.packs {
        pack.files.retain(|file| !is_weights(&file.path));
    }
    let files = present.bundle.packs.iter().flat_map(|pack| &pack.files);
    bundle.packs[0].files.extend(files.filter(|file| is_weights(&file.path)).cloned());
    Ok(library.compile(bundle)?)
}

/// What a report calls the earlier version. It tells of anything but the files that was different then.
pub(super) fn earlier_label(earlier: &Rules, present: &Rules) -> String {
    let mut others = Vec::new();
    for (name, option) in earlier.names.options.iter().zip(&earlier.options) {
        if present.names.options.get(name).is_some_and(|index| present.options[index].value != option.value) {
            others.push(format!("{name}={}", GameOption::spell(&option.value)));
        }
    }
    for (seat, seat_now) in earlier.seats().zip(present.seats()) {
        let then = earlier[seat].lineup.map(|lineup| earlier.names.lineups.name(lineup));
        let now = present[seat_now].lineup.map(|lineup| present.names.lineups.name(lineup));
        if then != now {
            others.push(format!("{} as {seat}", then.unwrap_or("no line-up")));
        }
    }
    if others.is_empty() {
        "as it was".to_owned()
    } else {
        format!("as it was, with {}", join(&others, "and"))
    }
}
