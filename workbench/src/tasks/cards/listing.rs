//! `sandtable cards`: a game's cards as tables or as a sheet.

use super::selection::{Selection, blank_view};
use crate::failure::Result;
use crate::library::Library;
use crate::reply::{Findings, Reply};
use crate::sheet;
use crate::show::Paint;
use crate::show::cards::cards_json;

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    selection: Selection,
    /// Prints a sheet with every field, which `import` reads back
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn list(library: &Library, flags: &Flags, paint: Paint) -> Result<Findings> {
    let selection = &flags.selection;
    let view = blank_view(library.host(), library.load(&selection.game, &selection.extras)?)?;
    library.warn(view.rules());
    let ids = selection.cards(&view)?;
    let speaker = view.speaker();
    let text = if flags.csv { sheet::as_csv(speaker, &ids) } else { sheet::as_table(speaker, &ids, paint) };
    Ok(Reply::new(cards_json(speaker, &ids), text).into())
}
