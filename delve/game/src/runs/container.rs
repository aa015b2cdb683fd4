//! The outside of saves and recordings.
//!
//! ```text
//! 8 bytes  DELVESAV or DELVEREC
//! 4 bytes  format version, little-endian
//! 4 bytes  CRC-32 of the rest, little-endian
//! the rest DEFLATE of a series of MessagePack values with named fields
//! ```

use std::io::{self, BufReader, Read};

use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::short_strings::ShortStrings;

/// Raised when an older Delve could not read what this one writes.
pub const FORMAT_VERSION: u32 = 1;
/// The bytes before the compressed parts.
pub const HEAD: usize = 16;
const MIB: u64 = 1 << 20;
/// The most that a file, or the state of the game in it once inflated, may take.
pub const LARGE: u64 = 512 * MIB;
/// The most for each other part. It holds about a million actions.
pub const SMALL: u64 = 16 * MIB;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Save,
    Recording,
}

impl FileKind {
    fn magic(self) -> &'static [u8; 8] {
        match self {
            Self::Save => b"DELVESAV",
            Self::Recording => b"DELVEREC",
        }
    }

    /// What a file that starts with these bytes holds.
    pub fn of(bytes: &[u8]) -> Result<Self, FormatError> {
        [Self::Save, Self::Recording]
            .into_iter()
            .find(|kind| bytes.starts_with(kind.magic()))
            .ok_or(FormatError::Foreign)
    }
}

/// Why some bytes are not a save or a recording.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("it is damaged, or is not a Delve save or recording")]
    Foreign,
    #[error("it is a recording, not a save; `delve replay` plays it")]
    NotASave,
    #[error("it is from a newer Delve: it has {what} version {found}, and this one knows up to {known}")]
    Newer { what: &'static str, found: u32, known: u32 },
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is past the limit of {} MiB", .0 / MIB)]
    TooLarge(u64),
    #[error(transparent)]
    Io(#[from] io::Error),
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_le_bytes()
}

/// Packs the parts of a file, one by one.
pub struct Writer(DeflateEncoder<Vec<u8>>);

impl Writer {
    pub fn new(kind: FileKind) -> Self {
        let head = [&kind.magic()[..], &FORMAT_VERSION.to_le_bytes(), &[0; 4]].concat();
        Self(DeflateEncoder::new(head, Compression::fast()))
    }

    /// Refuses a part that a [`Reader`] would, so that a good save is never replaced by an unreadable one.
    pub fn part(mut self, part: &impl Serialize, limit: u64) -> Result<Self, FormatError> {
        let bytes = rmp_serde::to_vec_named(part).map_err(io::Error::other)?;
        if bytes.len() as u64 > limit {
            return Err(FormatError::TooLarge(limit));
        }
        io::copy(&mut ShortStrings::new(&bytes[..]), &mut self.0)?;
        Ok(self)
    }

    pub fn finish(self) -> Result<Vec<u8>, FormatError> {
        let mut bytes = self.0.finish()?;
        let sum = checksum(&bytes[HEAD..]);
        bytes[HEAD - sum.len()..HEAD].copy_from_slice(&sum);
        Ok(bytes)
    }
}

/// Unpacks the parts of a file, inflating no more than is asked for.
pub struct Reader<'a> {
    pub kind: FileKind,
    parts: BufReader<ShortStrings<DeflateDecoder<&'a [u8]>>>,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, FormatError> {
        let kind = FileKind::of(bytes)?;
        let (head, body) = bytes.split_first_chunk::<HEAD>().ok_or(FormatError::Damaged("it is cut short".into()))?;
        let found = u32::from_le_bytes([head[8], head[9], head[10], head[11]]);
        match found {
            0 => Err(FormatError::Damaged("it has no format version".into())),
            _ if found > FORMAT_VERSION => Err(FormatError::Newer { what: "format", found, known: FORMAT_VERSION }),
            _ if !head.ends_with(&checksum(body)) => Err(FormatError::Damaged("its checksum is wrong".into())),
            _ => Ok(Self { kind, parts: BufReader::new(ShortStrings::new(DeflateDecoder::new(body))) }),
        }
    }

    pub fn part<T: DeserializeOwned>(&mut self, limit: u64) -> Result<T, FormatError> {
        let mut part = (&mut self.parts).take(limit);
        rmp_serde::from_read(&mut part).map_err(|error| match part.limit() {
            0 => FormatError::TooLarge(limit),
            // The message can quote the file at any length.
            _ => FormatError::Damaged(error.to_string().chars().take(200).collect()),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(text: &str, limit: u64) -> Result<Vec<u8>, FormatError> {
        Writer::new(FileKind::Save).part(&text, limit)?.finish()
    }

    fn unpacked(bytes: &[u8], limit: u64) -> Result<String, FormatError> {
        Reader::new(bytes)?.part(limit)
    }

    #[test]
    fn every_flipped_bit_and_every_cut_is_noticed() {
        let bytes = packed("twelve floors", SMALL).unwrap();
        assert_eq!(unpacked(&bytes, SMALL).unwrap(), "twelve floors");
        for place in 0..bytes.len() {
            assert!(unpacked(&bytes[..place], SMALL).is_err());
            for bit in 0..8 {
                let mut flipped = bytes.clone();
                flipped[place] ^= 1 << bit;
                assert!(unpacked(&flipped, SMALL).is_err(), "byte {place}, bit {bit}");
            }
        }
    }

    #[test]
    fn writing_and_reading_agree_on_the_limit() {
        // MessagePack spends three bytes on the length.
        let text = "x".repeat(997);
        let bytes = packed(&text, 1000).unwrap();
        assert_eq!(unpacked(&bytes, 1000).unwrap(), text);
        assert!(matches!(packed(&text, 999), Err(FormatError::TooLarge(_))));
        assert!(matches!(unpacked(&bytes, 999), Err(FormatError::TooLarge(_))));
        assert!(packed(&"x".repeat(65_536), SMALL).is_err());
    }
}
