//! One thing that a game or pack defines, as it is written.

use super::node::{Data, Node};
use crate::text::{PackId, Text, normal};

/// One entry of a section.
#[derive(Clone, Debug)]
pub struct Definition {
    pub id: Text,
    pub pack: PackId,
    pub node: Node,
    /// The trait or card in whose table it is written.
    pub within: Option<Text>,
}

impl Definition {
    /// Replaces or adds a field of the definition's table.
    pub fn set(&mut self, key: &Text, value: Node) {
        if let Data::Table(entries) = &mut self.node.data {
            match entries.iter_mut().find(|(name, _)| normal(&name.text) == normal(&key.text)) {
                Some(entry) => *entry = (key.clone(), value),
                None => entries.push((key.clone(), value)),
            }
        }
    }
}
