//! Limits on what can be loaded, far above what a real game needs. `docs/limits.md` lists them.

/// The size of one file.
pub const FILE_BYTES: usize = 4 << 20;
/// The size of one pack's files together.
pub const PACK_BYTES: usize = 16 << 20;
/// The files in one pack.
pub const PACK_FILES: usize = 2_000;
pub const CARDS: usize = 20_000;
/// The cards times the stats.
pub const CARD_STATS: usize = 2_000_000;
pub const PLAYERS: usize = 16;
pub const LAYERS: usize = 8;
/// On all layers together.
pub const TOKENS_ON_A_CELL: usize = 24;
/// The counters of one scope.
pub const COUNTERS: usize = 256;
/// The choices of one action.
pub const CHOICES: usize = 12;
/// The traits of one card.
pub const TRAITS: usize = 64;
/// The files or ranks of a footprint.
pub const FOOTPRINT: i64 = 16;
/// The faces of a die.
pub const FACES: usize = 100;
/// The cards of one line-up, or that one pile starts with.
pub const DECK: usize = 1_000;
/// The zones, tokens and figures that one map puts on cells.
pub const MAP_FEATURES: usize = 200_000;
/// How many maps one may extend, each through the last.
pub const MAP_ANCESTORS: usize = 16;
/// The rows of a lookup table.
pub const TABLE_ROWS: usize = 1_000;
pub const TABLE_COLUMNS: usize = 100;
