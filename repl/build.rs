//! Embeds the bundled games.
//!
//! Files on disk win over the embedded copy, so editing a card must not start a rebuild. The copy is
//! therefore refreshed only when the program itself changes or a commit is made.

use std::fmt::Write;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for watched in ["repl", "engine", ".git/logs/HEAD"].into_iter().filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={watched}");
    }
    let mut table = String::from("&[\n");
    for entry in
        ["rules", "cards"].into_iter().flat_map(|folder| walkdir::WalkDir::new(folder).sort_by_file_name())
    {
        let path = entry?.into_path();
        if path
            .extension()
            .is_some_and(|it| ["toml", "rhai", "formations", "svg"].iter().any(|known| it == *known))
        {
            let name = path.to_string_lossy().replace('\\', "/");
            let bytes = std::fs::read(&path)?;
            writeln!(table, "({name:?}, b\"{}\"),", bytes.escape_ascii())?;
        }
    }
    std::fs::write(Path::new(&std::env::var("OUT_DIR")?).join("embedded.rs"), table + "]")?;
    Ok(())
}
