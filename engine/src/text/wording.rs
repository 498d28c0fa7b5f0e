//! Small pieces of wording that messages share.

/// "a, b and c", with `last` as the final joining word.
pub fn join<S: AsRef<str>>(items: &[S], last: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        None => String::new(),
        Some((only, [])) => (*only).to_owned(),
        Some((end, rest)) => format!("{} {last} {end}", rest.join(", ")),
    }
}

/// Text with its first letter in capitals.
pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    let Some(first) = characters.next() else { return String::new() };
    let mut result: String = first.to_uppercase().collect();
    result.push_str(characters.as_str());
    result
}

/// Text with a `?` for each byte of any character that a terminal would act on, so that offsets hold.
pub(crate) fn sanitise(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if controls_terminal(character) {
            safe.extend(std::iter::repeat_n('?', character.len_utf8()));
        } else {
            safe.push(character);
        }
    }
    safe
}

fn controls_terminal(character: char) -> bool {
    let sets_text_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (character.is_control() && character != '\t') || sets_text_direction
}
