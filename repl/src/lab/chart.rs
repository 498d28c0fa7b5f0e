//! The report's charts, as SVG.

use super::figures::{percent, spread};
use super::results::Version;
use html_escape::encode_text as escaped;
use sandtable_engine::playtest::Interval;
use std::collections::BTreeMap;

/// A full chart's size, and the edges of its plot.
const SIZE: (f64, f64) = (720.0, 260.0);
const LEFT: f64 = 52.0;
const RIGHT: f64 = 704.0;
const TOP: f64 = 14.0;
const BOTTOM: f64 = 214.0;

fn svg(class: &str, (width, height): (f64, f64), label: &str, body: &str) -> String {
    let label = html_escape::encode_double_quoted_attribute(label);
    format!(
        r#"<svg class="{class}" viewBox="0 0 {width:.0} {height:.0}" role="img" aria-label="{label}">{body}</svg>"#
    )
}

fn line(class: &str, (x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    format!(r#"<line class="{class}" x1="{x1:.1}" y1="{y1:.1}" x2="{x2:.1}" y2="{y2:.1}"/>"#)
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escaped(text))
}

fn rule(y: f64, text: &str) -> String {
    line("grid", (LEFT, y), (RIGHT, y)) + label(LEFT - 8.0, y + 4.0, "end", text).as_str()
}

/// A share from 0 to 100% with its interval, to sit in a table's row.
pub(super) fn bar(share: Interval, even: Option<f64>) -> String {
    let x = |share: f64| 4.0 + 192.0 * share;
    let body = [
        r#"<rect class="track" x="4" y="3" width="192" height="12"/>"#.to_owned(),
        format!(r#"<rect class="fill" x="4" y="3" width="{:.1}" height="12"/>"#, 192.0 * share.value),
        even.map(|even| line("even", (x(even), 0.0), (x(even), 18.0))).unwrap_or_default(),
        line("whisker", (x(share.low), 9.0), (x(share.high), 9.0)),
        [share.low, share.high].map(|end| line("whisker", (x(end), 5.0), (x(end), 13.0))).concat(),
    ];
    svg("bar", (200.0, 18.0), &spread(share), &body.concat())
}

/// How many games had each length.
pub(super) fn histogram(lengths: &BTreeMap<u64, u64>, unit: &str) -> String {
    const MOST_BARS: u64 = 40;
    let Some((&first, &last)) = lengths.keys().next().zip(lengths.keys().next_back()) else {
        return String::new();
    };
    let step = (last - first) / MOST_BARS + 1;
    let mut bars = vec![0; ((last - first) / step + 1) as usize];
    lengths.iter().for_each(|(length, games)| bars[((length - first) / step) as usize] += games);
    let tallest = bars.iter().copied().max().unwrap_or(0).max(1).next_multiple_of(4);
    let y = |games: u64| BOTTOM - (BOTTOM - TOP) * games as f64 / tallest as f64;
    let width = ((RIGHT - LEFT) / bars.len() as f64).min(80.0);
    let rules = (0..=4).map(|quarter| tallest / 4 * quarter).map(|games| rule(y(games), &games.to_string()));
    let columns = bars.iter().enumerate().map(|(at, &games)| {
        let (x, from) = (LEFT + width * at as f64, first + step * at as u64);
        let span = if step == 1 { from.to_string() } else { format!("{from} to {}", from + step - 1) };
        let tick = (at % bars.len().div_ceil(14) == 0).then(|| label(x + width / 2.0, BOTTOM + 18.0, "middle", &from.to_string()));
        format!(
            r#"<rect class="fill" x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}"><title>{span}: {games} games</title></rect>{}"#,
            x + 1.0,
            y(games),
            width - 2.0,
            BOTTOM - y(games),
            tick.unwrap_or_default()
        )
    });
    let axis =
        label((LEFT + RIGHT) / 2.0, SIZE.1 - 6.0, "middle", &format!("games by their length in {unit}"));
    svg("chart", SIZE, "Game lengths", &rules.chain(columns).chain([axis]).collect::<String>())
}

/// A score for each value of a sweep, with a band for the intervals.
pub(super) fn curve(points: &[(&str, Interval)], even: f64, best: Option<usize>, subject: &str) -> String {
    let x = |at: usize| LEFT + (RIGHT - LEFT) * (at as f64 + 0.5) / points.len() as f64;
    let y = |share: f64| BOTTOM - (BOTTOM - TOP) * share;
    let path = |pick: fn(&Interval) -> f64| {
        points.iter().enumerate().map(move |(at, (_, score))| format!("{:.1},{:.1} ", x(at), y(pick(score))))
    };
    let rules = [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| rule(y(share), &percent(share).replace(".0", "")));
    let band: String = path(|score| score.high).chain(path(|score| score.low).rev()).collect();
    let dots = points.iter().enumerate().map(|(at, (value, score))| {
        let (class, size) = if best == Some(at) { ("best", 7) } else { ("dot", 4) };
        let tick =
            (at % points.len().div_ceil(16) == 0).then(|| label(x(at), BOTTOM + 18.0, "middle", value));
        format!(
            r#"<circle class="{class}" cx="{:.1}" cy="{:.1}" r="{size}"><title>{}: {}</title></circle>{}"#,
            x(at),
            y(score.value),
            escaped(value),
            spread(*score),
            tick.unwrap_or_default()
        )
    });
    let body = [
        rules.concat(),
        format!(r#"<polygon class="band" points="{band}"/>"#),
        line("even", (LEFT, y(even)), (RIGHT, y(even))),
        format!(r#"<polyline class="trend" points="{}"/>"#, path(|score| score.value).collect::<String>()),
        dots.collect(),
        label((LEFT + RIGHT) / 2.0, SIZE.1 - 6.0, "middle", subject),
    ];
    svg("chart", SIZE, "The score for each value", &body.concat())
}

/// The board, with each cell the darker the more actions were aimed at it.
pub(super) fn heat_map(version: &Version, counts: &[u64]) -> String {
    const CELL: f64 = 36.0;
    let (across, down) = if version.is_hex { (CELL / 2.0, CELL * 0.866) } else { (CELL, CELL) };
    let (xs, ys) = (
        || version.cells.iter().map(|it| f64::from(it.2)),
        || version.cells.iter().map(|it| f64::from(it.3)),
    );
    let (left, right, top) =
        (xs().fold(f64::MAX, f64::min), xs().fold(0.0, f64::max), ys().fold(0.0, f64::max));
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let corners =
        if version.is_hex { "0,-20 17,-10 17,10 0,20 -17,10 -17,-10" } else { "-17,-17 17,-17 17,17 -17,17" };
    let cell = |(at, name, x, y): &(usize, String, i32, i32)| {
        let (count, name) = (counts.get(*at).copied().unwrap_or(0), escaped(name));
        let heat = (count as f64 / most as f64).sqrt();
        format!(
            r#"<g transform="translate({:.1} {:.1})"><title>{name}: {count}</title><polygon points="{corners}" fill="hsl({:.0} 75% {:.0}%)"/><text y="4" class="{}">{name}</text></g>"#,
            22.0 + (f64::from(*x) - left) * across,
            22.0 + (top - f64::from(*y)) * down,
            45.0 - 35.0 * heat,
            96.0 - 64.0 * heat,
            if heat > 0.65 { "light" } else { "dark" },
        )
    };
    let size = (44.0 + (right - left) * across, 44.0 + top * down);
    svg("heat", size, "Where actions were aimed", &version.cells.iter().map(cell).collect::<String>())
}
