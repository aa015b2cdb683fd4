//! Breaking styled text into rows.

use std::{iter, mem};

use ratatui::text::{Line, Span};

/// Fills rows of this width with words. A word that is longer than a row is cut, so nothing is lost.
pub fn wrap<'a>(spans: impl IntoIterator<Item = Span<'a>>, width: u16) -> Vec<Line<'static>> {
    let width = usize::from(width.max(1));
    let mut rows = Vec::new();
    let mut row = Line::default();
    let mut used = 0;
    for span in spans {
        for piece in span.content.split_inclusive(' ').flat_map(|word| pieces(word, width)) {
            // Spaces may hang over the end of a row.
            let letters = piece.trim_end();
            let needed = Span::raw(letters).width();
            if needed > 0 && used + needed > width {
                rows.push(mem::take(&mut row));
                used = 0;
            }
            let spaces = piece.len() - letters.len();
            used += needed + spaces;
            match row.spans.last_mut() {
                Some(last) if last.style == span.style => *last.content.to_mut() += piece,
                _ => row.push_span(Span::styled(piece.to_owned(), span.style)),
            }
        }
    }
    rows.push(row);
    rows
}

pub fn widest(rows: &[Line]) -> usize {
    rows.iter().map(Line::width).max().unwrap_or(0)
}

/// Cuts a word into pieces that fit in a row. It goes by bytes, since no character is wider on screen than that.
fn pieces(mut word: &str, width: usize) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let (piece, rest) = word.split_at(word.ceil_char_boundary(width));
        word = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_stay_whole_unless_a_row_cannot_hold_them() {
        let rows = wrap(["The rat ", "bites you. ", "Aaaaaaaaaaaargh"].map(Span::raw), 10);
        let rows: Vec<_> = rows.iter().map(|row| row.to_string().trim_end().to_owned()).collect();
        assert_eq!(rows, ["The rat", "bites you.", "Aaaaaaaaaa", "aargh"]);
    }
}
