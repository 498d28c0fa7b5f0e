//! Counts the work that Rhai does on large values, which it takes for one operation whatever their size.
//!
//! Rhai tells us only that a variable is read. What is done with it there is found from the syntax tree, and
//! its size from a sample of the reads, since measuring it each time would cost as much as the work itself.

use super::convert::Handle;
use crate::play::copy_cost;
use crate::work::cost;
use rhai::{AST, ASTFlags, ASTNode, Dynamic, Expr, Stmt};
use rustc_hash::FxHashMap;

/// One read in so many is measured, and counts for them all.
const SAMPLE: u64 = 64;
/// The same for a read of one item, where all the others have to be measured too.
const SAMPLE_OF_ITEMS: u64 = 1024;

/// The methods that make a copy of their subject, or of much of it.
const COPYING: [&str; 7] = ["extract", "split", "splice", "keys", "values", "to_list", "filter"];
/// The functions that leave their first value where it is, even when they are not written as methods.
const IN_PLACE: [&str; 5] = ["contains", "len", "is_empty", "push", "pop"];

/// What is done with a variable at one place in a script.
#[derive(Clone, Copy)]
struct Usage {
    /// How many indexes or keys lead to the part that is used.
    depth: usize,
    /// Otherwise Rhai only goes through that part, to check its size.
    is_copied: bool,
}

const COPIED_WHOLE: Usage = Usage { depth: 0, is_copied: true };
const CHECKED_WHOLE: Usage = Usage { depth: 0, is_copied: false };

/// The mentions of variables that do less than copy them whole. Our engines share no strings, so each mention
/// is known by where its name is kept.
pub(super) struct Usages(FxHashMap<usize, Usage>);

impl Usages {
    pub fn of(ast: &AST) -> Self {
        let mut usages = FxHashMap::default();
        ast.walk(&mut |path: &[ASTNode<'_>]| {
            if let Some((Expr::Variable(variable, ..), usage)) = path.last().and_then(subject_of) {
                // An assignment is met before the chain that is its target.
                usages.entry(variable.1.as_str().as_ptr().addr()).or_insert(usage);
            }
            true
        });
        Self(usages)
    }

    /// The work to count for a read that [`is_sampled`]. `name` is as Rhai gave it.
    pub fn variable_cost(&self, read: u64, name: &str, value: &Dynamic) -> u64 {
        let usage = self.0.get(&name.as_ptr().addr()).copied().unwrap_or(COPIED_WHOLE);
        if usage.depth == 0 {
            SAMPLE * heaviest(value, usage)
        } else if is_one_in(SAMPLE_OF_ITEMS, read) {
            SAMPLE_OF_ITEMS * heaviest(value, usage) + weight(value, false)
        } else {
            0
        }
    }
}

/// The same for a constant, which is copied whole however it is used.
pub(super) fn constant_cost(value: &Dynamic) -> u64 {
    SAMPLE * weight(value, true)
}

/// Whether the read of this number, among those of a command, is measured.
#[inline]
pub(super) fn is_sampled(read: u64) -> bool {
    is_one_in(SAMPLE, read)
}

/// Multiples of the golden ratio fall evenly, whatever the length of the loop that does the reading.
#[inline]
fn is_one_in(count: u64, read: u64) -> bool {
    read.wrapping_mul(0x9E37_79B9_7F4A_7C15) <= u64::MAX / count
}

/// What a node uses without copying it whole, and how.
fn subject_of<'a>(node: &ASTNode<'a>) -> Option<(&'a Expr, Usage)> {
    match *node {
        ASTNode::Expr(chain @ (Expr::Index(link, ..) | Expr::Dot(link, ..))) => {
            Some((&link.lhs, usage_in(chain)))
        }
        ASTNode::Expr(Expr::FnCall(call, _)) | ASTNode::Stmt(Stmt::FnCall(call, _))
            if IN_PLACE.contains(&call.name.as_str()) =>
        {
            Some((call.args.first()?, CHECKED_WHOLE))
        }
        ASTNode::Stmt(Stmt::Assignment(assignment)) => Some(match &assignment.1.lhs {
            chain @ Expr::Index(link, ..) => (&link.lhs, Usage { is_copied: false, ..usage_in(chain) }),
            Expr::Dot(link, ..) => (&link.lhs, CHECKED_WHOLE),
            variable => (variable, CHECKED_WHOLE),
        }),
        _ => None,
    }
}

/// What a chain such as `a[i].b.f()` does with the value that it starts from.
fn usage_in(mut chain: &Expr) -> Usage {
    let mut depth = 0;
    while let Expr::Index(link, flags, _) | Expr::Dot(link, flags, _) = chain {
        let (step, rest) = match &link.rhs {
            Expr::Index(next, ..) | Expr::Dot(next, ..) if !flags.contains(ASTFlags::BREAK) => {
                (&next.lhs, Some(&link.rhs))
            }
            last => (last, None),
        };
        match step {
            Expr::MethodCall(call, _) => {
                // The methods that `rewrite` puts in are given a copy.
                let is_copied = COPYING.contains(&call.name.as_str()) || call.name.starts_with("__");
                return Usage { depth, is_copied };
            }
            Expr::Property(property, _) if IN_PLACE.contains(&property.2.as_str()) => {
                return Usage { depth, is_copied: false };
            }
            _ => depth += 1,
        }
        let Some(rest) = rest else { break };
        chain = rest;
    }
    Usage { depth, is_copied: true }
}

/// The weight of the heaviest part that a usage could lead to.
fn heaviest(value: &Dynamic, usage: Usage) -> u64 {
    let Some(depth) = usage.depth.checked_sub(1) else { return weight(value, usage.is_copied) };
    let of_part = |part: &Dynamic| heaviest(part, Usage { depth, ..usage });
    if let Ok(items) = value.as_array_ref() {
        items.iter().map(of_part).max().unwrap_or(0)
    } else if let Ok(map) = value.as_map_ref() {
        map.values().map(of_part).max().unwrap_or(0)
    } else {
        // A letter of a word is found by counting those before it.
        value.as_immutable_string_ref().map_or(0, |word| word.len() as u64 / 4)
    }
}

/// The work of copying a value, or else of going through it.
pub(super) fn weight(value: &Dynamic, is_copied: bool) -> u64 {
    let allocation = if is_copied { cost::ALLOCATION } else { cost::SCAN };
    let each = if is_copied { cost::COPY } else { 1 };
    if let Ok(items) = value.as_array_ref() {
        allocation + items.iter().map(|item| each + weight(item, is_copied)).sum::<u64>()
    } else if let Ok(map) = value.as_map_ref() {
        let of_key = |key: &str| if is_copied { key.len() as u64 / cost::BYTES_A_UNIT } else { 0 };
        allocation
            + map.iter().map(|(key, item)| 3 * each + of_key(key) + weight(item, is_copied)).sum::<u64>()
    } else if !is_copied {
        0
    } else if let Ok(word) = value.as_immutable_string_ref() {
        word.len() as u64 / cost::BYTES_A_UNIT
    } else {
        value.read_lock::<Handle>().map_or(0, |handle| cost::ALLOCATION + copy_cost(&handle.0))
    }
}
