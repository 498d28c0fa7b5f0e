//! Which cards are printed, how many of each, and what else is.

use super::flags::{Flags, Part};
use crate::failure::{Failure, Result};
use crate::files::has_extension;
use crate::host::Host;
use crate::print::{Copies, Face, Format, Order};
use crate::tasks::cards::blank_view;
use sandtable_engine::game::{View, load};
use sandtable_engine::pack::{Bundle, Rules, Trait};
use sandtable_engine::state::CardId;
use sandtable_engine::text::did_you_mean;

/// The game with no packs, under those of the options that it knows.
fn without_packs(host: &dyn Host, bundle: &Bundle) -> Result<View> {
    let mut base = Bundle { packs: bundle.packs[..1].to_vec(), ..Bundle::default() };
    for option in &bundle.options {
        base.options.push(option.clone());
        if load(base.clone()).is_err() {
            base.options.pop();
        }
    }
    blank_view(host, load(base)?)
}

/// Whether a pack defines a trait or adds to it.
fn is_from_a_pack(rules: &Rules, definition: &Trait) -> bool {
    definition.text_is_stale || rules.pack_of(definition.about.span).is_some_and(|pack| pack.0 > 0)
}

/// Whether a pack adds a card, changes what it says, or gives it a trait.
fn is_changed(face: &Face, rules: &Rules, base: &View) -> Result<bool> {
    let card = &rules[face.card];
    let Some(original) = base.rules().names.cards.get(rules.names.cards.qualified(face.card.index())) else {
        return Ok(true);
    };
    let has_other_traits = card.traits.iter().any(|attachment| is_from_a_pack(rules, &rules[attachment.id]))
        || base.rules().cards[original].traits.len() != card.traits.len();
    Ok(has_other_traits || !face.is_like(&Face::new(base, CardId::new(original))?))
}

/// The cards of a line-up, or of a pile that starts with some.
fn deck<'r>(rules: &'r Rules, name: &str) -> Result<&'r [CardId]> {
    if let Some(index) = rules.names.lineups.get(name) {
        return Ok(&rules.lineups[index].cards);
    }
    if let Some(index) = rules.names.piles.get(name)
        && !rules.piles[index].cards.is_empty()
    {
        return Ok(&rules.piles[index].cards);
    }
    let mut known: Vec<&str> = rules.names.lineups.iter().collect();
    for (pile_name, pile) in rules.names.piles.iter().zip(&rules.piles) {
        if !pile.cards.is_empty() {
            known.push(pile_name);
        }
    }
    Err(Failure::new(format!("there is no line-up or stocked pile `{name}`; {}", did_you_mean(name, known))))
}

/// How many of each card some line-ups and piles hold together. With none named, one of each.
fn counts_in_decks(rules: &Rules, names: &[String]) -> Result<Vec<usize>> {
    if names.is_empty() {
        return Ok(vec![1; rules.cards.len()]);
    }
    let mut counts = vec![0; rules.cards.len()];
    for name in names {
        for card in deck(rules, name)? {
            counts[card.index()] += 1;
        }
    }
    Ok(counts)
}

pub(super) struct ChosenCard {
    face: Face,
    /// How many of it the decks hold.
    count: usize,
}

/// The cards that the flags ask for, by faction and then by kind.
pub(super) fn choose_cards(host: &dyn Host, view: &View, flags: &Flags) -> Result<Vec<ChosenCard>> {
    let rules: &Rules = view.rules();
    let counts = counts_in_decks(rules, &flags.deck)?;
    let base = if flags.changed { Some(without_packs(host, &rules.bundle)?) } else { None };
    let mut chosen = Vec::new();
    for card in flags.selection.cards(view)? {
        let count = counts[card.index()];
        if count == 0 {
            continue;
        }
        let face = Face::new(view, card)?;
        let is_wanted = match &base {
            Some(base) => is_changed(&face, rules, base)?,
            None => true,
        };
        if is_wanted {
            chosen.push(ChosenCard { face, count });
        }
    }
    chosen.sort_by_key(|chosen| {
        let card = &rules[chosen.face.card];
        (card.faction.is_none(), card.faction, card.kind)
    });
    Ok(chosen)
}

/// Whether an order might make more than one picture. A card's tokens may be one for each seat.
fn may_be_several_pictures(order: &Order<'_>) -> bool {
    !order.tokens.is_empty() || order.cards.len() + usize::from(order.board) + usize::from(order.backs) > 1
}

/// All that is to be printed, unless that is nothing or cannot go in the output.
pub(super) fn make_order<'a>(
    rules: &Rules,
    flags: &Flags,
    format: Format,
    chosen: &'a [ChosenCard],
) -> Result<Order<'a>> {
    let parts = flags.parts(format);
    let mut order = Order {
        cards: vec![],
        backs: flags.backs,
        tokens: vec![],
        board: parts.contains(&Part::Board),
        rules: parts.contains(&Part::Rules),
        cell: flags.cell_width(rules.board.shape()),
    };
    let is_one_of_each = matches!(format, Format::Png | Format::Svg);
    for ChosenCard { face, count } in chosen {
        if parts.contains(&Part::Cards) {
            let count = if is_one_of_each { 1 } else { count * usize::from(flags.copies) };
            order.cards.push(Copies { face, count });
        }
        if parts.contains(&Part::Tokens) && rules[face.card].layer.is_some() {
            order.tokens.push(face);
        }
    }

    if order.rules && format != Format::Pdf {
        return Err(Failure::new("the rules are printed only in a PDF"));
    }
    if order.is_empty() {
        let reason = if !chosen.is_empty() {
            "none of these cards goes on the board"
        } else if flags.changed {
            "the packs change none of these cards"
        } else {
            "no card fits"
        };
        return Err(Failure::new(format!("{reason}, so there is nothing to print")));
    }
    if has_extension(&flags.output, &["png", "svg"]) && may_be_several_pictures(&order) {
        let message = "this would be several pictures; name one card, or a folder with --format png or svg";
        return Err(Failure::file(&flags.output, message));
    }
    Ok(order)
}
