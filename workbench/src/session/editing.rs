//! `change` and `edit`, which lead from a card to the file that it is written in.

use super::event::FileLine;
use super::state::Session;
use crate::commands::{Origin, Role};
use crate::failure::{Failure, Result};
use crate::files::shown;
use crate::library::{Change, EditableFile, FileInBundle, Rewriting, first_mistake, with_changes};
use crate::reply::Reply;
use crate::show::count;
use sandtable_engine::pack::{Bundle, Rules};
use sandtable_engine::state::CardId;
use sandtable_engine::text::{Location, Names, SourceFile, Span, join, nearest, normal};
use serde_json::json;
use std::sync::Arc;

/// The sorts of thing that `edit` finds by name, in the order in which it looks.
fn editable_names(rules: &Rules) -> [&Names; 12] {
    let names = &rules.names;
    [
        &names.cards,
        &names.traits,
        &names.actions,
        &names.formations,
        &names.lineups,
        &names.factions,
        &names.maps,
        &names.stats,
        &names.options,
        &names.phases,
        &names.windows,
        &names.events,
    ]
}

/// Where `CARD.STAT` is given, or failing that the card.
fn figure_span(rules: &Rules, name: &str) -> Option<Span> {
    let (card, stat) = name.rsplit_once('.')?;
    let card = rules.lookup(None).any_card(card).ok()?;
    match &rules[card].stats[rules.names.stats.get(stat)?] {
        Some((_, span)) => Some(*span),
        None => Some(rules.names.cards.span(card.index())),
    }
}

/// Where the thing of some name is written, if there is one.
fn named_span(rules: &Rules, name: &str) -> Result<Option<Span>> {
    // Of two packs' cards, either might be meant.
    rules.names.cards.lookup(name, None)?;
    let mut spans = Vec::new();
    for names in editable_names(rules) {
        spans.extend(names.get(name).map(|index| names.span(index)));
    }
    let actions = rules.actions.iter().filter(|action| action.about.name == normal(name));
    spans.extend(actions.map(|action| action.about.span));
    spans.extend(figure_span(rules, name));
    Ok(spans.into_iter().find(|span| span.is_in_a_file()))
}

/// The path and the line of a place as messages cite it: `PATH:LINE:COLUMN`, or less.
fn split_place(mut place: &str) -> (&str, usize) {
    let mut line = 1;
    while let Some((before, last)) = place.rsplit_once(':')
        && let Ok(number) = last.parse::<usize>()
    {
        place = before;
        line = number.max(1);
    }
    (place, line)
}

/// The file that has a path, or else the only one whose path ends with it.
fn find_file<'b>(bundle: &'b Bundle, path: &str) -> Result<Option<FileInBundle<'b>>> {
    let ending = format!("/{}", path.replace('\\', "/").to_lowercase());
    let mut found = Vec::new();
    for (pack, contents) in bundle.packs.iter().enumerate() {
        for file in contents.files.iter().filter(|file| file.sheet().is_none()) {
            if file.path == path {
                return Ok(Some(FileInBundle { pack, path: &file.path }));
            }
            if format!("/{}", file.path.to_lowercase()).ends_with(&ending) {
                found.push(FileInBundle { pack, path: &file.path });
            }
        }
    }
    if found.len() > 1 {
        let paths: Vec<String> = found.iter().map(|file| format!("`{}`", file.path)).collect();
        return Err(Failure::new(format!("`{path}` fits more than one file; write {}", join(&paths, "or"))));
    }
    Ok(found.pop())
}

fn nothing_to_edit(rules: &Rules, name: &str) -> Failure {
    let mut known: Vec<&str> = editable_names(rules).into_iter().flat_map(|names| names.iter()).collect();
    let files = rules.bundle.packs.iter().flat_map(|pack| &pack.files);
    known.extend(files.filter(|file| file.sheet().is_none()).filter_map(|file| file.path.rsplit('/').next()));
    let hint = match nearest(name, known) {
        Some(near) if near != name => format!("did you mean `{near}`?"),
        _ => "`cards` and `actions` list them".to_owned(),
    };
    Failure::new(format!("no card, trait, action or file of this game is called `{name}`; {hint}"))
}

/// A bundle's file, if it was made from a sheet.
fn made_from_a_sheet<'b>(bundle: &'b Bundle, file: FileInBundle<'_>) -> Option<&'b SourceFile> {
    bundle.packs[file.pack].files.iter().find(|source| source.path == file.path && source.sheet().is_some())
}

/// Only the designer's spreadsheet program can rewrite a sheet and keep all else in it.
fn kept_in_a_sheet(name: &str, cell: &Location) -> Failure {
    Failure::new(format!(
        "`{name}` comes from row {} of the sheet {}; change it in your spreadsheet program, and save it",
        cell.line, cell.file
    ))
}

/// Tells of the built-in files that were put on disk, if any were.
fn copying_news(file: &EditableFile) -> Option<String> {
    let path = shown(&file.path);
    match file.copied.len() {
        0 => None,
        1 => Some(format!("Copied the built-in {path} to disk.")),
        all => Some(format!(
            "Copied the built-in {path} to disk, with the {} that it needs beside it.",
            count(all - 1, "file")
        )),
    }
}

