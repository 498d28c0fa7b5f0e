//! Broken packs and their messages. Each of `tests/broken/GAME/*` is kept beside what `check` says of it.
//!
//! `INSTA_UPDATE=always cargo test broken` rewrites the messages, for someone to read and commit.

use crate::support::{Desk, ROOT, list};
use std::path::Path;

fn file_name(path: &Path) -> &str {
    path.file_name().unwrap().to_str().unwrap()
}

#[test]
fn each_broken_pack_gets_its_message() {
    let desk = Desk::new();
    let mut marked_lines = 0;
    for path in list(Path::new(ROOT).join("tests/broken"), &["toml", "rhai", "formations"]) {
        let folder = path.parent().unwrap();
        let game = file_name(folder);
        let pack = file_name(&path);
        let source = std::fs::read_to_string(&path).unwrap();
        desk.write(pack, &source);
        let message = desk.run(&format!("check {game} --no-play --with {pack}")).fails_with(&[]).err;

        // The lines at fault are marked in the input itself, so a message cannot go missing unseen.
        for (index, line) in source.lines().enumerate() {
            if line.ends_with(" wrong") {
                let place = format!("{pack}:{}:", index + 1);
                assert!(message.contains(&place), "nothing is said of {place}\n{message}");
                marked_lines += 1;
            }
        }

        let name = path.file_stem().unwrap().to_str().unwrap();
        insta::with_settings!({
            snapshot_path => folder,
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, {
            insta::assert_snapshot!(name, message);
        });
    }
    assert!(marked_lines > 40);
}
