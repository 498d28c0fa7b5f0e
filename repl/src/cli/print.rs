//! `sandtable print`.

use super::cards::Selection;
use super::{Findings, note, progress, warn};
use crate::failure::{Failure, Result};
use crate::files::{has_extension, shown, write_atomically};
use crate::library::Library;
use crate::print::{Face, Format, Order, Paper, Press, as_pdf, write_images};
use crate::view::{count, plain};
use crate::watch;
use crate::workbench::Reply;
use clap::value_parser;
use sandtable_engine::board::Shape;
use sandtable_engine::game::{Game, Start, load};
use sandtable_engine::pack::{Bundle, Rules, Trait};
use sandtable_engine::state::CardId;
use sandtable_engine::text::did_you_mean;
use serde_json::json;
use std::path::PathBuf;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
enum Part {
    Cards,
    Board,
    Tokens,
    Rules,
}

#[derive(clap::Args)]
pub struct Flags {
    #[command(flatten)]
    selection: Selection,
    /// A .pdf file; a folder, with --format; or a .png or .svg file for one card
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// What to write [default: by the output's ending]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Only the cards that the packs add or change
    #[arg(long, requires = "packs")]
    changed: bool,
    /// Only the cards of a line-up or a pile, each as many times as it holds it
    #[arg(long, value_name = "NAME")]
    deck: Vec<String>,
    /// How many of each card
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=100))]
    copies: u16,
    /// What to include [default: all in a PDF of the whole game, or else cards]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    parts: Vec<Part>,
    /// Adds the backs; in a PDF, laid out for two-sided printing
    #[arg(long)]
    backs: bool,
    #[arg(long, default_value = "a4", ignore_case = true)]
    paper: Paper,
    /// The width of the board's cells [default: 25, or 30 for hexes]
    #[arg(long, value_name = "MM", value_parser = value_parser!(u8).range(12..=80))]
    cell: Option<u8>,
    /// The fineness of a PNG
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = value_parser!(u16).range(30..=1000))]
    dpi: u16,
}

impl Flags {
    fn format(&self) -> Result<Format> {
        let endings = [("pdf", Format::Pdf), ("png", Format::Png), ("svg", Format::Svg)];
        let ending =
            endings.into_iter().find(|(ending, _)| has_extension(&self.output, &[ending])).map(|it| it.1);
        match (self.format, ending) {
            _ if has_extension(&self.output, &["jpg", "jpeg", "gif", "webp"]) => {
                Err(Failure::file(&self.output, "pictures are written as .png or .svg"))
            }
            (None, Some(format)) => Ok(format),
            (Some(format), ending) if ending.map_or(format != Format::Pdf, |ending| ending == format) => {
                Ok(format)
            }
            _ => Err(Failure::file(
                &self.output,
                "name a .pdf file, or a folder with --format png, svg or tts",
            )),
        }
    }
}

fn blank_game(bundle: Bundle) -> Result<Game> {
    Ok(Game::new(load(bundle)?, Start { seed: 0, blank: true }, watch::limits())?.0)
}

/// The game with no packs, under those of the options that it knows.
fn without_packs(bundle: &Bundle) -> Result<Game> {
    let mut plain = Bundle { packs: bundle.packs[..1].to_vec(), ..Bundle::default() };
    for option in &bundle.options {
        plain.options.push(option.clone());
        if load(plain.clone()).is_err() {
            plain.options.pop();
        }
    }
    blank_game(plain)
}

/// Whether a pack adds a card, changes what it says, or gives it a trait.
fn is_changed(face: &Face, rules: &Rules, plain: &mut Game) -> Result<bool> {
    let is_a_packs =
        |it: &Trait| it.outruns_text || rules.pack_of(it.about.span).is_some_and(|pack| pack.0 > 0);
    let card = &rules[face.card];
    let old = plain.rules().names.cards.get(rules.names.cards.qualified(face.card.index()));
    match old.filter(|_| !card.traits.iter().any(|it| is_a_packs(&rules[it.id]))) {
        Some(old) => Ok(plain.rules().cards[old].traits.len() != card.traits.len()
            || !face.is_like(&Face::new(plain, CardId::new(old))?)),
        None => Ok(true),
    }
}

/// How many of each card some line-ups and piles hold together.
fn copies_in(rules: &Rules, decks: &[String]) -> Result<Vec<usize>> {
    let mut copies = vec![usize::from(decks.is_empty()); rules.cards.len()];
    for name in decks {
        let stocked =
            || rules.names.piles.iter().zip(&rules.piles).filter(|(_, pile)| !pile.cards.is_empty());
        let pile =
            rules.names.piles.get(name).map(|at| &rules.piles[at].cards).filter(|cards| !cards.is_empty());
        let cards =
            rules.names.lineups.get(name).map(|at| &rules.lineups[at].cards).or(pile).ok_or_else(|| {
                let hint = did_you_mean(name, rules.names.lineups.iter().chain(stocked().map(|it| it.0)));
                Failure::new(format!("there is no line-up or stocked pile `{name}`; {hint}"))
            })?;
        cards.iter().for_each(|card| copies[card.index()] += 1);
    }
    Ok(copies)
}

