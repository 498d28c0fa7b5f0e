//! Cards, tokens and the board on paper and as pictures.
//!
//! Everything is first drawn as SVG, in millimetres. The same drawing then becomes a page, pixels or a file.

mod board;
mod card;
mod diagram;
mod face;
mod fonts;
mod gallery;
mod guard;
mod images;
mod jpeg;
mod pdf;
mod press;
mod reference;
mod shapes;
mod svg_file;
mod template;
mod text;
mod tokens;

pub use face::Face;
pub use guard::guarded;
pub use images::{Format, write_images};
pub use pdf::{Paper, as_pdf};
pub use press::Press;

/// A poker card, in millimetres.
const CARD: (f32, f32) = (63.0, 88.0);

/// What is to be printed.
pub struct Order<'a> {
    /// Each card, with how many copies.
    pub cards: Vec<(&'a Face, usize)>,
    pub backs: bool,
    /// The cards that get tokens.
    pub tokens: Vec<&'a Face>,
    pub board: bool,
    /// The pages that say how to play, which only a PDF has.
    pub rules: bool,
    /// The width of the board's cells, in millimetres.
    pub cell: f32,
}
