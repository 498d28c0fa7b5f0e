//! The table's server, spoken to without a browser.

use crate::support::Desk;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

struct Server {
    child: Child,
    links: Value,
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

impl Server {
    fn start(desk: &Desk, arguments: &str) -> Server {
        let mut command = desk.command(&format!("serve {arguments} --port 0 --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        Server { child, links: serde_json::from_str(&line).unwrap() }
    }

    /// The address and the path of a role's link.
    fn link(&self, role: &str) -> (&str, &str) {
        let link = self.links[role].as_str().unwrap().strip_prefix("http://").unwrap();
        link.split_at(link.find('/').unwrap())
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut reply) = (TcpStream::connect(self.link("host").0).unwrap(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n").unwrap();
        stream.read_to_string(&mut reply).unwrap();
        reply[9..12].to_owned()
    }

    fn connect(&self, role: &str, origin: Option<&str>) -> Option<Page> {
        let (address, path) = self.link(role);
        let mut request = format!("ws://{address}{path}socket").into_client_request().unwrap();
        request
            .headers_mut()
            .extend(origin.map(|origin| (tungstenite::http::header::ORIGIN, origin.parse().unwrap())));
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(120))).unwrap();
        let mut page = Page {
            socket: tungstenite::client(request, stream).ok()?.0,
            scene: Value::Null,
            heard: String::new(),
        };
        page.hear();
        Some(page)
    }

    fn page(&self, role: &str) -> Page {
        self.connect(role, None).unwrap()
    }
}

struct Page {
    socket: WebSocket<TcpStream>,
    scene: Value,
    /// Everything that the server has sent.
    heard: String,
}

impl Page {
    /// Reads a message, and gives it if it is an answer.
    fn hear(&mut self) -> Option<Value> {
        let text = self.socket.read().unwrap().into_text().unwrap();
        self.heard += &text;
        let mut message: Value = serde_json::from_str(&text).unwrap();
        assert!(message["broken"].is_null(), "{message}");
        match message.get_mut("scene") {
            Some(scene) => self.scene = scene.take(),
            None => return Some(message),
        }
        None
    }

    fn send(&mut self, message: impl Into<Message>) -> Value {
        self.socket.send(message.into()).unwrap();
        std::iter::repeat_with(|| self.hear()).flatten().next().unwrap()
    }

    fn run(&mut self, line: &str) -> Value {
        self.send(json!({ "ask": "run", "line": line }).to_string())
    }

