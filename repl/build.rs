//! Embeds the bundled games.
//!
//! Files on disk win over the embedded copy, so editing a card must not start a rebuild. The copy is
//! therefore refreshed only when the program itself changes or a commit is made.

use std::fmt::Write;
use std::path::Path;

const EXTENSIONS: [&str; 4] = ["toml", "rhai", "formations", "svg"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for watched in ["repl", "workbench", "engine", ".git/logs/HEAD"] {
        if Path::new(watched).exists() {
            println!("cargo::rerun-if-changed={watched}");
        }
    }
    let mut table = String::from("&[\n");
    for folder in ["rules", "cards"] {
        for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| EXTENSIONS.iter().any(|known| extension == *known)) {
                let name = path.to_string_lossy().replace('\\', "/");
                let bytes = std::fs::read(&path)?;
                writeln!(table, "(\"{}\", b\"{}\"),", name.escape_default(), bytes.escape_ascii())?;
            }
        }
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("embedded.rs"), table + "]")?;
    Ok(())
}
