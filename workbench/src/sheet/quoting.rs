//! Writes cells so that a spreadsheet takes none of them for a formula, and reads such cells back.

fn looks_like_formula(text: &str) -> bool {
    let is_number = text.parse::<i64>().is_ok_and(|number| number.to_string() == text);
    !is_number && text.trim_start_matches('\'').starts_with(['=', '+', '-', '@', '\t', '\r'])
}

fn csv_cell(text: &str) -> String {
    let text = if looks_like_formula(text) { format!("'{text}") } else { text.to_owned() };
    // LibreOffice also splits at `;` and tabs by default, and the `csv` crate would not quote those.
    if text.contains([',', ';', '\t', '"', '\n', '\r']) {
        format!("\"{}\"", text.replace('"', "\"\""))
    } else {
        text
    }
}

/// One row of a CSV file, in which no text can be taken for a formula.
pub fn csv_row(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    cells.into_iter().map(|text| csv_cell(text.as_ref())).collect::<Vec<_>>().join(",")
}

/// A cell's text without the mark that kept it from being a formula, or `None` if it gives no value.
pub(super) fn content(cell: &str) -> Option<&str> {
    let cell = cell.trim();
    match cell.strip_prefix('\'') {
        Some(rest) if looks_like_formula(rest) => Some(rest),
        _ if matches!(cell, "" | "-" | "–" | "—") => None,
        _ => Some(cell),
    }
}
