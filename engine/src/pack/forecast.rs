//! Adds up work that is sure to come, so that a load with too much is stopped before that work is done.
//!
//! A forecast is never more than will be spent, so it stops no load that would have ended well.

use super::source::{Data, Definition, Gathered, Node};
use crate::board::MAX_SIDE;
use crate::text::Text;
use crate::work::{LoadMeter, cost};

/// The words and signs of `fn inline() { }`, which is put round a piece of script.
const WRAPPING_TOKENS: u64 = 6;

/// None of what it has foreseen may be paid for while it is in use. Its methods give `None` if the load must
/// stop.
pub struct Forecast<'a> {
    meter: &'a LoadMeter,
    units: u64,
}

fn text_under<'a>(definition: &'a Definition, key: &str) -> Option<&'a Text> {
    match &definition.node.get(key)?.data {
        Data::Text(text) => Some(text),
        _ => None,
    }
}

impl<'a> Forecast<'a> {
    pub fn new(meter: &'a LoadMeter) -> Self {
        Self { meter, units: 0 }
    }

    fn add(&mut self, id: &Text, units: u64) -> Option<()> {
        self.units += units;
        self.meter.turn_to(&id.text, id.span);
        if self.meter.foresee(self.units) { Some(()) } else { None }
    }

    /// What no patch can change.
    pub fn sections(&mut self, gathered: &Gathered) -> Option<()> {
        for source in gathered.formations.iter().filter(|source| source.condition.is_none()) {
            self.add(&source.name, cost::load::selector(&source.text.text))?;
        }
        self.traits(gathered.section("traits"))?;
        self.traits(gathered.section("victories"))?;
        for action in gathered.section("actions") {
            if text_under(action, "run").is_some() {
                self.add(&action.id, cost::load::DEFINITION + WRAPPING_TOKENS * cost::load::TOKEN)?;
            }
        }
        Some(())
    }

    /// Traits, or cards that have been patched.
    pub fn traits(&mut self, definitions: &[Definition]) -> Option<()> {
        for definition in definitions {
            for key in ["affects", "when", "watches"] {
                if let Some(selector) = text_under(definition, key) {
                    self.add(&definition.id, cost::load::selector(&selector.text))?;
                }
            }
            if text_under(definition, "script").is_some() {
                self.add(&definition.id, cost::load::DEFINITION)?;
            }
        }
        Some(())
    }

    /// Maps that have been patched, and have what they inherit.
    pub fn maps(&mut self, maps: &[Definition]) -> Option<()> {
        let side = |node: &Node| node.number_in(1..=i64::from(MAX_SIDE)).unwrap_or(0) as u64;
        for map in maps {
            if let [files, ranks] = map.node.items_under("size") {
                self.add(&map.id, side(files) * side(ranks) * cost::load::CELL)?;
            }
        }
        Some(())
    }
}
