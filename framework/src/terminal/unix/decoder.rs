//! Cutting a terminal's bytes into characters and escape sequences.
//!
//! A sequence is cut by its shape, as ECMA-48 gives it, and not by its meaning. So an unknown one is dropped whole, and
//! takes nothing after it along.
//!
//! ```text
//! ESC [ 1 ; 2 A   ESC [ 9 9 z   é   ESC O E   ESC      j
//! Shift-Up        unknown       é   keypad 5  Escape   j
//! ```

use super::sequence;
use crate::display::{Input, Key};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// No sequence is longer, so endless input cannot fill the memory.
const LONGEST: usize = 4096;

/// Keeps the start of a sequence until the rest arrives.
#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// A terminal marks a paste only if it was asked to, which a program does to have it dropped.
    in_paste: bool,
}

/// One character or sequence: how many bytes it takes, and what it stands for.
struct Token {
    length: usize,
    input: Option<Input>,
}

const ESCAPE_KEY: Token = Token { length: 1, input: Some(Input::Key(Key::Escape)) };

impl Decoder {
    /// The inputs that these bytes complete. `more_may_follow` says that they filled the reader's buffer.
    pub fn feed(&mut self, bytes: &[u8], more_may_follow: bool) -> Vec<Input> {
        self.pending.extend(bytes);
        self.decode(|rest| {
            // A terminal sends a sequence in one piece, so the Escape key need not wait.
            let is_escape_key = rest == [ESC] && !more_may_follow;
            is_escape_key || rest.len() > LONGEST
        })
    }

    /// Whether it holds the start of something.
    pub fn is_waiting(&self) -> bool {
        !self.pending.is_empty()
    }

    /// The inputs in what it holds, now that the rest is not coming.
    pub fn give_up(&mut self) -> Vec<Input> {
        self.decode(|_| true)
    }

    fn decode(&mut self, gives_up: impl Fn(&[u8]) -> bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        let mut rest = &self.pending[..];
        while !rest.is_empty() {
            let token = match first_token(rest) {
                Some(token) => token,
                None if gives_up(rest) => unfinished(rest),
                None => break,
            };
            match &rest[..token.length] {
                PASTE_START => self.in_paste = true,
                PASTE_END => self.in_paste = false,
                // Ctrl-C is heard even in a paste: should its end get lost, there is still a way out.
                _ if self.in_paste && token.input != Some(Input::Key(Key::Ctrl('c'))) => {}
                _ => inputs.extend(token.input),
            }
            rest = &rest[token.length..];
        }
        self.pending = rest.to_vec();
        inputs
    }
}

/// `None` if the bytes end in the middle of it.
fn first_token(bytes: &[u8]) -> Option<Token> {
    match *bytes {
        [ESC, b'[', b'M', button, x, y, ..] => Some(Token { length: 6, input: sequence::old_mouse(button, x, y) }),
        // The Linux console's F1 to F5.
        [ESC, b'[', b'[', _, ..] => Some(Token { length: 4, input: None }),
        [ESC] | [ESC, b'[', b'M' | b'[', ..] => None,
        [ESC, b'[' | b'O', ..] => control_sequence(bytes),
        [ESC, b']' | b'P' | b'_' | b'^', ..] => control_string(bytes),
        // A key that follows Escape closely looks the same as that key with Alt.
        [ESC, ..] => Some(ESCAPE_KEY),
        _ => character(bytes),
    }
}

/// What to make of the start of something whose rest never came.
fn unfinished(bytes: &[u8]) -> Token {
    match bytes {
        // It was the Escape key, and what follows was typed.
        [ESC, rest @ ..] if !matches!(rest, [b'[', _, ..]) => ESCAPE_KEY,
        _ => Token { length: bytes.len(), input: None },
    }
}

