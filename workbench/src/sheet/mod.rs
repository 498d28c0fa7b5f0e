//! Cards as the rows of a spreadsheet, out and in. It makes text, and writes no file.
//!
//! Each file uses only those before it:
//!
//! 1. Text in cells: `words`, `values`, `quoting`, `remarks`, `columns`, and `export`, which writes a sheet.
//! 2. A file as rows: `grid`, `sparse`, `ods_layout`, `number_formats`, `workbook`, `file`.
//! 3. Rows as cards: `headings`, `sorting`, `other_tables`, `quantities`, `known_cards`, `identity`, `cells`,
//!    `new_stat`, `needs`, `row`, `unknown_columns`, `reading`.
//! 4. Cards as a card file: `deck_list`, `origins`, `card_file`, and then `import` for a sheet that adds to a
//!    game and `source` for one that is a game's own.
//! 5. A new game from a sheet: `survey`, `plan`, `game_file`.
//! 6. One cell at a time: `cell_place` finds it in a file, and `grid_cells` reads it for a page.

mod card_file;
mod cell_place;
mod cells;
mod columns;
mod deck_list;
mod export;
mod file;
mod game_file;
mod grid;
mod grid_cells;
mod headings;
mod identity;
mod import;
mod known_cards;
mod needs;
mod new_stat;
mod number_formats;
mod ods_layout;
mod origins;
mod other_tables;
mod plan;
mod quantities;
mod quoting;
mod reading;
mod remarks;
mod row;
mod sorting;
mod source;
mod sparse;
mod survey;
mod unknown_columns;
mod values;
mod words;
mod workbook;

pub use cell_place::DelimitedText;
pub use deck_list::lineup_name;
pub use export::{as_csv, as_table};
pub use file::{EXTENSIONS, SheetFile, encoding_name};
pub use game_file::{Decision, GameFile, GameOrder};
pub use grid_cells::{GridColumn, id_for_a_card, id_for_a_faction, toml_value};
pub use import::{Import, Target, as_pack};
pub use origins::remarks_on;
pub use quoting::csv_row;
pub use reading::{Purpose, Request};
pub use remarks::diagnostics_in;
pub use source::{SheetCards, SheetReader, entry_failure};
