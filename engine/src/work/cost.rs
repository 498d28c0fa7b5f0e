//! What things cost, in units of work. A unit is meant to take about a nanosecond in an optimised build, and
//! `benches/limits.py` shows how near each sort of work comes to that. `Board` has the costs of its sets.

/// One operation of Rhai's, or one turn of a loop. Messages and the manual give work in these.
pub const STEP: u64 = 50;
/// All that one command may spend.
pub const COMMAND: u64 = 25_000_000 * STEP;

/// Passing over one thing in a list, for a test of next to no cost.
pub const SCAN: u64 = 2;
/// Copying one thing in a list.
pub const COPY: u64 = 11;
/// Asking for memory, and giving it back.
pub const ALLOCATION: u64 = 40;
/// How many bytes of a word are copied or compared for one unit.
pub const BYTES_A_UNIT: u64 = 16;
/// Looking at one cell or token by itself.
pub const VISIT: u64 = 30;

/// One operation on the fast path.
pub const OPERATION: u64 = 20;
/// Calling a function of the API, besides what its values and its own loops cost.
pub const CALL: u64 = 100;
/// One word of a selector.
pub const TERM: u64 = 15;
/// Working out a stat, or one trait's part in that.
pub const STAT: u64 = 180;
/// Trying one value of a choice.
pub const CANDIDATE: u64 = 120;
/// Changing one token, effect or timer, or rolling one die.
pub const CHANGE: u64 = 200;
