//! What one module defines, imports and names, as it is written. Test code is left out.

use super::sources::{is_test_item, is_test_method};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, ItemUse, Macro, PatIdent, UseTree, Visibility};

/// A path, as in `["super", "row", "Row"]`.
pub type Segments = Vec<String>;

pub struct Definition {
    pub name: String,
    pub is_public: bool,
}

/// One leaf of a `use`. One that is inside a function is taken to hold for the whole module.
pub struct Import {
    /// `None` for a glob.
    pub name: Option<String>,
    pub path: Segments,
    pub is_public: bool,
}

#[derive(Default)]
pub struct Names {
    pub definitions: Vec<Definition>,
    pub imports: Vec<Import>,
    /// Those outside any `use`.
    pub paths: BTreeSet<Segments>,
    variables: BTreeSet<String>,
    /// The module's own macros that define a type for each name that they are given.
    type_macros: BTreeSet<String>,
}

/// Any form of `pub` counts.
pub fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

pub fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}

fn is_punctuation(token: Option<&TokenTree>, wanted: char) -> bool {
    matches!(token, Some(TokenTree::Punct(punctuation)) if punctuation.as_char() == wanted)
}

/// The path that some tokens start with, and the tokens after it.
fn split_path(mut tokens: &[TokenTree]) -> (Segments, &[TokenTree]) {
    let mut path = Segments::new();
    while let [TokenTree::Ident(segment), rest @ ..] = tokens {
        path.push(segment.to_string());
        if !is_punctuation(rest.first(), ':') || !is_punctuation(rest.get(1), ':') {
            return (path, rest);
        }
        tokens = &rest[2..];
    }
    (path, tokens)
}

impl Names {
    pub fn of(items: &[Item]) -> Self {
        let mut names = Names::default();
        for item in items {
            if !is_test_item(item) {
                names.define(item);
                names.visit_item(item);
            }
        }
        // A variable hides a function of the same name that a glob brings in.
        for variable in std::mem::take(&mut names.variables) {
            names.paths.remove([variable].as_slice());
        }
        names
    }

    fn define(&mut self, item: &Item) {
        let (name, visibility) = match item {
            Item::Const(item) => (&item.ident, &item.vis),
            Item::Enum(item) => (&item.ident, &item.vis),
            Item::Fn(item) => (&item.sig.ident, &item.vis),
            Item::Static(item) => (&item.ident, &item.vis),
            Item::Struct(item) => (&item.ident, &item.vis),
            Item::Trait(item) => (&item.ident, &item.vis),
            Item::Type(item) => (&item.ident, &item.vis),
            Item::Macro(item) => return self.define_by_macro(item),
            _ => return,
        };
        self.definitions.push(Definition { name: name.to_string(), is_public: is_public(visibility) });
    }

    fn define_by_macro(&mut self, item: &syn::ItemMacro) {
        if let Some(name) = &item.ident {
            if item.mac.tokens.to_string().contains("struct $") {
                self.type_macros.insert(name.to_string());
            }
            return;
        }
        if !self.type_macros.iter().any(|name| item.mac.path.is_ident(name)) {
            return;
        }
        for token in item.mac.tokens.clone() {
            if let TokenTree::Ident(name) = token
                && is_capitalised(&name.to_string())
            {
                self.definitions.push(Definition { name: name.to_string(), is_public: true });
            }
        }
    }

    fn import(&mut self, tree: &UseTree, mut path: Segments, is_public: bool) {
        let (original, alias) = match tree {
            UseTree::Path(branch) => {
                path.push(branch.ident.to_string());
                return self.import(&branch.tree, path, is_public);
            }
            UseTree::Group(group) => {
                for branch in &group.items {
                    self.import(branch, path.clone(), is_public);
                }
                return;
            }
            UseTree::Glob(_) => return self.imports.push(Import { name: None, path, is_public }),
            UseTree::Name(leaf) => (&leaf.ident, None),
            UseTree::Rename(leaf) => (&leaf.ident, Some(leaf.rename.to_string())),
        };
        if original != "self" {
            path.push(original.to_string());
        }
        let name = alias.or_else(|| path.last().cloned());
        self.imports.push(Import { name, path, is_public });
    }

    /// A macro's input need not be Rust, so a lone word counts only if it is capitalised or called.
    fn find_paths(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let mut rest = tokens.as_slice();
        let mut is_after_dot = false;
        while let Some(token) = rest.first() {
            let (path, after) = split_path(rest);
            if path.is_empty() {
                if let TokenTree::Group(group) = token {
                    self.find_paths(group.stream());
                }
                is_after_dot = is_punctuation(Some(token), '.');
                rest = &rest[1..];
                continue;
            }
            let is_called = match after.first() {
                Some(TokenTree::Group(group)) => group.delimiter() == Delimiter::Parenthesis,
                _ => false,
            };
            if path.len() > 1 || is_capitalised(&path[0]) || (is_called && !is_after_dot) {
                self.paths.insert(path);
            }
            is_after_dot = false;
            rest = after;
        }
    }
}

impl<'ast> Visit<'ast> for Names {
    fn visit_item(&mut self, item: &'ast Item) {
        if !is_test_item(item) && !matches!(item, Item::Mod(_)) {
            visit::visit_item(self, item);
        }
    }

    fn visit_impl_item(&mut self, item: &'ast ImplItem) {
        if !is_test_method(item) {
            visit::visit_impl_item(self, item);
        }
    }

    fn visit_item_use(&mut self, item: &'ast ItemUse) {
        self.import(&item.tree, Segments::new(), is_public(&item.vis));
    }

    fn visit_path(&mut self, path: &'ast syn::Path) {
        self.paths.insert(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_pat_ident(&mut self, pattern: &'ast PatIdent) {
        let name = pattern.ident.to_string();
        if is_capitalised(&name) {
            self.paths.insert(vec![name]);
        } else {
            self.variables.insert(name);
        }
        visit::visit_pat_ident(self, pattern);
    }

    fn visit_macro(&mut self, call: &'ast Macro) {
        if call.path.segments.len() > 1 {
            self.visit_path(&call.path);
        }
        self.find_paths(call.tokens.clone());
    }

    fn visit_attribute(&mut self, _: &'ast Attribute) {}

    fn visit_visibility(&mut self, _: &'ast Visibility) {}
}
