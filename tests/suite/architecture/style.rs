//! The rules of plain code that neither rustfmt nor clippy can enforce.

use super::imports::Crate;
use super::sources::{CRATE_FOLDERS, assert_none, is_test_item, is_test_method, parse, read_sources};
use proc_macro2::{TokenStream, TokenTree};
use sandtable::native::on_large_stack;
use syn::visit::{self, Visit};
use syn::{Block, Expr, ExprAssign, ImplItem, Item, Lit, Local, Macro, MetaList, Pat};

const RUST_FOLDERS: [&str; 5] = ["benches", "engine", "repl", "tests/suite", "workbench"];

const LONGEST_LINE: usize = 110;

/// Gives the numbers of the lines that break a rule, from a file's path and text.
type Check = fn(&str, &str) -> Vec<usize>;

fn long_lines(_path: &str, text: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if line.chars().count() > LONGEST_LINE {
            numbers.push(index + 1);
        }
    }
    numbers
}

/// Finds several assignments that are written as one.
#[derive(Default)]
struct TupleAssignments {
    lines: Vec<usize>,
}

fn is_literal_list(expression: &Expr) -> bool {
    matches!(expression, Expr::Tuple(_) | Expr::Array(_))
}

fn is_list_pattern(pattern: &Pat) -> bool {
    match pattern {
        Pat::Type(typed) => is_list_pattern(&typed.pat),
        other => matches!(other, Pat::Tuple(_) | Pat::Slice(_)),
    }
}

impl TupleAssignments {
    /// Looks at whatever in a macro's input is a block of Rust.
    fn visit_blocks_in(&mut self, tokens: TokenStream) {
        for token in tokens {
            let TokenTree::Group(group) = &token else { continue };
            match syn::parse2::<Block>(TokenStream::from(token.clone())) {
                Ok(block) => self.visit_block(&block),
                Err(_) => self.visit_blocks_in(group.stream()),
            }
        }
    }
}

impl<'ast> Visit<'ast> for TupleAssignments {
    fn visit_expr_assign(&mut self, assignment: &'ast ExprAssign) {
        if is_literal_list(&assignment.left) && is_literal_list(&assignment.right) {
            self.lines.push(assignment.eq_token.spans[0].start().line);
        }
        visit::visit_expr_assign(self, assignment);
    }

    fn visit_local(&mut self, local: &'ast Local) {
        // With `else` it is one test of several things, as a `match` is.
        if let Some(value) = &local.init
            && value.diverge.is_none()
            && is_list_pattern(&local.pat)
            && is_literal_list(&value.expr)
        {
            self.lines.push(local.let_token.span.start().line);
        }
        visit::visit_local(self, local);
    }

    fn visit_macro(&mut self, call: &'ast Macro) {
        self.visit_blocks_in(call.tokens.clone());
    }
}

fn tuple_assignments(path: &str, text: &str) -> Vec<usize> {
    let mut finder = TupleAssignments::default();
    finder.visit_file(&parse(path, text));
    finder.lines
}

/// Finds format strings that ask for `Debug` text, outside tests.
#[derive(Default)]
struct DebugFormats {
    lines: Vec<usize>,
}

fn asks_for_debug(format: &str) -> bool {
    for after_brace in format.replace("{{", "").split('{').skip(1) {
        if let Some((placeholder, _)) = after_brace.split_once('}')
            && placeholder.contains(':')
            && placeholder.trim_end().ends_with('?')
        {
            return true;
        }
    }
    false
}

impl DebugFormats {
    fn visit_strings_in(&mut self, tokens: TokenStream) {
        for token in tokens {
            if let TokenTree::Group(group) = &token {
                self.visit_strings_in(group.stream());
            } else if let TokenTree::Literal(literal) = token
                && let Lit::Str(string) = Lit::new(literal)
                && asks_for_debug(&string.value())
            {
                self.lines.push(string.span().start().line);
            }
        }
    }
}

impl<'ast> Visit<'ast> for DebugFormats {
    fn visit_item(&mut self, item: &'ast Item) {
        if !is_test_item(item) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if !is_test_method(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_macro(&mut self, call: &'ast Macro) {
        self.visit_strings_in(call.tokens.clone());
    }

    /// An attribute such as `#[error("...")]` holds a format string too.
    fn visit_meta_list(&mut self, attribute: &'ast MetaList) {
        self.visit_strings_in(attribute.tokens.clone());
    }
}

fn debug_formats(path: &str, text: &str) -> Vec<usize> {
    let mut finder = DebugFormats::default();
    finder.visit_file(&parse(path, text));
    finder.lines
}

/// Each line of a file that breaks a rule, with its place.
fn places(check: Check, path: &str, text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().collect();
    let numbers = on_large_stack(|| check(path, text));
    numbers.iter().map(|number| format!("{path}:{number}: {}", lines[number - 1].trim())).collect()
}

fn check_all_rust(check: Check) {
    let mut faults = Vec::new();
    for folder in RUST_FOLDERS {
        for (path, text) in read_sources(folder) {
            faults.extend(places(check, &format!("{folder}/{path}"), &text));
        }
    }
    assert_none(&faults);
}

#[test]
fn no_line_is_too_long() {
    check_all_rust(long_lines);
}

#[test]
fn each_assignment_is_a_statement_of_its_own() {
    check_all_rust(tuple_assignments);
}

#[test]
fn nothing_but_tests_depends_on_debug_text() {
    let mut faults = Vec::new();
    for folder in CRATE_FOLDERS {
        let sources = read_sources(folder);
        let library = on_large_stack(|| Crate::new(&sources));
        let files = library.files();
        for (path, text) in &sources {
            if path == "main.rs" || files.contains(path.as_str()) {
                faults.extend(places(debug_formats, &format!("{folder}/{path}"), text));
            }
        }
    }
    assert_none(&faults);
}

#[test]
fn a_long_line_is_found_by_its_characters() {
    let text = format!("{}\n{}\n", "é".repeat(110), "e".repeat(111));
    assert_eq!(places(long_lines, "a.rs", &text), [format!("a.rs:2: {}", "e".repeat(111))]);
}

#[test]
fn tuple_assignments_are_found() {
    let text = "fn f() {
        (a, b.c) = (1, 2);
        [a, b] = [b, a];
        let (a, b) = (1, 2);
        let (a, b): (u8, u8) = (1, 2);
        run(|| { let [a, b] = [1, 2]; });
        proptest! { fn g(x in 0..9) { let (a, b) = (x, x); } }
        let (a, b) = pair();
        (a, b) = pair();
        let pair = (1, 2);
        let (Some(a), Some(b)) = (x, y) else { return };
        // let (a, b) = (1, 2);
    }";
    assert_eq!(tuple_assignments("a.rs", text), [2, 3, 4, 5, 6, 7]);
}

#[test]
fn debug_formats_are_found() {
    let text = r#"fn a() { format!("{:?}", x); }
        fn b() { vec![write!(out, "it is {x:#?}.")]; }
        #[error("{0:?}")] struct C(u8);
        fn d() { format!("{{:?}} {x:>4}?"); says!("{token?}"); }
        #[cfg(test)] mod tests { fn e() { format!("{x:?}"); } }"#;
    assert_eq!(debug_formats("a.rs", text), [1, 2, 3]);
}
