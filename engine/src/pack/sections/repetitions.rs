//! Reads the game's `repetitions`.

use crate::pack::loader::Loader;
use crate::pack::model::Repetitions;
use crate::pack::source::{Fields, Node};
use crate::state::{CounterId, Scope};
use crate::text::{Problem, Result, did_you_mean};

impl Loader<'_> {
    /// The counters have been read.
    pub fn read_repetitions(&mut self, game: &mut Fields<'_>) {
        let Some(node) = game.node("repetitions") else { return };
        let mut ignored: Vec<CounterId> = Vec::new();
        let mut last = usize::MAX;
        match node.flag() {
            Ok(false) => return,
            Ok(true) => {}
            Err(_) => {
                let mut fields = Fields::of(node, "`repetitions`", self.mistakes);
                ignored = fields.each("ignoring", |node| self.counters_named(node)).concat();
                if let Some(turns) = fields.read("last", |node| node.number_in(1..=1_000_000)) {
                    last = turns as usize;
                }
                fields.finish();
            }
        }
        let counters: [Vec<CounterId>; 4] = Scope::ALL.map(|scope| {
            self.rules.counter_ids(scope).filter(|counter| !ignored.contains(counter)).collect()
        });
        self.rules.repetitions = Some(Repetitions { counters, last });
    }

    /// The counters of one name, in any scope.
    fn counters_named(&self, node: &Node) -> Result<Vec<CounterId>> {
        let name = node.word()?.text;
        let found: Vec<CounterId> =
            Scope::ALL.into_iter().filter_map(|scope| self.rules.counter(scope, &name)).collect();
        if found.is_empty() {
            let known = self.rules.names.counters.iter().flat_map(|names| names.iter());
            return Err(
                Problem::new(format!("there is no counter `{name}`")).hint(did_you_mean(&name, known))
            );
        }
        Ok(found)
    }
}
