//! Runs the examples in the manual, each page in a folder of its own and in order.
//!
//! - A block with a path after its language is added to that file. With a game after the path, it is also
//!   checked as a pack for that game. With `replaced` there instead, it takes the place of the file's text.
//! - In an `sh` block every `sandtable` line must succeed, though a batch is cut to two games.
//! - A `console` block is one command, what is typed after each `>`, and what it prints; `...` skips lines.

use crate::support::{Desk, ROOT, Server, list};
use sandtable_workbench::commands::words;
use std::io::Write;
use std::path::Path;
use std::process::Stdio;

/// The game that the reference pages add up to.
const SKIRMISH: &str = "rules/skirmish/";
/// What other tests, `.ci/run` or the benchmarks run.
const RUN_ELSEWHERE: [&str; 5] = ["cargo ", "pip ", "python ", "parallel ", "sandtable merge shard-*"];

struct Page {
    /// Its path from the root of the repository.
    name: String,
    text: String,
}

/// A fenced block of a page.
struct Block<'a> {
    /// The words after the opening fence.
    info: Vec<&'a str>,
    body: &'a str,
}

impl Block<'_> {
    fn is_part_of_skirmish(&self) -> bool {
        self.info.get(1).is_some_and(|path| path.starts_with(SKIRMISH))
    }
}

impl Page {
    fn read(path: &Path) -> Page {
        Page {
            name: path.strip_prefix(ROOT).unwrap().to_str().unwrap().replace('\\', "/"),
            text: std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"),
        }
    }

    fn blocks(&self) -> Vec<Block<'_>> {
        let mut blocks = Vec::new();
        for fenced in self.text.split("\n```").skip(1).step_by(2) {
            let (info, body) = fenced.split_once('\n').unwrap();
            blocks.push(Block { info: info.split(' ').collect(), body });
        }
        blocks
    }

    /// All that is outside its blocks.
    fn prose(&self) -> String {
        self.text.split("\n```").step_by(2).collect()
    }
}

fn pages() -> Vec<Page> {
    let mut paths = list(Path::new(ROOT).join("docs"), &["md"]);
    paths.push(Path::new(ROOT).join("README.md"));
    paths.iter().map(|path| Page::read(path)).collect()
}

fn append(desk: &Desk, path: &str, body: &str) {
    match std::fs::read_to_string(desk.path(path)) {
        Ok(before) => desk.write(path, format!("{before}\n{body}\n")),
        Err(_) => desk.write(path, format!("{body}\n")),
    };
}

fn run_shell_line(desk: &Desk, line: &str) {
    if RUN_ELSEWHERE.iter().any(|start| line.starts_with(start)) {
        return;
    }
    let line = line.strip_prefix("sandtable ").unwrap_or_else(|| panic!("nothing runs `{line}`"));
    let uncommented = line.split(" #").next().unwrap();
    let redirection = uncommented.split_once(" > ");
    let command = match redirection {
        Some((command, _)) => command,
        None => line,
    };
    let mut words = words(&command.replace("0.0.0.0", "127.0.0.1").replace(" --live", ""));
    if words[0] != "find"
        && let Some(flag) = words.iter().position(|word| word == "--games")
    {
        words[flag + 1] = "2".to_owned();
    }
    let arguments = words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(" ");
    if words[0] == "serve" || words[0].contains('.') {
        Server::start(desk, &arguments);
        return;
    }
    let ran = desk.run(&arguments);
    assert_eq!(ran.status, 0, "{command}\n{}", ran.err);
    if let Some((_, file)) = redirection {
        desk.write(file.trim(), &ran.out);
    }
}

/// What follows the prompt, if a line of a transcript has one.
fn typed_in(line: &str) -> Option<&str> {
    let (prompt, typed) = line.split_once("> ")?;
    let is_prompt = prompt.chars().all(|letter| letter.is_alphabetic() || " :".contains(letter));
    if is_prompt { Some(typed) } else { None }
}

/// All that a command prints on either stream, in order. It must succeed.
fn output_of(desk: &Desk, command: &str, input: &str) -> String {
    let file = std::fs::File::create(desk.path(".output")).unwrap();
    let mut child = desk
        .command(command)
        .stdin(Stdio::piped())
        .stdout(file.try_clone().unwrap())
        .stderr(file)
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{command}\n{}", desk.read(".output"));
    desk.read(".output")
}

