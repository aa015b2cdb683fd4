//! Making files that Delve would not write, by the format in docs/runs.md.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;

use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

/// Changes what a save or recording holds, and gives it a valid checksum again.
pub fn forge(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut inside = inflated(path);
    change(&mut inside);
    seal(path, &deflating(&inside).finish().unwrap());
}

/// Replaces `mark` by `start` and `count` copies of `piece`, which is compressed only once.
#[cfg(target_os = "linux")]
pub fn forge_padded(path: &Path, mark: &[u8], start: &[u8], piece: &[u8], count: usize) {
    let inside = inflated(path);
    let place = inside.windows(mark.len()).position(|bytes| bytes == mark).expect("the mark is there");
    // Streams that are flushed and not finished can be joined.
    let unfinished = |bytes: &[u8]| deflating(bytes).flush_finish().unwrap();
    let before = unfinished(&[&inside[..place], start].concat());
    let after = deflating(&inside[place + mark.len()..]).finish().unwrap();
    seal(path, &[before, unfinished(piece).repeat(count), after].concat());
}

fn inflated(path: &Path) -> Vec<u8> {
    let mut inside = Vec::new();
    DeflateDecoder::new(&fs::read(path).unwrap()[16..]).read_to_end(&mut inside).unwrap();
    inside
}

fn deflating(bytes: &[u8]) -> DeflateEncoder<Vec<u8>> {
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer
}

fn seal(path: &Path, body: &[u8]) {
    let mut crc = Crc::new();
    crc.update(body);
    fs::write(path, [&fs::read(path).unwrap()[..12], &crc.sum().to_le_bytes(), body].concat()).unwrap();
}

/// Sets every field of this name, which must hold a number below 128, to another such number.
pub fn set_field(inside: &mut [u8], name: &str, value: u8) {
    let key = [&[0xa0 + name.len() as u8], name.as_bytes()].concat();
    let places =
        Vec::from_iter((key.len()..inside.len()).filter(|&end| inside[..end].ends_with(&key) && inside[end] < 128));
    assert!(!places.is_empty(), "there is no field `{name}`");
    for place in places {
        inside[place] = value;
    }
}

/// Replaces the last occurrence of a word by another as long.
pub fn replace_last(inside: &mut [u8], old: &str, new: &str) {
    let place = inside.windows(old.len()).rposition(|bytes| bytes == old.as_bytes()).expect("the word is there");
    inside[place..][..old.len()].copy_from_slice(new.as_bytes());
}
