//! From a line of input to keys.

use delve_framework::prelude::{Direction, Key};

/// One thing that a line asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    Press(Key),
    Screen,
}

const NAMED: [(&str, Request); 11] = [
    ("`", Request::Screen),
    ("{screen}", Request::Screen),
    ("{enter}", Request::Press(Key::Enter)),
    ("{esc}", Request::Press(Key::Escape)),
    ("{tab}", Request::Press(Key::Tab)),
    ("{backspace}", Request::Press(Key::Backspace)),
    ("{up}", Request::Press(Key::Arrow(Direction::North))),
    ("{down}", Request::Press(Key::Arrow(Direction::South))),
    ("{left}", Request::Press(Key::Arrow(Direction::West))),
    ("{right}", Request::Press(Key::Arrow(Direction::East))),
    ("\t", Request::Press(Key::Tab)),
];

/// The line's end only sends the line, so Enter is a line with nothing on it.
///
/// A name in braces that is not known is the error: its letters would be moves that cannot be taken back.
pub fn parse(line: &str) -> Result<Vec<Request>, String> {
    let mut rest = line.trim_end_matches(['\r', '\n']);
    if rest.is_empty() {
        return Ok(vec![Request::Press(Key::Enter)]);
    }
    let mut requests = Vec::new();
    while let Some(first) = rest.chars().next() {
        let (length, request) = match NAMED.iter().find(|(name, _)| rest.starts_with(name)) {
            Some(&(name, request)) => (name.len(), request),
            None if first == '{' => return Err(rest.split_inclusive('}').take(1).collect()),
            None if rest.starts_with("\x1b[") => return Err("an arrow or function key".into()),
            None if first == '\x1b' => (1, Request::Press(Key::Escape)),
            None => (first.len_utf8(), Request::Press(Key::Char(first))),
        };
        requests.push(request);
        rest = &rest[length..];
    }
    Ok(requests)
}

/// The names that may stand in braces.
pub fn names() -> String {
    NAMED.iter().map(|&(name, _)| name).filter(|name| name.starts_with('{')).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::Request::*;
    use super::*;

    #[test]
    fn characters_are_keys_and_an_empty_line_is_enter() {
        assert_eq!(parse("i`{esc}\r\n"), Ok(vec![Press(Key::Char('i')), Screen, Press(Key::Escape)]));
        assert_eq!(parse("\n"), Ok(vec![Press(Key::Enter)]));
    }

    #[test]
    fn a_misspelt_name_presses_nothing() {
        assert_eq!(parse("h{lfet}h"), Err("{lfet}".into()));
    }
}
