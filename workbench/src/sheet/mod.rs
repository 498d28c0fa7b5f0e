//! Cards as the rows of a spreadsheet, out and in. It makes text, and writes no file.
//!
//! From the bottom up: `quoting`, `remarks`, `columns`, `export`, `cells`, `grid`, `rows`, `card_file`,
//! `import`, `pack`.

mod card_file;
mod cells;
mod columns;
mod export;
mod grid;
mod import;
mod pack;
mod quoting;
mod remarks;
mod rows;

pub use export::{as_csv, as_table};
pub use grid::EXTENSIONS;
pub use import::{Import, Target};
pub use pack::{as_pack, warnings};
pub use quoting::csv_row;
