//! Follows each name in a crate, through globs and re-exports, to the file that defines it.

use super::names::{Import, Names, is_capitalised, is_public};
use super::sources::{Sources, is_test_item, parse};
use std::collections::{BTreeMap, BTreeSet};
use syn::Item;

type ModuleId = usize;

const ROOT_MODULE: ModuleId = 0;

/// For each file, the other files that it depends on, and the names that it takes from each.
pub type Graph = BTreeMap<String, BTreeMap<String, BTreeSet<String>>>;

struct Module {
    file: String,
    parent: Option<ModuleId>,
    is_public: bool,
    children: BTreeMap<String, ModuleId>,
    names: Names,
}

/// What a name means. It may have several meanings, as a module and a function can share a name.
enum Target {
    Module(ModuleId),
    Item { module: ModuleId, name: String },
    OtherCrate,
}

/// A library's modules, apart from those that are only for tests.
pub struct Crate {
    modules: Vec<Module>,
}

impl Crate {
    pub fn new(sources: &Sources) -> Self {
        let items = parse("lib.rs", &sources["lib.rs"]).items;
        let root = Module {
            file: "lib.rs".to_owned(),
            parent: None,
            is_public: true,
            children: BTreeMap::new(),
            names: Names::of(&items),
        };
        let mut library = Crate { modules: vec![root] };
        library.add_children(sources, ROOT_MODULE, "", &items);
        library
    }

    /// `folder` is where the files of the parent's modules are.
    fn add_children(&mut self, sources: &Sources, parent: ModuleId, folder: &str, items: &[Item]) {
        for item in items {
            let Item::Mod(declaration) = item else { continue };
            let name = declaration.ident.to_string();
            // A module may be declared twice, under opposite features.
            if is_test_item(item) || self.modules[parent].children.contains_key(&name) {
                continue;
            }
            let stem = format!("{folder}{}", name.trim_start_matches("r#"));
            let file = if declaration.content.is_some() {
                self.modules[parent].file.clone()
            } else if sources.contains_key(&format!("{stem}.rs")) {
                format!("{stem}.rs")
            } else {
                format!("{stem}/mod.rs")
            };
            let inner_items = match &declaration.content {
                Some((_, inline)) => inline.clone(),
                None => parse(&file, &sources[&file]).items,
            };

            let child = self.modules.len();
            self.modules[parent].children.insert(name, child);
            self.modules.push(Module {
                file,
                parent: Some(parent),
                is_public: is_public(&declaration.vis),
                children: BTreeMap::new(),
                names: Names::of(&inner_items),
            });
            self.add_children(sources, child, &format!("{stem}/"), &inner_items);
        }
    }

    pub fn files(&self) -> BTreeSet<&str> {
        self.modules.iter().map(|module| module.file.as_str()).collect()
    }

    pub fn top_modules(&self) -> BTreeSet<&str> {
        self.modules[ROOT_MODULE].children.keys().map(String::as_str).collect()
    }

    /// A file depends on those that define what it names, but not for re-exporting from its own modules.
    pub fn dependencies(&self) -> Graph {
        let mut graph = Graph::new();
        for (id, module) in self.modules.iter().enumerate() {
            let mut paths: Vec<_> = module.names.paths.iter().collect();
            for import in &module.names.imports {
                if !module.is_re_export(import) {
                    paths.push(&import.path);
                }
            }
            for path in paths {
                for target in Resolver::new(self).resolve(id, path) {
                    if let Target::Item { module: owner, name } = target {
                        self.add_edge(&mut graph, id, owner, name);
                    }
                }
            }
        }
        graph
    }

    /// Stricter than [`Crate::dependencies`]: re-exports count, and so does each module that a path passes.
    pub fn mentions(&self) -> Graph {
        let mut graph = Graph::new();
        for (id, module) in self.modules.iter().enumerate() {
            let mut beginnings = BTreeSet::new();
            let imported = module.names.imports.iter().map(|import| &import.path);
            for path in module.names.paths.iter().chain(imported) {
                beginnings.extend((1..=path.len()).map(|length| &path[..length]));
            }
            for path in beginnings {
                for target in Resolver::new(self).resolve(id, path) {
                    if let Target::Module(owner) | Target::Item { module: owner, .. } = target {
                        self.add_edge(&mut graph, id, owner, path.join("::"));
                    }
                }
            }
        }
        graph
    }