    #[track_caller]
    fn value(&mut self, line: &str) -> Value {
        let mut answer = self.run(line);
        assert_eq!(answer["ok"], true, "{line}: {answer}");
        answer["value"]["value"].take()
    }
}

#[test]
fn only_a_link_from_our_own_origin_gets_in() {
    let desk = Desk::new();
    let server = Server::start(&desk, "tic-tac-toe");
    let (address, path) = server.link("p1");
    let own = format!("Host: {address}");
    assert!(address.starts_with("127.0.0.1:") && path.len() == 34);
    assert_eq!([path, &format!("{path}app.js")].map(|path| server.status(path, &own)), ["200", "200"]);
    for path in
        ["/", "/app.js", "/socket", &format!("{}/", &path[..32]), &format!("/{}/app.js", "0".repeat(32))]
    {
        assert_eq!(server.status(path, &own), "403", "{path}");
    }
    assert_eq!(server.status(&format!("{path}..%2FCargo.toml"), &own), "404");
    for headers in [
        "Host: evil.example",
        "Host: localhost.evil.example:80",
        "Host: 192.0.2.1",
        &format!("{own}\r\nOrigin: null"),
    ] {
        assert_eq!(server.status(path, headers), "403", "{headers}");
    }
    assert!(server.connect("p1", Some("http://evil.example")).is_none());
    assert!(server.connect("p1", Some("http://127.0.0.1:1")).is_none());
    assert!(server.connect("p1", Some(&format!("http://{address}"))).is_some());
    assert_ne!(Server::start(&desk, "tic-tac-toe").link("p1").1, path);
}

#[test]
fn a_seat_acts_only_for_itself_and_touches_nothing_else() {
    let desk = Desk::new();
    let server = Server::start(&desk, "wartime --blank");
    let [mut host, mut seat, mut spectator] = ["host", "p1", "spectator"].map(|role| server.page(role));
    ["put p1 archer g7", "put p2 orc g1", "live off"].iter().for_each(|line| _ = host.value(line));
    let before = host.value("history");
    for line in [
        "move g1 h1",
        "do move g1 h1",
        "as p2 move g1 h1",
        "together move g1 h1 ; move g7 h7",
        "eval 1",
        "EVAL 1",
        "\"eval\" 1",
        "try eval g1.destroy()",
        "odds move g7 h7",
        "put p1 orc h7",
        "remove g1",
        "set g1.tokens 1",
        "dice 1",
        "undo",
        "restart",
        "wait 5s",
        "speed 100",
        "look all",
        "bot p2 random",
        "save taken",
        "keep taken",
        "load taken",
        "with taken",
        "game hex",
        "hex",
        "reload",
        "history",
        "hint",
        "",
    ] {
        assert_eq!([seat.run(line)["ok"].take(), spectator.run(line)["ok"].take()], [false, false], "{line}");
    }
    let save = host.send(r#"{"ask": "save"}"#)["value"].take();
    assert_eq!(seat.send(r#"{"ask": "save"}"#)["ok"], false);
    assert_eq!(
        seat.send(json!({ "ask": "load", "text": save.as_str().unwrap()[..100] }).to_string())["error"],
        "only the host saves and loads"
    );
    assert_eq!(spectator.run("move g7 h7")["ok"], false);
    assert!(host.value("history") == before && !desk.path("taken").exists());
    seat.value("move g7 h7");
    assert_eq!(spectator.value("get h7.card"), "archer");
    for secret in ["host", "p2"].map(|role| server.link(role).1) {
        assert!(!seat.heard.contains(secret) && !spectator.heard.contains(secret));
    }
}

#[test]
fn a_seat_is_sent_nothing_of_what_it_cannot_see() {
    let desk = Desk::new();
    let server = Server::start(&desk, "lanternfall --blank --look all");
    let [mut host, mut first, mut second, mut spectator] =
        ["host", "p1", "p2", "spectator"].map(|role| server.page(role));
    for line in [
        "put p1 lantern d1",
        "put p2 lantern d7",
        "put p2 stalker d6",
        "put p2 pit d5",
        "put p2 mauler in p2.deck",
    ] {
        host.value(line);
    }
    first.value("end");
    for page in [&mut first, &mut second, &mut spectator] {
        for word in ["d5", "#4", "#5", "p2.hand/1"] {
            page.send(json!({ "ask": "card", "word": word }).to_string());
        }
        (0..8).for_each(|moment| _ = page.send(json!({ "ask": "past", "moment": moment }).to_string()));
        page.send(r#"{"ask": "stage", "threads": [["play"]]}"#);
        ["why", "status", "board", "legal", "why not as p2 play gust d6"]
            .iter()
            .for_each(|line| _ = page.run(line));
    }
    let knows = |page: &Page| ["\"pit\"", "mauler"].map(|card| page.heard.to_lowercase().contains(card));
    assert_eq!([&first, &second, &spectator].map(knows), [[false; 2], [true; 2], [false; 2]]);
}

#[test]
fn a_malformed_message_gets_an_error_and_changes_nothing() {
    let desk = Desk::new();
    let server = Server::start(&desk, "tic-tac-toe");
    let [mut host, mut seat] = ["host", "p1"].map(|role| server.page(role));
    host.value("place a1");
    let nested = "[".repeat(5000);
    for text in [
        "",
        "{",
        "null",
        "[]",
        r#"{"ask": "fly"}"#,
        r#"{"ask": "run", "line": 7}"#,
        r#"{"ask": "past", "moment": -1}"#,
        r#"{"ask": "card", "word": ""}"#,
        r#"{"ask": "load", "text": "{}"}"#,
        &nested,
    ] {
        assert!(host.send(text)["error"].is_string(), "{text}");
    }
    assert_eq!(host.send(vec![0xff, 0])["ok"], false);
    assert_eq!(host.send(r#"{"ask": "past", "moment": 18446744073709551615}"#)["value"]["moment"], 1);
    assert_eq!(
        host.send(r#"{"ask": "stage", "threads": [[], ["place", "", "é"]]}"#)["value"][1]["is_whole"],
        false
    );
    // A connection that is dropped for its size may be reset before the error can be read.
    _ = seat
        .socket
        .send(json!({ "ask": "run", "line": format!("status{}", " ".repeat(20_000)) }).to_string().into());
    assert!(
        std::iter::from_fn(|| seat.socket.read().ok())
            .all(|message| !message.to_string().contains("\"ok\":true"))
    );
    let mut flood = server.page("spectator");
    assert!((0..50_000).any(|_| flood.send("{}")["error"].as_str().unwrap().contains("too many")));
    assert_eq!(host.value("history"), json!(["do place a1"]));
}

#[test]
fn the_table_answers_while_a_bot_thinks() {
    let desk = Desk::new();
    let server = Server::start(&desk, "hex --set size=19 --bot p1=mcts:100000");
    let mut host = server.page("host");
    assert_eq!(host.value("history"), json!([]));
    host.value("game tic-tac-toe --bot p2=greedy");
    host.value("place b2");
    while host.scene["moment"] != 2 {
        host.hear();
    }
}

#[test]
fn a_bot_on_the_live_clock_takes_its_time_and_adds_nothing_while_idle() {
    let desk = Desk::new();
    let server = Server::start(&desk, "wartime --bot p2=random --live --speed 40 --delay 4s");
    let mut host = server.page("host");
    while host.scene["time"].as_u64().unwrap() < 40_000 {
        host.hear();
    }
    let history: Vec<String> = serde_json::from_value(host.value("history")).unwrap();
    let first_wait =
        history[0].strip_prefix("wait ").and_then(sandtable_engine::state::Millis::parse).unwrap();
    assert!(first_wait.0 >= 4000 && history[1].starts_with("as p2"), "{history:?}");
    // Each action has a wait before it, and its timer another.
    assert!(
        history.len() <= 3 * history.iter().filter(|line| line.starts_with("as p2")).count() + 1,
        "{history:?}"
    );
}

#[test]
fn a_refused_action_on_a_running_clock_leaves_no_trace() {
    let desk = Desk::new();
    let server = Server::start(&desk, "wartime --live --speed 0.1");
    let [mut host, mut seat] = ["host", "p1"].map(|role| server.page(role));
    (0..20).for_each(|_| assert_eq!(seat.run("move a7 a8")["ok"], false));
    assert_eq!(host.value("history"), json!([]));
}

#[test]
fn each_new_game_is_dealt_afresh_and_waits_to_be_started() {
    let desk = Desk::new();
    let server = Server::start(&desk, "lanternfall --players 4");
    let mut host = server.page("host");
    host.value("game lanternfall --players 4 --look p4 --blank --bot p3=busy");
    host.value("option players 2");
    assert_eq!(host.value("look"), "onlooker");
    assert_ne!(host.value("restart")["seed"], host.value("restart")["seed"]);
    host.value("game wartime --seed 7");
    assert_eq!(host.scene["clock"]["mode"], "paused");
    server.page("p2").value("resume");
    assert_eq!((&host.value("restart")["seed"], &host.scene["clock"]["mode"]), (&json!(7), &json!("paused")));
}

#[test]
fn a_killed_table_goes_on_with_its_clock_stopped() {
    let desk = Desk::new();
    let server = Server::start(&desk, "wartime --bot p2=greedy");
    let mut host = server.page("host");
    ["live off", "bot p2 off", "wait 7s", "put p1 orc g7", "status"]
        .iter()
        .for_each(|line| _ = host.value(line));
    let (position, path) = (host.value("position"), server.link("p1").1.to_owned());
    drop(server);
    let server = Server::start(&desk, "wartime --bot p2=greedy");
    let mut host = server.page("host");
    assert_eq!((host.value("position"), server.link("p1").1), (position.clone(), &*path));
    assert_eq!(host.scene["clock"], json!({ "mode": "paused", "now": 7000, "speed": 1.0 }));
    assert_eq!(host.scene["players"][1]["bot"], Value::Null);
    drop(server);
    let server = Server::start(&desk, "wartime --bot p2=greedy --fresh");
    assert!(server.page("host").value("position") != position && server.link("p1").1 != path);
}
