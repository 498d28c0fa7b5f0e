//! Holds lists, maps and words to the sizes that Rhai holds them to, counted in its way.

use crate::script::errors::too_large;
use crate::script::sandbox::{LARGEST_MAP, LONGEST_ARRAY, LONGEST_STRING};
use crate::state::Value;
use crate::text::Result;
use crate::work::{Meter, cost};

#[derive(Default)]
struct Size {
    items: usize,
    entries: usize,
    bytes: usize,
}

impl Size {
    fn check(&self) -> Result<()> {
        if self.items > LONGEST_ARRAY || self.entries > LARGEST_MAP || self.bytes > LONGEST_STRING {
            return Err(too_large());
        }
        Ok(())
    }

    /// The work of measuring it.
    fn cost(&self) -> u64 {
        (self.items + 2 * self.entries) as u64 * cost::SCAN
    }

    fn add(&mut self, value: &Value) {
        match value {
            Value::Word(word) => self.bytes += word.len(),
            Value::List(items) => {
                self.items += items.len();
                for item in items.iter().filter(|item| has_size(item)) {
                    self.add(item);
                }
            }
            Value::Map(map) => {
                self.entries += map.len();
                for item in map.values() {
                    self.add(item);
                }
            }
            _ => {}
        }
    }
}

#[inline]
pub(super) fn has_size(value: &Value) -> bool {
    matches!(value, Value::Word(_) | Value::List(_) | Value::Map(_))
}

pub(super) fn check_size(value: &Value, meter: &Meter) -> Result<()> {
    let mut size = Size::default();
    size.add(value);
    meter.add(size.cost());
    size.check()
}

/// The size of something that is being built a part at a time, so that it is stopped as soon as it is too
/// large.
#[derive(Default)]
pub(super) struct Growth(Size);

impl Growth {
    #[inline]
    pub fn add(&mut self, part: &Value, meter: &Meter) -> Result<()> {
        if !has_size(part) {
            return Ok(());
        }
        let before = self.0.cost();
        self.0.add(part);
        meter.add(self.0.cost() - before);
        self.0.check()
    }
}

pub(super) fn check_entries(entries: usize) -> Result<()> {
    Size { entries, ..Size::default() }.check()
}
