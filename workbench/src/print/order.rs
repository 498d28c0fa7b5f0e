//! What is to be printed, and on what.

use super::face::Face;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Format {
    Pdf,
    Png,
    Svg,
    /// Deck sheets for Tabletop Simulator
    Tts,
}

impl Format {
    /// What its files end in.
    pub fn extension(self) -> &'static str {
        match self {
            Format::Pdf => "pdf",
            Format::Png | Format::Tts => "png",
            Format::Svg => "svg",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Paper {
    A4,
    Letter,
}

/// So many of one card.
#[derive(Clone, Copy)]
pub struct Copies<'a> {
    pub face: &'a Face,
    pub count: usize,
}

pub struct Order<'a> {
    pub cards: Vec<Copies<'a>>,
    pub backs: bool,
    /// The cards that get tokens.
    pub tokens: Vec<&'a Face>,
    pub board: bool,
    /// The pages that say how to play, which only a PDF has.
    pub rules: bool,
    /// The width of the board's cells, in millimetres.
    pub cell: f32,
}

impl<'a> Order<'a> {
    /// Each card, as many times as it is wanted.
    pub fn every_copy(&self) -> Vec<&'a Face> {
        self.cards.iter().flat_map(|copies| std::iter::repeat_n(copies.face, copies.count)).collect()
    }

    pub fn card_count(&self) -> usize {
        self.cards.iter().map(|copies| copies.count).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.tokens.is_empty() && !self.board && !self.rules
    }
}