    fn add_edge(&self, graph: &mut Graph, user: ModuleId, owner: ModuleId, name: String) {
        let from = &self.modules[user].file;
        let to = &self.modules[owner].file;
        if from != to {
            graph.entry(from.clone()).or_default().entry(to.clone()).or_default().insert(name);
        }
    }

    fn is_within(&self, inner: ModuleId, outer: ModuleId) -> bool {
        inner == outer || self.modules[inner].parent.is_some_and(|parent| self.is_within(parent, outer))
    }
}

impl Module {
    fn is_re_export(&self, import: &Import) -> bool {
        let first = import.path.iter().find(|segment| *segment != "self");
        import.is_public && first.is_some_and(|segment| self.children.contains_key(segment))
    }
}

struct Resolver<'a> {
    library: &'a Crate,
    /// The names being looked up, since imports may lead back to where they began.
    in_progress: Vec<(ModuleId, String)>,
}

impl<'a> Resolver<'a> {
    fn new(library: &'a Crate) -> Self {
        Self { library, in_progress: Vec::new() }
    }

    /// What a path means where it is written. That of a method or a variant means its type.
    fn resolve(&mut self, user: ModuleId, path: &[String]) -> Vec<Target> {
        let mut targets = vec![Target::Module(user)];
        for (index, segment) in path.iter().enumerate() {
            let Some(module) = module_among(&targets) else {
                targets.retain(|target| matches!(target, Target::Item { name, .. } if is_capitalised(name)));
                break;
            };
            targets = match segment.as_str() {
                "crate" => vec![Target::Module(ROOT_MODULE)],
                "self" => vec![Target::Module(module)],
                "super" => vec![Target::Module(self.library.modules[module].parent.unwrap())],
                name => self.look_up(module, name, user),
            };
            // The crate compiles, so a macro must have defined this.
            if targets.is_empty() && index > 0 {
                targets.push(Target::Item { module, name: segment.clone() });
            }
        }
        if targets.is_empty() { vec![Target::OtherCrate] } else { targets }
    }

    /// The meanings of a name in a module, as far as `user` can see them.
    fn look_up(&mut self, id: ModuleId, name: &str, user: ModuleId) -> Vec<Target> {
        let library = self.library;
        let module = &library.modules[id];
        let sees_private = library.is_within(user, id);
        let mut targets = Vec::new();
        if let Some(&child) = module.children.get(name)
            && (sees_private || library.modules[child].is_public)
        {
            targets.push(Target::Module(child));
        }
        for definition in &module.names.definitions {
            if definition.name == name && (sees_private || definition.is_public) {
                targets.push(Target::Item { module: id, name: name.to_owned() });
            }
        }
        let key = (id, name.to_owned());
        if self.in_progress.contains(&key) {
            return targets;
        }

        // Seeking the start of each glob in all the other globs would take very long.
        let is_nested = self.in_progress.iter().any(|(other, _)| *other == id);
        let skips_globs = is_nested && starts_a_glob(module, name);
        self.in_progress.push(key);
        let imports: Vec<&Import> =
            module.names.imports.iter().filter(|import| sees_private || import.is_public).collect();
        for import in &imports {
            if import.name.as_deref() == Some(name) {
                targets.extend(self.resolve(id, &import.path));
            }
        }
        // Any other item of this name hides what a glob brings in.
        if targets.iter().all(|target| matches!(target, Target::Module(_))) && !skips_globs {
            for glob in imports.iter().filter(|import| import.name.is_none()) {
                // The glob of an enum brings in only variants.
                if glob.path.last().is_some_and(|last| !is_capitalised(last))
                    && let Some(source) = module_among(&self.resolve(id, &glob.path))
                {
                    targets.extend(self.look_up(source, name, id));
                }
            }
        }
        self.in_progress.pop();
        targets
    }
}

fn starts_a_glob(module: &Module, name: &str) -> bool {
    module.names.imports.iter().any(|import| import.name.is_none() && import.path[0] == name)
}

fn module_among(targets: &[Target]) -> Option<ModuleId> {
    for target in targets {
        if let Target::Module(module) = target {
            return Some(*module);
        }
    }
    None
}

/// The names on one edge of a graph, for a message.
pub fn listed(names: &BTreeSet<String>) -> String {
    names.iter().map(String::as_str).collect::<Vec<_>>().join(", ")
}
