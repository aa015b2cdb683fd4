//! Files that people take for maps, and that Delve does not read.

use super::MapError;

const PICTURE: &str = "save the map as text, with one character or number for each cell";
const CSV: &str = "export one layer as CSV, and name the numbers that are walls";

/// Refuses a file of a known format by its first bytes.
#[cfg(feature = "mapfile")]
pub(super) fn check_bytes(bytes: &[u8]) -> Result<(), MapError> {
    let (format, advice) = match bytes {
        [0x89, b'P', b'N', b'G', ..] => ("a PNG picture", PICTURE),
        [0xff, 0xd8, 0xff, ..] => ("a JPEG picture", PICTURE),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => ("a GIF picture", PICTURE),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => ("a BMP picture", PICTURE),
        [b'%', b'P', b'D', b'F', b'-', ..] => ("a PDF document", PICTURE),
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => ("a numpy .npy file", "write it with numpy.savetxt"),
        [b'P', b'K', 3, 4, ..] => ("a zip archive or a spreadsheet", "unpack it, or save the sheet as CSV"),
        _ => return Ok(()),
    };
    Err(MapError::Foreign { format, advice })
}

/// Refuses a text of a known format by how it starts.
pub(super) fn check_text(text: &str) -> Result<(), MapError> {
    let text = text.trim_start();
    let words = Vec::from_iter(text.split_whitespace().take(3));
    let is_xml = ["<?xml", "<map ", "<!DOCTYPE", "<!doctype", "<html", "<svg"].iter().any(|tag| text.starts_with(tag));
    let is_json = starts_with_key(text);
    let (format, advice) = match words[..] {
        _ if is_xml && text.contains("<map ") => ("a Tiled map (TMX)", CSV),
        _ if is_xml => ("XML or HTML", "keep only the rows of one map"),
        _ if is_json && text.contains("LDtk") => ("an LDtk project", CSV),
        _ if is_json && text.contains("\"tilewidth\"") => ("a Tiled map (JSON)", CSV),
        _ if is_json => ("a JSON object", "keep only its array of rows"),
        ["type", "octile", ..] => return Ok(()),
        ["type", _, "height" | "width"] => {
            ("a Moving AI map of another type than `octile`", "export it as `type octile`, or as rows of text")
        }
        ["version", "1" | "1.0", bucket] if bucket.parse::<u32>().is_ok() => {
            ("a Moving AI scenario file", "give the map that it names")
        }
        ["P1" | "P2" | "P3" | "P4" | "P5" | "P6", _, _] => ("a Netpbm picture", PICTURE),
        _ => return Ok(()),
    };
    Err(MapError::Foreign { format, advice })
}

/// Whether the text starts as a JSON object does: `{ "name":`.
fn starts_with_key(text: &str) -> bool {
    let Some(inside) = text.strip_prefix('{') else { return false };
    let Some(key_and_rest) = inside.trim_start().strip_prefix('"') else { return false };
    let Some((_key, rest)) = key_and_rest.split_once('"') else { return false };
    rest.trim_start().starts_with(':')
}
