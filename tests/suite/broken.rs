//! Broken packs and their messages. Each of `tests/broken/GAME/*` is kept beside what `check` says of it.

use crate::support::{Desk, ROOT, assert_file};
use std::path::Path;

#[test]
fn each_broken_pack_gets_its_message() {
    let (desk, mut seen) = (Desk::new(), 0);
    for path in sandtable::files::list(&Path::new(ROOT).join("tests/broken"), &["toml", "rhai", "formations"])
        .unwrap()
    {
        let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().to_owned();
        let source = std::fs::read_to_string(&path).unwrap();
        let said = desk
            .write(&name(&path), &source)
            .run(&format!("check {} --no-play --with {}", name(path.parent().unwrap()), name(&path)))
            .fails_with(&[])
            .err;
        // The lines at fault are marked in the input itself, so a message cannot go missing unseen.
        for (number, _) in (1..).zip(source.lines()).filter(|(_, line)| line.ends_with(" wrong")) {
            assert!(
                said.contains(&format!("{}:{number}:", name(&path))),
                "nothing is said of line {number}:\n{said}"
            );
            seen += 1;
        }
        assert_file(&path.with_extension("txt"), &said);
    }
    assert!(seen > 40);
}
