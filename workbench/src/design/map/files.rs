//! A draft of the game's files, with the places in them where the open map is written.

use crate::design::outcome::Outcome;
use crate::design::splicing::{Setting, walk};
use crate::failure::{Failure, Result};
use crate::files::{Homes, Splice, has_extension, read_text};
use crate::library::{FileInBundle, first_mistake, under};
use crate::session::{Demand, Draft, Session};
use sandtable_engine::pack::{Rules, limits};
use sandtable_engine::text::{PackId, Span};
use std::path::Path;
use std::sync::Arc;
use toml_edit::{Document, Item};

/// The map's own section, or a patch of it.
struct Section {
    pack: usize,
    path: String,
    keys: [String; 2],
    item: Item,
}

pub struct Files {
    /// What the files said before this edit.
    pub rules: Arc<Rules>,
    draft: Draft,
    homes: Homes,
    /// The map's own comes first.
    sections: Vec<Section>,
}

pub fn no_map() -> Failure {
    Failure::new("this game has no map yet; add one to its files, such as [maps.board] with `size = [8, 8]`")
}

/// The file that something is written in.
pub fn file_of(rules: &Rules, span: Span) -> Result<FileInBundle<'_>> {
    match rules.pack_of(span) {
        Some(pack) if !rules.sources.is_in_a_sheet(span) => {
            Ok(FileInBundle { pack: usize::from(pack.0), path: rules.sources.path(span) })
        }
        _ => Err(Failure::new("this is not written in any of the game's text files yet")),
    }
}

fn sections_of_map(rules: &Rules) -> Vec<Section> {
    let number = rules.map.written.number;
    let names = &rules.names.maps;
    let mut sections = Vec::new();
    let Ok(home) = file_of(rules, names.span(number)) else { return sections };
    for (pack, contents) in rules.bundle.packs.iter().enumerate() {
        let is_the_map =
            |id: &str| names.lookup(id, Some(PackId(pack as u16))).is_ok_and(|found| found == Some(number));
        for file in contents.files.iter().filter(|file| has_extension(Path::new(&file.path), &["toml"])) {
            let Ok(document) = Document::parse(file.text.as_str()) else { continue };
            let is_home = pack == home.pack && file.path == home.path;
            let headings: &[&str] = if is_home { &["maps", "patch"] } else { &["patch"] };
            for &heading in headings {
                let table = under(document.as_item(), heading).and_then(Item::as_table_like);
                let Some((id, item)) = table.and_then(|table| table.iter().find(|(id, _)| is_the_map(id)))
                else {
                    continue;
                };
                let keys = [heading.to_owned(), id.to_owned()];
                sections.push(Section { pack, path: file.path.clone(), keys, item: item.clone() });
            }
        }
    }
    sections.sort_by_key(|section| section.keys[0] == "patch");
    sections
}

impl Files {
    pub fn open(session: &Session, title: String) -> Result<Files> {
        let draft = session.draft(title)?;
        let (bundle, homes) = draft.bundle()?;
        let in_play = session.game()?.latest_rules();
        let rules = if in_play.bundle == bundle {
            Arc::clone(in_play)
        } else {
            draft.library.compile(bundle).map_err(|report| {
                Failure::new(format!("first mend the game's files: {}", first_mistake(&report)))
            })?
        };
        Ok(Files { sections: sections_of_map(&rules), rules, draft, homes })
    }

    /// Makes the splice that `plan` gives for a file's present text.
    pub fn edit(&self, file: FileInBundle<'_>, plan: impl FnOnce(&str) -> Option<Splice>) -> Result<()> {
        let library = &self.draft.library;
        let path = library.make_editable(&self.homes, file)?.path;
        let Some(splice) = plan(&read_text(library.host(), &path, limits::FILE_BYTES)?) else {
            let why = "nothing is changed, as this is laid out in a way that the panel cannot write; \
                       edit it as text";
            return Err(Failure::file(&path, why));
        };
        splice.write(library.host(), &path)
    }

    fn last_to_set(&self, keys: &[String]) -> Option<&Section> {
        self.sections.iter().rfind(|section| walk(&section.item, keys).len() == keys.len())
    }

    /// Whether the map has this from itself or a patch, and not from a map that it extends.
    pub fn is_own(&self, keys: &[String]) -> bool {
        self.last_to_set(keys).is_some()
    }

    /// What the map itself or a patch had under some keys before this edit.
    pub fn own(&self, keys: &[String]) -> Option<&Item> {
        walk(&self.last_to_set(keys)?.item, keys).last().map(|&(_, item)| item)
    }

    /// Sets a key of the map: in the patch that decides it, or else in the map itself.
    pub fn set_in_map(&self, keys: &[String], setting: &Setting) -> Result<()> {
        self.set_in(self.last_to_set(keys), keys, setting)
    }

    /// Sets a key of one of the map's entries that a patch replaces whole.
    pub fn set_within(&self, entry: &[String], key: &str, setting: &Setting) -> Result<()> {
        let mut keys = entry.to_vec();
        keys.push(key.to_owned());
        self.set_in(self.last_to_set(entry), &keys, setting)
    }

    fn set_in(&self, section: Option<&Section>, keys: &[String], setting: &Setting) -> Result<()> {
        let section = section.or(self.sections.first()).ok_or_else(no_map)?;
        let path = [&section.keys[..], keys].concat();
        let file = FileInBundle { pack: section.pack, path: &section.path };
        self.edit(file, |text| setting.splice(text, &path))
    }

    /// What the files say now.
    pub fn reloaded(&self) -> Result<Arc<Rules>> {
        let (bundle, _) = self.draft.bundle()?;
        let loaded = self.draft.library.compile(bundle);
        loaded.map_err(|report| Failure::new(format!("nothing is changed: {}", first_mistake(&report))))
    }

    /// The page is answered with `note`, which may be empty.
    pub fn finish(mut self, demand: Demand, note: &str) -> Outcome {
        self.draft.demand = demand;
        Outcome::revise(self.draft, note)
    }
}
