//! Reads Rust files, and tells the code that is only for tests from the rest.

use crate::support::{ROOT, list};
use std::collections::BTreeMap;
use std::path::Path;
use syn::{Attribute, ImplItem, Item, Meta};

pub const CRATE_FOLDERS: [&str; 3] = ["engine/src", "workbench/src", "repl/src"];

/// The text of each file, by its path from some folder.
pub type Sources = BTreeMap<String, String>;

/// The Rust files under one of the project's folders.
pub fn read_sources(folder: &str) -> Sources {
    let folder = Path::new(ROOT).join(folder);
    let mut sources = Sources::new();
    for file in list(&folder, &["rs"]) {
        let path = file.strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/");
        sources.insert(path, std::fs::read_to_string(&file).unwrap());
    }
    assert!(!sources.is_empty(), "there is no Rust in {}", folder.display());
    sources
}

pub fn made_up(files: &[(&str, &str)]) -> Sources {
    files.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}

pub fn parse(path: &str, text: &str) -> syn::File {
    syn::parse_file(text).unwrap_or_else(|error| panic!("{path}:{}: {error}", error.span().start().line))
}

fn is_cfg_test(attribute: &Attribute) -> bool {
    let Meta::List(meta) = &attribute.meta else { return false };
    let condition = meta.tokens.to_string().replace(' ', "");
    meta.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all(test,"))
}

pub fn is_test_item(item: &Item) -> bool {
    let attributes = match item {
        Item::Const(item) => &item.attrs,
        Item::Enum(item) => &item.attrs,
        Item::Fn(item) => &item.attrs,
        Item::Impl(item) => &item.attrs,
        Item::Macro(item) => &item.attrs,
        Item::Mod(item) => &item.attrs,
        Item::Static(item) => &item.attrs,
        Item::Struct(item) => &item.attrs,
        Item::Trait(item) => &item.attrs,
        Item::Type(item) => &item.attrs,
        Item::Use(item) => &item.attrs,
        _ => return false,
    };
    attributes.iter().any(is_cfg_test)
}

pub fn is_test_method(item: &ImplItem) -> bool {
    matches!(item, ImplItem::Fn(method) if method.attrs.iter().any(is_cfg_test))
}

/// Fails with every one of the faults, if there are any.
#[track_caller]
pub fn assert_none(faults: &[String]) {
    assert!(faults.is_empty(), "{} to mend:\n{}", faults.len(), faults.join("\n"));
}
