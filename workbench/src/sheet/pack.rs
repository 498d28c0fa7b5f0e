//! A sheet that is loaded as a pack. Its warnings travel as comments at the top of the pack's one file.

use super::grid::EXTENSIONS;
use super::import::{Import, Target};
use crate::failure::Result;
use crate::files::{has_extension, shown};
use crate::host::{Host, Unwatched};
use sandtable_engine::pack::{Bundle, Pack, Rules, printable};
use std::path::Path;

/// The pack that importing a sheet would write, with its warnings at the top.
pub fn as_pack(host: &dyn Host, bundle: &Bundle, sheet: &Path) -> Result<Pack> {
    // The line-ups that the seats are given may be in packs still to come.
    let earlier = Bundle { packs: bundle.packs.clone(), ..Bundle::default() };
    let target = Target::after(earlier, sheet, format!("{}.toml", shown(sheet)));
    let mut pack = target.bundle.packs[target.pack].clone();
    let import = Import::new(host, target, sheet, &[], &Unwatched)?;
    let comments: String =
        import.warnings.iter().map(|warning| format!("# {}\n", printable(warning))).collect();
    pack.files[0].text = comments + import.text.as_str();
    Ok(pack)
}

/// Whether a path is one that [`as_pack`] gives, such as `units.csv.toml`.
fn is_from_sheet(path: &str) -> bool {
    has_extension(&Path::new(path).with_extension(""), &EXTENSIONS)
}

/// What was doubtful in the sheets that some rules use as packs.
pub fn warnings(rules: &Rules) -> impl Iterator<Item = &str> {
    let files = rules.bundle.packs.iter().flat_map(|pack| &pack.files);
    let sheets = files.filter(|file| is_from_sheet(&file.path));
    sheets.flat_map(|file| file.text.lines().map_while(|line| line.strip_prefix("# ")))
}
