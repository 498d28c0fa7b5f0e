//! Runs the examples in the manual, each page in a folder of its own and in order.
//!
//! - A block with a path after its language is added to that file. With a game after the path, it is also
//!   checked as a pack for that game.
//! - In an `sh` block every `sandtable` line must succeed, though a batch is cut to two games.
//! - A `console` block is one command, what is typed after each `>`, and what it prints; `...` skips lines.

use crate::support::{Desk, ROOT, Server};
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

/// The game that the reference pages add up to.
const SKIRMISH: &str = "rules/skirmish/";
/// What other tests, `.ci/run` or the benchmarks run.
const RUN_ELSEWHERE: [&str; 5] = ["cargo ", "pip ", "python ", "parallel ", "sandtable merge shard-*"];

fn pages() -> Vec<(String, String)> {
    let docs = sandtable::files::list(&Path::new(ROOT).join("docs"), &["md"]).unwrap();
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/");
        (name, std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"))
    };
    docs.into_iter().chain([Path::new(ROOT).join("README.md")]).map(read).collect()
}

/// Each block's opening words, and its lines.
fn blocks(page: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    page.split("\n```")
        .skip(1)
        .step_by(2)
        .map(|block| block.split_once('\n').unwrap())
        .map(|(info, body)| (info.split(' ').collect(), body))
}

fn append(desk: &Desk, path: &str, body: &str) {
    let before = std::fs::read_to_string(desk.path(path)).map_or(String::new(), |text| text + "\n");
    desk.write(path, format!("{before}{body}\n"));
}

fn shell(desk: &Desk, line: &str) {
    let line = line.strip_prefix("sandtable ").unwrap_or_else(|| panic!("nothing runs `{line}`"));
    let (line, output) = line
        .split(" #")
        .next()
        .unwrap()
        .split_once(" > ")
        .map_or((line, None), |(line, file)| (line, Some(file.trim())));
    let mut words = sandtable::workbench::words(&line.replace("0.0.0.0", "127.0.0.1").replace(" --live", ""));
    if let Some(at) = words.iter().position(|word| word == "--games").filter(|_| words[0] != "find") {
        words[at + 1] = "2".to_owned();
    }
    let arguments = words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" ");
    if words[0] == "serve" || words[0].contains('.') {
        Server::start(desk, &arguments);
    } else {
        let ran = desk.run(&arguments);
        assert_eq!(ran.status, 0, "{line}\n{}", ran.err);
        output.into_iter().for_each(|file| _ = desk.write(file, &ran.out));
    }
}

fn transcript(desk: &Desk, body: &str) {
    let body = body.replace("\\\n", "");
    let (command, rest) = body.strip_prefix("$ sandtable ").unwrap().split_once('\n').unwrap();
    let typed = |line: &'_ str| {
        let (prompt, command) = line.split_once("> ")?;
        prompt.chars().all(|c| c.is_alphabetic() || " :".contains(c)).then(|| format!("{command}\n"))
    };
    let file = std::fs::File::create(desk.path(".output")).unwrap();
    let mut child = desk
        .command(command)
        .stdin(Stdio::piped())
        .stdout(file.try_clone().unwrap())
        .stderr(file)
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(rest.lines().filter_map(typed).collect::<String>().as_bytes())
        .unwrap();
    assert!(child.wait().unwrap().success(), "{command}\n{}", desk.read(".output"));
    let shown: String =
        rest.lines().filter(|line| typed(line).is_none()).map(|line| format!("{line}\n")).collect();
    let printed = desk.read(".output");
    let mut left = printed.as_str();
    for (at, stretch) in shown.split("...\n").enumerate() {
        let found = if at == 0 {
            left.strip_prefix(stretch)
        } else {
            left.split_once(stretch).map(|(_, after)| after)
        };
        left = found.unwrap_or_else(|| panic!("`{command}` does not print\n{stretch}\nbut\n{printed}"));
    }
    assert!(left.is_empty() || shown.ends_with("...\n"), "`{command}` also prints\n{left}");
}

fn run(name: &str) {
    let (desk, all) = (if name == "docs/tutorial.md" { Desk::empty() } else { Desk::new() }, pages());
    let is_skirmish = |info: &[&str]| info.get(1).is_some_and(|path| path.starts_with(SKIRMISH));
    for (info, body) in all
        .iter()
        .flat_map(|(_, page)| blocks(page))
        .filter(|(info, _)| is_skirmish(info) && name != "docs/tutorial.md")
    {
        append(&desk, info[1], body);
    }
    for (info, body) in blocks(&all.iter().find(|page| page.0 == name).unwrap().1) {
        match info[..] {
            ["text"] => {}
            ["sh"] => body
                .lines()
                .filter(|line| !RUN_ELSEWHERE.iter().any(|start| line.starts_with(start)))
                .for_each(|line| shell(&desk, line)),
            ["console"] => transcript(&desk, body),
            _ if is_skirmish(&info) => {}
            [_, path] => append(&desk, path, body),
            [_, path, game] => {
                append(&desk, path, body);
                desk.run(&format!("check {game} --with {path} --no-play")).succeeds();
            }
            _ => panic!("nothing runs this block of {name}:\n{body}"),
        }
    }
}

macro_rules! pages {
    ($($test:ident $name:literal),*) => {
        $(#[test] fn $test() { run($name) })*

        #[test]
        fn no_page_with_examples_is_left_out() {
            for (name, page) in pages() {
                assert!(blocks(&page).next().is_none() || [$($name),*].contains(&&*name), "{name}");
            }
        }
    };
}

pages! {
    readme "README.md", tutorial "docs/tutorial.md", cards "docs/cards.md", games "docs/games.md", decks "docs/decks.md",
    formations "docs/formations.md", scripts "docs/scripts.md", repl "docs/repl.md", playtesting "docs/playtesting.md",
    table "docs/table.md", sheets "docs/sheets.md", performance "docs/performance.md", architecture "docs/architecture.md", attrition "docs/attrition.md",
    wild_spaces "docs/wild-spaces.md", wartime "docs/wartime.md", lanternfall "docs/lanternfall.md"
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        heading
            .to_lowercase()
            .replace(' ', "-")
            .replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for (name, page) in pages() {
        let prose: String = page.split("\n```").step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split(')').next().unwrap())
            .filter(|link| !link.starts_with("https:"))
        {
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(ROOT).join(&name);
            let path = if file.is_empty() { here } else { here.with_file_name(file) };
            let has_part = |text: String| {
                text.lines()
                    .filter(|line| line.starts_with('#'))
                    .any(|line| anchor(line.trim_start_matches(['#', ' '])) == part)
            };
            assert!(
                path.exists() && (part.is_empty() || has_part(std::fs::read_to_string(path).unwrap())),
                "{name}: {link}"
            );
        }
    }
}
