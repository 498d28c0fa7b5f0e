//! The flags of `sandtable print`, and what they come to where they are left out.

use crate::failure::{Failure, Result};
use crate::files::has_extension;
use crate::print::{Format, Paper};
use crate::tasks::cards::Selection;
use clap::value_parser;
use sandtable_engine::board::Shape;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum Part {
    Cards,
    Board,
    Tokens,
    Rules,
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    pub(super) selection: Selection,
    /// A .pdf file; a folder, with --format; or a .png or .svg file for one card
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: PathBuf,
    /// Replaces an output even if it is another sort of file, or an input
    #[arg(long)]
    pub(super) force: bool,
    /// What to write [default: by the output's ending]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Only the cards that the packs add or change
    #[arg(long, requires = "packs")]
    pub(super) changed: bool,
    /// Only the cards of a line-up or a pile, each as many times as it holds it
    #[arg(long, value_name = "NAME")]
    pub(super) deck: Vec<String>,
    /// How many of each card
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=100))]
    pub(super) copies: u16,
    /// What to include [default: all in a PDF of the whole game, or else cards]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    parts: Vec<Part>,
    /// Adds the backs; in a PDF, laid out for two-sided printing
    #[arg(long)]
    pub(super) backs: bool,
    #[arg(long, default_value = "a4", ignore_case = true)]
    pub(super) paper: Paper,
    /// The width of the board's cells [default: 25, or 30 for hexes]
    #[arg(long, value_name = "MM", value_parser = value_parser!(u8).range(12..=80))]
    cell: Option<u8>,
    /// The fineness of a PNG
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u16).range(30..=1000))]
    pub(super) dpi: u16,
}

impl Flags {
    pub(super) fn format(&self) -> Result<Format> {
        if has_extension(&self.output, &["jpg", "jpeg", "gif", "webp"]) {
            return Err(Failure::file(&self.output, "pictures are written as .png or .svg"));
        }
        let by_ending = [Format::Pdf, Format::Png, Format::Svg]
            .into_iter()
            .find(|format| has_extension(&self.output, &[format.extension()]));
        match (self.format, by_ending) {
            (None, Some(format)) => Ok(format),
            (Some(asked), Some(format)) if asked == format => Ok(format),
            (Some(asked), None) if asked != Format::Pdf => Ok(asked),
            _ => Err(Failure::file(
                &self.output,
                "name a .pdf file, or a folder with --format png, svg or tts",
            )),
        }
    }

    pub(super) fn parts(&self, format: Format) -> &[Part] {
        let is_whole_game = self.selection.is_all() && !self.changed && self.deck.is_empty();
        if !self.parts.is_empty() {
            &self.parts
        } else if format == Format::Pdf && is_whole_game {
            &[Part::Cards, Part::Board, Part::Tokens, Part::Rules]
        } else {
            &[Part::Cards]
        }
    }

    /// In millimetres.
    pub(super) fn cell_width(&self, shape: Shape) -> f32 {
        let usual = if shape.is_hex() { 30 } else { 25 };
        f32::from(self.cell.unwrap_or(usual))
    }
}
