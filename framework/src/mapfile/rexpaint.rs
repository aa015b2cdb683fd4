//! REXPaint images. Numbers are 32 bits, low byte first; all is gzipped.
//!
//! ```text
//! version (negative), layers, then for each layer from the bottom:
//!     width, height, then column by column:  glyph, foreground RGB, background RGB
//! ```

use std::io::{BufReader, ErrorKind, Read};

use flate2::read::GzDecoder;

use super::reading::with_tried_readings;
use super::rows::Row;
use super::sheet::Sheet;
use super::{Map, MapError, Options, drawing};
use crate::grid::Size;

pub(super) const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MAX_LAYERS: i32 = 9;
const CELL_BYTES: usize = 10;
/// The background of a cell through which the layer below shows.
const TRANSPARENT: [u8; 3] = [255, 0, 255];

/// Code page 437 below and above printable ASCII.
const LOW_GLYPHS: &str = " ☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼";
const HIGH_GLYPHS: &str = "⌂ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                           └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■ ";

pub(super) fn decode(bytes: &[u8], options: &Options) -> Result<Map, MapError> {
    let (size, columns) = flatten(&mut BufReader::new(GzDecoder::new(bytes)))?;
    let glyphs: Vec<_> = LOW_GLYPHS.chars().chain(' '..='~').chain(HIGH_GLYPHS.chars()).collect();
    let row =
        |y: usize| Row { text: columns.iter().map(|column| glyphs[usize::from(column[y])]).collect(), line: y + 1 };
    let rows: Vec<_> = (0..size.height as usize).map(row).collect();
    let sheet = Sheet::of_characters(&rows, false)?;
    with_tried_readings(options, &|options| drawing::read(&sheet, options))
}

/// The topmost glyph of each cell, in columns. Memory is taken as cells arrive, not as the header claims.
fn flatten(image: &mut impl Read) -> Result<(Size, Vec<Vec<u8>>), MapError> {
    // The oldest files have no version.
    let first = number(image)?;
    let layers = if first < 0 { number(image)? } else { first };
    if !(1..=MAX_LAYERS).contains(&layers) {
        return Err(MapError::Image(format!("it claims {layers} layers, and an image has 1 to {MAX_LAYERS}")));
    }
    let mut size = Size::default();
    let mut columns = Vec::new();
    for layer in 1..=layers {
        let claimed = Size::checked(number(image)?.into(), number(image)?.into())?;
        if layer > 1 && claimed != size {
            return Err(MapError::Image(format!("layer {layer} is {claimed}, but the first is {size}")));
        }
        size = claimed;
        let mut cells = vec![[0; CELL_BYTES]; size.height as usize];
        for x in 0..size.width as usize {
            fill(image, cells.as_flattened_mut())?;
            if layer == 1 {
                columns.push(vec![b' '; cells.len()]);
            }
            paint(&mut columns[x], &cells)?;
        }
    }
    // Reaching the end is also what makes gzip test its checksum.
    match image.read(&mut [0]).map_err(damage)? {
        0 => Ok((size, columns)),
        _ => Err(MapError::Image(format!("it holds more data than {layers} layer(s) of {size} cells"))),
    }
}

/// Lays one column of a layer over the glyphs below it.
fn paint(column: &mut [u8], cells: &[[u8; CELL_BYTES]]) -> Result<(), MapError> {
    for (glyph, &[a, b, c, d, _, _, _, red, green, blue]) in column.iter_mut().zip(cells) {
        if [red, green, blue] != TRANSPARENT {
            let code = u32::from_le_bytes([a, b, c, d]);
            *glyph = code.try_into().map_err(|_| MapError::Image(format!("glyph {code} is not in code page 437")))?;
        }
    }
    Ok(())
}

fn number(image: &mut impl Read) -> Result<i32, MapError> {
    let mut bytes = [0; 4];
    fill(image, &mut bytes)?;
    Ok(i32::from_le_bytes(bytes))
}

fn fill(image: &mut impl Read, bytes: &mut [u8]) -> Result<(), MapError> {
    image.read_exact(bytes).map_err(damage)
}

fn damage(error: std::io::Error) -> MapError {
    MapError::Image(if error.kind() == ErrorKind::UnexpectedEof { "it is cut short".into() } else { error.to_string() })
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use flate2::{Compression, write::GzEncoder};

    use super::*;

    fn numbers(numbers: &[i32]) -> Vec<u8> {
        numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
    }

    /// A layer from its columns, in which `_` is transparent.
    fn layer(columns: &[&[u8]]) -> Vec<u8> {
        let cell =
            |&glyph: &u8| [&[glyph, 0, 0, 0, 9, 9, 9][..], if glyph == b'_' { &TRANSPARENT } else { &[0; 3] }].concat();
        let cells = columns.concat().iter().flat_map(cell).collect();
        [numbers(&[columns.len() as i32, columns[0].len() as i32]), cells].concat()
    }

    fn gzip(parts: &[Vec<u8>]) -> Vec<u8> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
        gzip.write_all(&parts.concat()).unwrap();
        gzip.finish().unwrap()
    }

    fn read(parts: &[Vec<u8>]) -> String {
        decode(&gzip(parts), &Options::default()).map_or_else(|error| error.to_string(), |map| map.to_string())
    }

    #[test]
    fn layers_are_flattened_and_read_as_code_page_437() {
        let ground = layer(&[b"\xdb\xfa", b"#\xf7", b"\0_"]);
        let top = layer(&[b"__", b"@_", b"_+"]);
        assert_eq!(read(&[numbers(&[-1, 2]), ground.clone(), top]), "#@#\n.≈+\n");
        assert_eq!(read(&[numbers(&[1]), ground]), "###\n.≈#\n");
        assert_eq!(LOW_GLYPHS.chars().count() + (' '..='~').count() + HIGH_GLYPHS.chars().count(), 256);
    }

    #[test]
    fn an_image_may_have_nine_layers_and_sides_up_to_the_limit() {
        let layers = |count| read(&[numbers(&[-1, count]), layer(&[b"."]).repeat(count as usize)]);
        assert_eq!(layers(9), ".\n");
        assert!(layers(10).contains("10 layers") && layers(0).contains("0 layers"));
        let tower = |height| read(&[numbers(&[-1, 1]), layer(&[&vec![b'.'; height]])]);
        assert_eq!(tower(4096), ".\n".repeat(4096));
        assert_eq!(tower(4097), "1x4097 is past the limit of 4096x4096 cells");
    }

    #[test]
    fn damage_is_refused_with_its_cause() {
        let header = |layers| numbers(&[-1, layers]);
        let dot = || layer(&[b"."]);
        assert!(read(&[header(1), numbers(&[4096, 4096])]).ends_with("it is cut short"));
        assert!(read(&[header(1), dot(), vec![0; 1 << 20]]).contains("more data than"));
        assert!(read(&[header(2), dot(), layer(&[b".."])]).ends_with("layer 2 is 1x2, but the first is 1x1"));
        assert!(read(&[header(1), numbers(&[1, 1, 256]), vec![0; 6]]).contains("glyph 256"));
        assert!(read(&[header(1), layer(&[b".", b"\xb2"])]).starts_with("line 1, column 2: '▓'"));

        let mut flipped = gzip(&[header(1), dot()]);
        let checksum = flipped.len() - 8;
        flipped[checksum] ^= 1;
        assert!(decode(&flipped, &Options::default()).unwrap_err().to_string().contains("checksum"));
    }
}