fn check_transcript(desk: &Desk, body: &str) {
    let body = body.replace("\\\n", "");
    let (command, rest) = body.strip_prefix("$ sandtable ").unwrap().split_once('\n').unwrap();
    let mut input = String::new();
    let mut shown = String::new();
    for line in rest.lines() {
        match typed_in(line) {
            Some(typed) => input += &format!("{typed}\n"),
            None => shown += &format!("{line}\n"),
        }
    }

    let printed = output_of(desk, command, &input);
    let mut left = printed.as_str();
    for (index, stretch) in shown.split("...\n").enumerate() {
        let found = if index == 0 {
            left.strip_prefix(stretch)
        } else {
            left.split_once(stretch).map(|(_, after)| after)
        };
        left = found.unwrap_or_else(|| panic!("`{command}` does not print\n{stretch}\nbut\n{printed}"));
    }
    assert!(left.is_empty() || shown.ends_with("...\n"), "`{command}` also prints\n{left}");
}

/// A copy of the games, and the one that the reference pages add up to.
fn desk_with_skirmish(pages: &[Page]) -> Desk {
    let desk = Desk::new();
    for block in pages.iter().flat_map(Page::blocks) {
        if block.is_part_of_skirmish() {
            append(&desk, block.info[1], block.body);
        }
    }
    desk
}

fn run(name: &str) {
    let pages = pages();
    let desk = if name == "docs/first-game.md" { Desk::empty() } else { desk_with_skirmish(&pages) };
    let page = pages.iter().find(|page| page.name == name).unwrap();
    for block in page.blocks() {
        match block.info[..] {
            ["text"] => {}
            ["sh"] => {
                for line in block.body.lines() {
                    run_shell_line(&desk, line);
                }
            }
            ["console"] => check_transcript(&desk, block.body),
            _ if block.is_part_of_skirmish() => {}
            [_, path] => append(&desk, path, block.body),
            [_, path, "replaced"] => {
                desk.write(path, format!("{}\n", block.body));
            }
            [_, path, game] => {
                append(&desk, path, block.body);
                desk.run(&format!("check {game} --with {path} --no-play")).succeeds();
            }
            _ => panic!("nothing runs this block of {name}:\n{}", block.body),
        }
    }
}

macro_rules! pages {
    ($($test:ident $name:literal),*) => {
        $(#[test] fn $test() { run($name) })*

        #[test]
        fn no_page_with_examples_is_left_out() {
            for page in pages() {
                assert!(page.blocks().is_empty() || [$($name),*].contains(&&*page.name), "{}", page.name);
            }
        }
    };
}

pages! {
    readme "README.md",
    first_game "docs/first-game.md",
    toml_and_rhai "docs/toml-and-rhai.md",
    bots "docs/bots.md",
    cards "docs/cards.md",
    games "docs/games.md",
    guidance "docs/guidance.md",
    maps "docs/maps.md",
    ground "docs/ground.md",
    recipes "docs/recipes.md",
    turns "docs/turns.md",
    decks "docs/decks.md",
    formations "docs/formations.md",
    stacks "docs/stacks.md",
    scripts "docs/scripts.md",
    repl "docs/repl.md",
    checking "docs/checking.md",
    playtesting "docs/playtesting.md",
    table "docs/table.md",
    far_away "docs/far-away.md",
    sheets "docs/sheets.md",
    printing "docs/printing.md",
    performance "docs/performance.md",
    architecture "docs/architecture.md",
    attrition "docs/attrition.md",
    wild_spaces "docs/wild-spaces.md",
    wartime "docs/wartime.md",
    live_clock "docs/live-clock.md",
    troubleshooting "docs/troubleshooting.md",
    lanternfall "docs/lanternfall.md",
    bridgehead "docs/bridgehead.md",
    barrow "docs/barrow.md"
}

/// What a link puts after `#` to lead to a heading.
fn anchor(heading: &str) -> String {
    let title = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}

fn has_anchor(path: &Path, wanted: &str) -> bool {
    let text = std::fs::read_to_string(path).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor(line) == wanted)
}

#[test]
fn every_link_leads_somewhere() {
    for page in pages() {
        for rest in page.prose().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            if link.starts_with("https:") {
                continue;
            }
            let (file, part) = link.split_once('#').unwrap_or((link, ""));
            let here = Path::new(ROOT).join(&page.name);
            let path = if file.is_empty() { here } else { here.with_file_name(file) };
            assert!(path.exists() && (part.is_empty() || has_anchor(&path, part)), "{}: {link}", page.name);
        }
    }
}