impl Session {
    /// The card whose figure a change is to be written to.
    fn card_to_change(&self, rules: &Rules, change: &Change) -> Result<CardId> {
        let Change { card, stat, value, .. } = change;
        if change.side.is_some() {
            return Err(Failure::new(format!(
                "`change` writes a figure for every side; for one, open the game with `--change {change}`"
            )));
        }
        match rules.lookup(None).card(card) {
            Ok(card) => Ok(card),
            Err(_) if change.is_of_an_option() => Err(Failure::new(format!(
                "`change` is for cards; `option {stat} {value}` switches an option"
            ))),
            Err(_) if self.view(Role::Host)?.speaker().token(card).is_ok() => Err(Failure::new(format!(
                "`{card}` is a token, and `change` takes a card's name, which `card {card}` gives"
            ))),
            Err(problem) => Err(problem.into()),
        }
    }

    /// Fails if the game could not go on under some rules, and leaves it under its own either way.
    pub(super) fn require_fit(&mut self, rules: Arc<Rules>) -> Result<()> {
        let game = &mut self.opened_mut()?.game;
        let in_force = Arc::clone(game.latest_rules());
        game.change_rules(rules)?;
        game.change_rules(in_force)?;
        Ok(())
    }

    /// The command `change`. No file is touched until the new figure is known to load, and to fit the game.
    pub(super) fn write_change(&mut self, change: &Change) -> Result<Reply> {
        self.require_writing()?;
        let open = self.opened()?;
        let mut extras = open.present_extras().clone();
        let (bundle, homes) = self.library.bundle_with_homes(&open.opening.game, &extras)?;
        let rules = self.library.compile(bundle)?;
        let card = self.card_to_change(&rules, change)?;
        // A `--change` of the same figure would hide the new one.
        extras.drop_changes(|other| {
            let is_same_card = rules.lookup(None).card(&other.card).is_ok_and(|other| other == card);
            is_same_card && other.stat == change.stat && other.side.is_none()
        });

        let rewriting = Rewriting::new(&rules, card, change)?;
        if let Some(source) = made_from_a_sheet(&rules.bundle, rewriting.file) {
            let line_start = source.text[..rewriting.splice.range.start].rfind('\n').map_or(0, |end| end + 1);
            return Err(kept_in_a_sheet(&change.subject(), &source.locate(line_start..line_start)));
        }
        let changed = self.library.compile(rewriting.made_in(&rules.bundle)).map_err(|report| {
            Failure::new(format!("{} is left as it is: {}", change.subject(), first_mistake(&report)))
        })?;
        let changed = with_changes(self.library.host(), changed, &extras)?;
        self.require_fit(changed)?;
        let file = self.library.make_editable(&homes, rewriting.file)?;
        rewriting.splice.write(self.library.host(), &file.path)?;

        let reloaded = self.go_on_with(extras)?.unwrap_or_else(|| Reply::new(json!([]), ""));
        let path = shown(&file.path);
        let line = rewriting.line;
        let value = json!({ "file": path, "line": line, "copied": file.copied, "changes": reloaded.value });
        let written = format!("{} = {} is on line {line} of {path}.", change.subject(), change.value);
        Ok(Reply::new(value, "").followed_by(copying_news(&file)).followed_by([written, reloaded.text]))
    }

    /// The command `edit`.
    pub(super) fn edit_file(&mut self, name: &str, origin: Origin) -> Result<Reply> {
        self.require_writing()?;
        let open = self.opened()?;
        let (bundle, homes) = self.library.bundle_with_homes(&open.opening.game, open.present_extras())?;
        // Files that do not load are in the most need of editing.
        let rules =
            self.library.compile(bundle.clone()).unwrap_or_else(|_| Arc::clone(open.game.latest_rules()));
        self.library.unless_interrupted()?;
        let location = named_span(&rules, name)?.and_then(|span| rules.sources.locate(span));
        let (path, line) = match &location {
            Some(cell) if cell.is_cell => return Err(kept_in_a_sheet(name, cell)),
            Some(location) => (location.file.as_str(), location.line),
            None => split_place(name),
        };
        let mut sheets = bundle.packs.iter().flat_map(|pack| &pack.files).filter_map(SourceFile::sheet);
        if let Some(sheet) = sheets.find(|sheet| format!("/{sheet}").ends_with(&format!("/{path}"))) {
            return Err(Failure::new(format!(
                "{sheet} is a sheet; change it in your spreadsheet program, and save it"
            )));
        }
        let found = find_file(&bundle, path)?.ok_or_else(|| nothing_to_edit(&rules, name))?;
        let file = self.library.make_editable(&homes, found)?;
        if !file.copied.is_empty() {
            self.watch_files_afresh();
        }

        let path = shown(&file.path);
        let taking_effect = if self.settings.watches_files {
            "What you save there takes effect at once."
        } else {
            "`reload` takes up what you save there."
        };
        let reply = Reply::new(json!({ "file": path, "line": line, "copied": file.copied }), "")
            .followed_by(copying_news(&file))
            .followed_by([format!("See {path}:{line}. {taking_effect}")]);
        if origin == Origin::Terminal {
            self.to_edit = Some(FileLine { path: file.path, line });
        }
        Ok(reply)
    }
}
