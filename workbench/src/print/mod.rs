//! Cards, tokens and the board on paper and as pictures. It makes bytes, and writes no file.
//!
//! Everything is first drawn as SVG, in millimetres. The same drawing then becomes a page, pixels or a file.
//!
//! From the bottom up:
//!
//! - shapes: `area`, `colour`, `grid`, `markup`
//! - text: `fonts`, `breaks`, `layout`, `pen`, `table_row`
//! - what is printed: `diagram`, `owners`, `face`, `read_face`, `reference`, `order`
//! - drawings: `card`, `board`, `tokens`, `template`
//! - the designer's files: `svg_file`, `jpeg`, `guard`, `gallery`
//! - output: `press`, `book`, `pdf`, `encode`, `images`

mod area;
mod board;
mod book;
mod breaks;
mod card;
mod colour;
mod diagram;
mod encode;
mod face;
mod fonts;
mod gallery;
mod grid;
mod guard;
mod images;
mod jpeg;
mod layout;
mod markup;
mod order;
mod owners;
mod pdf;
mod pen;
mod press;
mod read_face;
mod reference;
mod svg_file;
mod table_row;
mod template;
mod tokens;

pub use face::Face;
pub use guard::guarded;
pub use images::{DeckSheet, Subject, plan_images};
pub use order::{Copies, Format, Order, Paper};
pub use pdf::{Pdf, make_pdf};
pub use press::Press;
