//! Reads `[dice]`.

use crate::dice::{Die, Face};
use crate::pack::limits;
use crate::pack::loader::Loader;
use crate::pack::source::{Data, Definition, Fields, Node};
use crate::text::{Problem, Result, normal};

impl Loader<'_> {
    pub fn read_dice(&mut self, dice: &[Definition]) {
        for definition in dice {
            let die = self.die(definition);
            self.rules.dice.push(die);
        }
    }

    fn die(&self, definition: &Definition) -> Die {
        let mut fields = Fields::of(&definition.node, "a die", self.mistakes);
        let about = self.about(&mut fields, &definition.id);
        let mut faces = fields.each("faces", |node| self.face(node));
        fields.finish();
        if !(2..=limits::FACES).contains(&definition.node.items_under("faces").len()) {
            let problem = Problem::new(format!("a die has from 2 to {} `faces`", limits::FACES))
                .at(about.span)
                .hint("list each, as in `faces = [\"hit\", \"hit+hit\", \"blank\"]`");
            self.mistakes.add(problem);
        }
        for face in &faces {
            if faces.iter().any(|other| other.name == face.name && other != face) {
                let problem = Problem::new(format!("two different faces are called `{}`", face.name));
                self.mistakes.add(problem.at(about.span));
                break;
            }
        }
        faces.truncate(limits::FACES);
        Die { name: normal(&definition.id.text).into_owned(), faces }
    }

    /// `"hit+push"`, or a table of a `name` and such `symbols`.
    fn face(&self, node: &Node) -> Result<Face> {
        if !matches!(node.data, Data::Table(_)) {
            return face_of_symbols(node);
        }
        let mut fields = Fields::of(node, "a face", self.mistakes);
        let name = fields.require("name", Node::prose).unwrap_or_default();
        let symbols = fields.read("symbols", face_of_symbols).map(|face| face.symbols).unwrap_or_default();
        fields.finish();
        Ok(Face { name: normal(&name).into_owned(), symbols })
    }
}

/// `"hit+push"` or `["hit", "push"]`.
fn face_of_symbols(node: &Node) -> Result<Face> {
    let mut words = Vec::new();
    for item in node.items() {
        words.push(item.word()?.text);
    }
    let written = if words.is_empty() { "blank".to_owned() } else { words.join("+") };
    let face = Face::parse(&written);
    let has_space = written.split('+').any(|symbol| symbol.trim().contains(' '));
    if has_space || !face.symbols.iter().all(|symbol| is_one_word(symbol)) {
        return Err(node
            .wrong("symbols")
            .hint("each is one word, with `+` between them, as in \"hit+push\""));
    }
    Ok(face)
}

fn is_one_word(symbol: &str) -> bool {
    !symbol.is_empty() && symbol.chars().all(|character| character.is_alphanumeric() || character == '_')
}