/// `ESC [` or `ESC O`, some parameters, and the byte that says what they are for.
fn control_sequence(bytes: &[u8]) -> Option<Token> {
    let body = &bytes[2..];
    // rxvt ends some keys with `$`, which in a terminal's replies comes before the last byte.
    let is_last = |&byte: &u8| !(b' '..=b'?').contains(&byte) || byte == b'$' && body[0] != b'?';
    let end = body.iter().position(is_last)?;
    let parameters = &body[..end];
    let last = body[end];
    Some(match bytes[1] {
        // Ctrl-C or another sequence has cut it short, and must be heard.
        _ if !last.is_ascii_graphic() => Token { length: 2 + end, input: None },
        b'[' => Token { length: 3 + end, input: sequence::csi(parameters, last) },
        _ => Token { length: 3 + end, input: sequence::ss3(last) },
    })
}

/// A terminal's reply in words, such as its name or a colour, ended by a bell or by `ESC \`.
fn control_string(bytes: &[u8]) -> Option<Token> {
    let end = 2 + bytes[2..].iter().position(u8::is_ascii_control)?;
    match bytes[end..] {
        [BELL, ..] => Some(Token { length: end + 1, input: None }),
        [ESC, b'\\', ..] => Some(Token { length: end + 2, input: None }),
        [ESC] => None,
        _ => Some(ESCAPE_KEY),
    }
}

fn character(bytes: &[u8]) -> Option<Token> {
    let start = &bytes[..bytes.len().min(char::MAX_LEN_UTF8)];
    match start.utf8_chunks().next()?.valid().chars().next() {
        Some(symbol) => Some(Token { length: symbol.len_utf8(), input: key(symbol).map(Input::Key) }),
        // The error has no length while more bytes could still make a character.
        None => Some(Token { length: str::from_utf8(start).err()?.error_len()?, input: None }),
    }
}

