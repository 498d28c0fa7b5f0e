//! Holds the code to its shape: the floors of the architecture page, no circle of imports, and plain style.
//!
//! From the bottom up: `sources`, `names`, `imports`; then the tests in `floors`, `circles` and `style`.

mod circles;
mod floors;
mod imports;
mod names;
mod sources;
mod style;
