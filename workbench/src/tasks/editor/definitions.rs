//! Rhai definition files, which tell an editor what a game's scripts may call.

use crate::show::hooks::{ExtensionPoint, procedures};
use crate::show::text_with_rules;
use sandtable_engine::game::{ApiEntry, api_reference};
use sandtable_engine::pack::Rules;
use sandtable_engine::state::Scope;

/// The script API and the game's own properties.
pub(super) fn globals(rules: &Rules) -> String {
    let mut parts = vec!["module static;".to_owned()];
    parts.extend(api_reference().iter().filter_map(api_definition));
    for (stat, name) in rules.stats.iter().zip(rules.names.stats.iter()) {
        parts.push(getter("token", name, &text_with_rules(&stat.about)));
    }
    for scope in Scope::ALL {
        for id in rules.counter_ids(scope) {
            parts.push(getter(id.scope.name(), rules.counter_name(id), &text_with_rules(&rules[id].about)));
        }
    }
    for (counter, name) in rules.cell_figures.iter().zip(rules.names.cell_figures.iter()) {
        parts.push(getter("cell", name, &text_with_rules(&counter.about)));
    }
    for option in &rules.options {
        parts.push(getter("option", &option.about.name, &text_with_rules(&option.about)));
    }
    parts.join("\n\n") + "\n"
}

/// An operator has none.
fn api_definition(entry: &ApiEntry) -> Option<String> {
    let ApiEntry { group, form, text, example, .. } = entry;
    // The form is `name`, `name.property` or `name(parameters)`.
    let (name, rest) = form.split_once(['(', '.']).unwrap_or((form, ""));
    match *group {
        "Operators" => None,
        "Globals" => Some(format!("/// {text}\nconst {name}: ?;")),
        "Properties" => Some(getter(name, rest, text)),
        _ => {
            let mut parameters = Vec::new();
            for parameter in rest.trim_end_matches(')').split(", ") {
                if !parameter.is_empty() && parameter != "..." {
                    parameters.push(format!("{}: ?", parameter.trim_end_matches('?')));
                }
            }
            Some(format!("/// {text}\n///\n/// `{example}`\nfn {name}({}) -> ?;", parameters.join(", ")))
        }
    }
}

fn getter(subject: &str, property: &str, text: &str) -> String {
    // Rhai reserves these two words.
    let parameter = if subject == "this" || subject == "match" { "it" } else { subject };
    format!("/// {text}\nfn get {property}({parameter}: ?) -> ?;")
}

/// The definitions of one general script's procedures.
pub(super) struct Module {
    pub name: String,
    pub text: String,
}

pub(super) fn modules(rules: &Rules) -> Vec<Module> {
    let mut modules = Vec::new();
    for group in procedures(rules).chunk_by(|a, b| module_name(a) == module_name(b)) {
        let name = module_name(&group[0]).to_owned();
        let functions: String = group.iter().map(procedure_definition).collect();
        modules.push(Module { text: format!("module {name};\n{functions}"), name });
    }
    modules
}

fn module_name(procedure: &ExtensionPoint) -> &str {
    procedure.name.split("::").next().unwrap_or("")
}

fn procedure_definition(procedure: &ExtensionPoint) -> String {
    let name = procedure.name.rsplit("::").next().unwrap_or("");
    let parameters: Vec<String> = procedure.roles.iter().map(|role| format!("{role}: ?")).collect();
    format!("\n/// {}\nfn {name}({}) -> ?;\n", procedure.text, parameters.join(", "))
}