fn faces(game: &mut Game, flags: &Flags, copies: &[usize]) -> Result<Vec<Face>> {
    let rules = game.rules().clone();
    let mut plain = flags.changed.then(|| without_packs(&rules.bundle)).transpose()?;
    let mut faces = Vec::new();
    for card in flags.selection.cards(game)?.into_iter().filter(|card| copies[card.index()] > 0) {
        let face = Face::new(game, card)?;
        if plain.as_mut().map_or(Ok(true), |plain| is_changed(&face, &rules, plain))? {
            faces.push(face);
        }
    }
    faces.sort_by_key(|face| (rules[face.card].faction.unwrap_or(usize::MAX), rules[face.card].kind));
    Ok(faces)
}

pub fn run(library: &Library, flags: &Flags) -> Result<Findings> {
    let (format, output) = (flags.format()?, &flags.output);
    let (bundle, homes) = library.bundle_with_homes(&flags.selection.game, &flags.selection.extras)?;
    let mut game = blank_game(bundle)?;
    let rules = game.rules().clone();
    warn(&rules);
    let (mut press, copies) = (Press::new(&rules, &homes)?, copies_in(&rules, &flags.deck)?);
    let faces = faces(&mut game, flags, &copies)?;
    let is_whole =
        format == Format::Pdf && flags.selection.is_all() && !flags.changed && flags.deck.is_empty();
    let has = |part: Part| {
        if flags.parts.is_empty() { is_whole || part == Part::Cards } else { flags.parts.contains(&part) }
    };
    let is_one_each = matches!(format, Format::Png | Format::Svg);
    let copies =
        |face: &Face| if is_one_each { 1 } else { copies[face.card.index()] * usize::from(flags.copies) };
    let order = Order {
        cards: faces.iter().filter(|_| has(Part::Cards)).map(|face| (face, copies(face))).collect(),
        backs: flags.backs,
        tokens: faces.iter().filter(|face| has(Part::Tokens) && rules[face.card].layer.is_some()).collect(),
        board: has(Part::Board),
        rules: has(Part::Rules),
        cell: flags.cell.unwrap_or(if rules.board.shape() == Shape::Hex { 30 } else { 25 }).into(),
    };
    match order.cards.len() + usize::from(order.board) + usize::from(order.backs) + 2 * order.tokens.len() {
        _ if order.rules && format != Format::Pdf => {
            return Err(Failure::new("the rules are printed only in a PDF"));
        }
        _ if order.cards.is_empty() && order.tokens.is_empty() && !order.board && !order.rules => {
            let why = if !faces.is_empty() {
                "none of these cards goes on the board"
            } else if flags.changed {
                "the packs change none of these cards"
            } else {
                "no card fits"
            };
            return Err(Failure::new(format!("{why}, so there is nothing to print")));
        }
        2.. if has_extension(output, &["png", "svg"]) => {
            return Err(Failure::file(
                output,
                "this would be several pictures; name one card, or a folder with --format png or svg",
            ));
        }
        _ => {}
    }
    let bar = progress(0, "drawn");
    let files = if format == Format::Pdf {
        let (bytes, pages) = as_pdf(&mut press, &order, flags.paper, &bar)?;
        write_atomically(output, bytes)?;
        vec![json!({ "file": shown(output), "pages": pages })]
    } else {
        write_images(&mut press, &order, output, format, flags.dpi.into(), &bar)?
    };
    bar.finish_and_clear();
    let warnings = press.warnings();
    warnings.iter().for_each(|warning| note(&format!("{warning}\n")));
    let sheets = files.iter().filter(|file| file.get("back").is_some()).map(|sheet| {
        let [file, width, height, number, back] =
            ["file", "width", "height", "number", "back"].map(|key| plain(&sheet[key]));
        format!("{file}: width {width}, height {height}, number {number}, back {back}\n")
    });
    let size = files
        .first()
        .and_then(|file| file["pages"].as_u64())
        .map_or(count(files.len(), "file"), |pages| count(pages as usize, "page"));
    let text = format!(
        "{}Wrote {}: {}, {size}.",
        sheets.collect::<String>(),
        shown(output),
        count(order.cards.iter().map(|it| it.1).sum(), "card")
    );
    let cards: Vec<&str> = order.cards.iter().map(|(face, _)| &*face.id).collect();
    Ok(Reply { value: json!({ "files": files, "cards": cards, "warnings": warnings }), text, changed: false }
        .into())
}
