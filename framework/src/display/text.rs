//! Keeps text from files and plugins from acting on a terminal.

/// `text` as one harmless line: control characters, escape codes among them, become `�`.
#[must_use]
pub fn printable(text: &str) -> String {
    text.chars().map(printable_char).collect()
}

/// Like [`printable`], but line breaks stay.
#[must_use]
pub fn printable_lines(text: &str) -> String {
    text.chars().map(|symbol| if symbol == '\n' { symbol } else { printable_char(symbol) }).collect()
}

#[inline]
pub(crate) fn printable_char(symbol: char) -> char {
    let reorders_text = matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if symbol.is_control() || reorders_text { char::REPLACEMENT_CHARACTER } else { symbol }
}
