//! How the `smart` bot judges a position: by features drawn from the rules, each with a weight.
//!
//! Each file uses only those before it: `roles`, `atlas`, `shapes`, `features`, `profile`, `outlook`,
//! `sketch`, `measure`, `formed`, `approaches`, `weights`, `digest`, `weights_file`, `knowledge`.

mod approaches;
mod atlas;
mod digest;
mod features;
mod formed;
mod knowledge;
mod measure;
mod outlook;
mod profile;
mod roles;
mod shapes;
mod sketch;
mod weights;
mod weights_file;

pub(super) use features::{Features, General, Nearness, ZonePart};
pub(super) use knowledge::{Basis, Knowledge};
pub use knowledge::{Judgement, judgement};
pub(super) use measure::{Count, Measurer};
pub(super) use outlook::Outlook;
pub(super) use profile::stat_or_nothing;
pub(super) use roles::{
    Roles, is_lasting_quantity, largest_number, picks_a_formation, stat_ids, usual_figure,
};
pub(super) use shapes::Shape;
pub(super) use sketch::{Piece, Sketch, ends_with_the_turn};
pub(super) use weights::{Sum, Viewpoint, Weight, Weights};
pub(super) use weights_file::{JudgeBy, write};