fn key(symbol: char) -> Option<Key> {
    match symbol {
        '\r' | '\n' => Some(Key::Enter),
        '\t' => Some(Key::Tab),
        '\x08' | '\x7f' => Some(Key::Backspace),
        '\x01'..='\x1a' => Some(Key::Ctrl(char::from(b'a' + symbol as u8 - 1))),
        _ if symbol.is_control() => None,
        _ => Some(Key::Char(symbol)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::display::Button;
    use crate::grid::{Direction, Pos};

    /// What comes at once, with no wait for more.
    fn decoded(bytes: impl AsRef<[u8]>) -> Vec<Input> {
        Decoder::default().feed(bytes.as_ref(), false)
    }

    fn typed(text: &str) -> Vec<Input> {
        text.chars().map(|symbol| Input::Key(if symbol == '\x1b' { Key::Escape } else { Key::Char(symbol) })).collect()
    }

    #[test]
    fn keypad_5_is_5_on_every_terminal() {
        for sequence in ["\x1b[E", "\x1bOE", "\x1b[G", "\x1bOG", "\x1bOu", "\x1b[1;2E", "\x1b[57427u"] {
            assert_eq!(decoded(sequence), typed("5"), "{sequence:?}");
        }
    }

    #[test]
    fn a_marked_paste_is_dropped_even_in_pieces() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.feed(b"a\x1b[200~Qy", false), typed("a"));
        assert_eq!(decoder.feed(b"\rS\x1b[201~b", false), typed("b"));
    }

    #[test]
    fn the_keys_round_it_are_directions() {
        let xterm = "\x1b[A\x1b[5~\x1b[C\x1b[6~\x1b[B\x1b[F\x1b[D\x1b[H";
        let application_mode = "\x1bOA\x1b[5~\x1bOC\x1b[6~\x1bOB\x1bOF\x1bOD\x1bOH";
        let linux = "\x1b[A\x1b[5~\x1b[C\x1b[6~\x1b[B\x1b[4~\x1b[D\x1b[1~";
        let rxvt = "\x1b[A\x1b[5~\x1b[C\x1b[6~\x1b[B\x1b[8~\x1b[D\x1b[7~";
        for keys in [xterm, application_mode, linux, rxvt] {
            assert_eq!(decoded(keys), Direction::ALL.map(Key::Arrow).map(Input::Key), "{keys:?}");
        }
        let xterm = "\x1b[1;2A\x1b[5;2~\x1b[1;2C\x1b[6;2~\x1b[1;2B\x1b[1;2F\x1b[1;6D\x1b[1;2H";
        let rxvt = "\x1b[a\x1b[5$\x1b[c\x1b[6$\x1b[b\x1b[8$\x1b[d\x1b[7$";
        for keys in [xterm, rxvt] {
            assert_eq!(decoded(keys), Direction::ALL.map(Key::ShiftArrow).map(Input::Key), "{keys:?}");
        }
    }

    #[test]
    fn modifiers_never_turn_into_steps() {
        let keys = [Key::Backspace, Key::Enter, Key::Ctrl('k'), Key::Char('S')];
        assert_eq!(decoded("\x08\n\x0b\x1cS"), keys.map(Input::Key));
    }

    #[test]
    fn escape_needs_no_wait_and_is_not_lost_before_another_key() {
        for keys in ["\x1b", "\x1b\x1b", "\x1bj", "\x1bé"] {
            assert_eq!(decoded(keys), typed(keys));
        }
    }

    #[test]
    fn the_mouse_is_read_in_both_encodings() {
        let at = Pos::new(2, 6);
        let inputs = [Input::Click(at, Button::Left), Input::Drag(at, Button::Right), Input::Scroll(-1)];
        assert_eq!(decoded("\x1b[<0;3;7M\x1b[<0;3;7m\x1b[<1;3;7M\x1b[<34;3;7M\x1b[<64;3;7M"), inputs);
        assert_eq!(decoded("\x1b[M #'\x1b[M##'\x1b[MB#'\x1b[M`#'"), inputs);
    }

    #[test]
    fn what_is_unknown_takes_no_key_along() {
        let keys = ["\x1b[15~", "\x1bOP", "\x1b[[A", "\x1b[2$", "\x1b[Z", "\x1b[99999999999999;2z", "\x1b[<0;0;0M"];
        let replies = ["\x1b[?1;2c", "\x1b[?2026;2$y", "\x1b[>1;2;3c", "\x1b]11;rgb:0/0/0\x07", "\x1bP>|xterm\x1b\\"];
        for sequence in keys.into_iter().chain(replies) {
            assert_eq!(decoded(format!("{sequence}x")), typed("x"), "{sequence:?}");
        }
        assert_eq!(decoded(b"\xffx\xc3x"), typed("xx"));
        assert_eq!(decoded("\x1b[1;\x03"), [Input::Key(Key::Ctrl('c'))]);
    }

    #[test]
    fn what_never_ends_is_given_up() {
        for (start, keys) in
            [("\x1b[", "\x1b["), ("\x1bO", "\x1bO"), ("\x1b_k", "\x1b_k"), ("\x1b[1;", ""), ("\x1b[M ", "")]
        {
            let mut decoder = Decoder::default();
            assert_eq!(decoder.feed(start.as_bytes(), false), []);
            assert_eq!(decoder.give_up(), typed(keys));
            assert!(!decoder.is_waiting());
        }
    }

    proptest! {
        #[test]
        fn it_makes_no_difference_where_the_bytes_are_cut(text in r"[\x1b\[\]O<M;1$~A\\\x07é龍]{0,30}", cut in 0..30usize) {
            let pieces = |length: usize| {
                let mut decoder = Decoder::default();
                let mut inputs = Vec::from_iter(text.as_bytes().chunks(length).flat_map(|piece| decoder.feed(piece, true)));
                inputs.extend(decoder.give_up());
                inputs
            };
            prop_assert_eq!(pieces(cut + 1), pieces(LONGEST));
        }
    }
}
