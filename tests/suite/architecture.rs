//! The code keeps to the floors that the architecture page gives.

use crate::support::ROOT;
use std::path::Path;

#[test]
fn each_module_uses_only_those_below_it() {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/architecture.md")).unwrap();
    for (heading, folder) in [("The engine's floors", "engine/src"), ("The program's floors", "repl/src")] {
        let section = page.split("## ").find(|section| section.starts_with(heading)).unwrap();
        let cells = section.lines().rev().filter_map(|row| row.split('|').nth(2));
        let floors: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        let folder = Path::new(ROOT).join(folder);
        for file in sandtable::files::list(&folder, &["rs"]).unwrap() {
            let top = file
                .strip_prefix(&folder)
                .unwrap()
                .iter()
                .next()
                .unwrap()
                .to_str()
                .unwrap()
                .trim_end_matches(".rs");
            if top == "lib" || top == "main" {
                continue;
            }
            let own =
                floors.iter().position(|floor| *floor == top).unwrap_or_else(|| panic!("{top} has no floor"));
            for path in std::fs::read_to_string(&file).unwrap().split("crate::").skip(1) {
                let used: Vec<&str> = match path.strip_prefix('{') {
                    Some(list) => {
                        list.split(';').next().unwrap().split(|c: char| !c.is_alphanumeric()).collect()
                    }
                    None => path.split(|c: char| !c.is_alphanumeric()).take(1).collect(),
                };
                assert!(
                    used.iter().all(|name| !floors[own + 1..].contains(name)),
                    "{} uses {used:?}",
                    file.display()
                );
            }
        }
    }
}
