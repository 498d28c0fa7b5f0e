//! Reads and writes files: text, packs, and what is built into the program.

mod embedded;
mod home;
mod pack;
mod places;
mod text;

pub use embedded::{EMBEDDED, embedded_under};
pub use home::{Asset, Home, Homes};
pub use pack::{has_extension, list, read_files, read_pack, read_zip, shown};
pub use places::{existing, state_folder};
pub use text::{Replacement, decode, read_bytes, read_text, write_atomically};
