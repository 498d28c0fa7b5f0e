//! Reads the `[pack]` headers: what each pack is called, what it needs, and what it overrides.

use super::fields::Fields;
use super::mistakes::Mistakes;
use super::node::Node;
use super::overrides::Overrides;
use crate::text::{PackId, Problem, Result, Text, did_you_mean, normal};

/// The newest pack format that this release reads.
const FORMAT: i64 = 2;

pub struct Header {
    pub pack: PackId,
    pub node: Node,
}

/// Reads the `format` of a game or a pack.
pub fn check_format(node: &Node) -> Result<i64> {
    match node.number()? {
        ..1 => Err(node.wrong("a format number from 1 up")),
        format @ 1..=FORMAT => Ok(format),
        format => {
            let message = format!("this pack is in format {format}, and this Sandtable reads up to {FORMAT}");
            Err(Problem::new(message).hint("upgrade Sandtable"))
        }
    }
}

/// Gives each pack the name in its header, and makes the names distinct.
pub fn name_packs(packs: &mut [String], headers: &[Header]) {
    for header in headers {
        if header.pack != PackId(0)
            && let Some(Ok(name)) = header.node.get("name").map(Node::prose)
        {
            packs[header.pack.0 as usize] = name;
        }
    }
    for index in 1..packs.len() {
        // Two files of one name, from different folders, are still two packs.
        if packs[..index].iter().any(|earlier| normal(earlier) == normal(&packs[index])) {
            packs[index] += &format!("_{index}");
        }
    }
}

/// Checks a header against the names of the packs that are loaded, and notes what it overrides.
pub fn read_header(header: &Header, packs: &[String], overrides: &mut Overrides, mistakes: &Mistakes) {
    let mut fields = Fields::of(&header.node, "a pack header", mistakes);
    for key in ["name", "version", "author", "text"] {
        fields.prose(key);
    }
    fields.read("format", check_format);
    fields.read("game", |node| check_game(&node.word()?, packs));
    fields.each("needs", |node| check_needed(&node.word()?, packs));
    for (loser, span) in fields.each("overrides", |node| Ok((find_pack(&node.word()?, packs), node.span))) {
        match loser {
            Some(loser) if loser == header.pack || overrides.contains(loser, header.pack) => {
                mistakes.add(Problem::new("packs cannot override each other both ways").at(span));
            }
            Some(loser) => overrides.add(header.pack, loser),
            None => mistakes.add(
                Problem::new("no pack of this name is loaded, so nothing is overridden")
                    .at(span)
                    .hint(format!("those loaded are {}", packs.join(", ")))
                    .warning(),
            ),
        }
    }
    fields.finish();
}

fn find_pack(name: &Text, packs: &[String]) -> Option<PackId> {
    let index = packs.iter().position(|pack| normal(pack) == normal(&name.text))?;
    Some(PackId(index as u16))
}

fn check_game(game: &Text, packs: &[String]) -> Result<()> {
    if find_pack(game, packs) == Some(PackId(0)) {
        return Ok(());
    }
    Err(Problem::new(format!("this pack is for `{}`, not `{}`", game.text, packs[0])))
}

fn check_needed(name: &Text, packs: &[String]) -> Result<()> {
    if find_pack(name, packs).is_some() {
        return Ok(());
    }
    let guess = did_you_mean(&name.text, packs);
    Err(Problem::new(format!("this pack needs `{}`, which is not loaded", name.text))
        .hint(format!("add it with another --with; of those loaded, {guess}"))
        .hint_in_browser(format!("drop that pack here first; of those loaded, {guess}")))
}
