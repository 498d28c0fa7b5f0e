//! Reads `[rules]`: the rulebook's ids, and the text of each.

use crate::pack::loader::Loader;
use crate::pack::model::About;
use crate::pack::source::Definition;
use crate::pack::words::printable;

impl Loader<'_> {
    pub fn read_rulebook(&mut self, entries: &[Definition]) {
        for entry in entries {
            let text = self.mistakes.ok(entry.node.text());
            self.rules.rulebook.push(About {
                name: entry.id.text.clone(),
                text: text.map(|text| printable(&text.text)).unwrap_or_default(),
                rules: vec![],
                span: entry.id.span,
            });
        }
    }
}
