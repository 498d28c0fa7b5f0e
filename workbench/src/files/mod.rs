//! Reads and writes files through the [`Host`](crate::host::Host): text, packs and their pictures.
//!
//! From the bottom up: `paths`, `text`, `write`, `sorts`, `outputs`, `splice`, `listing`, `zipped`, `pack`,
//! `tree`, `embedded`, `home`, `finder`, `monitor`, `overlay`.

mod embedded;
mod finder;
mod home;
mod listing;
mod monitor;
mod outputs;
mod overlay;
mod pack;
mod paths;
mod sorts;
mod splice;
mod text;
mod tree;
mod write;
mod zipped;

pub use embedded::embedded_under;
pub use finder::AssetFinder;
pub use home::{Asset, Home, Homes};
pub use listing::list;
pub use monitor::{Monitor, TaskProgress};
pub use outputs::Outputs;
pub use overlay::{FileChange, FileUpdate, Overlay};
pub use pack::{read_files, read_pack, read_zip};
pub use paths::{existing, folder_of, has_extension, shown};
pub use sorts::{PDF_CREATOR, PICTURE_MARK, REPORT_START, SAVE_HEADINGS, Sort, game_sheet_headings};
pub use splice::Splice;
pub use text::{decode, decode_as, encoding_of, read_bytes, read_text};
pub use tree::{FileTree, read_tree, subtree};
pub use write::{Replacement, create_folders, write_atomically, write_with_folders};
