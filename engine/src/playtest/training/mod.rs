//! Fits the weights of the `smart` bot by self-play. The same rules always give the same weights.
//!
//! Each file uses only those before it: `matrix`, `fit`, `self_play`, `style`, `rivals`, `experiments`,
//! `survey`, `course`.

mod course;
mod experiments;
mod fit;
mod matrix;
mod rivals;
mod self_play;
mod style;
mod survey;

pub use course::{Trained, train};
