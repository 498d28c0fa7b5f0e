//! The names that a game and its packs declare.

use crate::text::Names;

/// The names of everything that rules declare. Each list is numbered like the list it names.
#[derive(Clone, Debug)]
pub struct Catalogue {
    pub rules: Names,
    pub options: Names,
    pub stats: Names,
    /// One list for each [`Scope`](crate::state::Scope).
    pub counters: [Names; 4],
    pub cell_figures: Names,
    pub edges: Names,
    pub zones: Names,
    pub piles: Names,
    pub dice: Names,
    pub phases: Names,
    pub stages: Names,
    pub tables: Names,
    pub windows: Names,
    pub events: Names,
    pub queries: Names,
    pub kinds: Names,
    pub factions: Names,
    /// Kinds, factions and keywords together.
    pub tags: Names,
    pub cards: Names,
    pub traits: Names,
    pub actions: Names,
    pub standing: Names,
    pub formations: Names,
    pub lineups: Names,
    pub maps: Names,
    pub roles: Names,
    /// Script files, and the scripts of traits and cards.
    pub modules: Names,
}

impl Default for Catalogue {
    fn default() -> Self {
        Self {
            rules: Names::new("rule"),
            options: Names::new("option"),
            stats: Names::new("stat"),
            counters: ["game counter", "player counter", "card counter", "token counter"].map(Names::new),
            cell_figures: Names::new("cell counter"),
            edges: Names::new("kind of edge"),
            zones: Names::new("zone"),
            piles: Names::new("pile"),
            dice: Names::new("die"),
            phases: Names::new("phase"),
            stages: Names::new("stage"),
            tables: Names::new("table"),
            windows: Names::new("window"),
            events: Names::new("event"),
            queries: Names::new("query"),
            kinds: Names::new("kind of card"),
            factions: Names::new("faction"),
            tags: Names::new("keyword"),
            cards: Names::new("card"),
            traits: Names::new("trait"),
            actions: Names::new("action"),
            standing: Names::new("standing rule"),
            formations: Names::new("formation"),
            lineups: Names::new("line-up"),
            maps: Names::new("map"),
            roles: Names::new("role"),
            modules: Names::new("script"),
        }
    }
}
