//! A limit on the strings of a MessagePack stream.
//!
//! The decoder takes in a whole string before anything can look at it, even the name of a field. So long strings are
//! stopped on their way to it.

use std::io::{self, Read};

use rmp::Marker;

/// Passes MessagePack on, and fails at a string or a blob of 64 KiB or more.
///
/// The stream is a flat series of tokens: a marker byte, perhaps a length, and then a payload.
pub struct ShortStrings<R> {
    stream: R,
    next: Next,
}

/// What the next byte is.
#[derive(Clone, Copy)]
enum Next {
    Marker,
    /// The high byte of a length.
    LengthHigh,
    /// The low byte of a length, after this high byte.
    LengthLow(u8),
    /// The first of this many bytes of payload.
    Payload(u16),
}

impl<R> ShortStrings<R> {
    pub fn new(stream: R) -> Self {
        Self { stream, next: Next::Marker }
    }
}

impl<R: Read> Read for ShortStrings<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.stream.read(buffer)?;
        for &byte in &buffer[..count] {
            self.next = match self.next {
                Next::Marker => after(Marker::from_u8(byte))?,
                Next::LengthHigh => Next::LengthLow(byte),
                Next::LengthLow(high) => payload(u16::from_be_bytes([high, byte])),
                Next::Payload(left) => payload(left - 1),
            };
        }
        Ok(count)
    }
}

fn payload(bytes: u16) -> Next {
    if bytes == 0 { Next::Marker } else { Next::Payload(bytes) }
}

fn after(marker: Marker) -> io::Result<Next> {
    use Marker::*;
    match marker {
        FixPos(_) | FixNeg(_) | FixArray(_) | FixMap(_) | Null | True | False => Ok(Next::Marker),
        FixStr(length) => Ok(payload(length.into())),
        U8 | I8 => Ok(payload(1)),
        U16 | I16 | Array16 | Map16 => Ok(payload(2)),
        U32 | I32 | F32 | Array32 | Map32 => Ok(payload(4)),
        U64 | I64 | F64 => Ok(payload(8)),
        Str8 | Bin8 => Ok(Next::LengthLow(0)),
        Str16 | Bin16 => Ok(Next::LengthHigh),
        Str32 | Bin32 => Err(io::Error::other("a text is past the limit of 65535 bytes")),
        _ => Err(io::Error::other("a value is of a type that Delve never writes")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn passes(value: &impl serde::Serialize) -> bool {
        let bytes = rmp_serde::to_vec_named(value).unwrap();
        io::copy(&mut ShortStrings::new(&bytes[..]), &mut io::sink()).is_ok()
    }

    #[test]
    fn only_a_long_string_is_stopped_whatever_comes_before_it() {
        // These are full of the byte 0xdb, which as a marker starts a long string.
        let numbers = [0xdb, 0xdbdb, 0xdbdb_dbdb, 0xdbdb_dbdb_dbdb_dbdb_u64];
        let texts = [1, 109, 0xdbdb / 2].map(|count| "\u{6c0}".repeat(count) + "x");
        let before = (numbers, -37, texts, vec![(); 0xdb], vec![(); 0x1_00db]);
        assert!(passes(&(&before, "x".repeat(65_535))));
        assert!(!passes(&(&before, "x".repeat(65_536))));
    }
}
