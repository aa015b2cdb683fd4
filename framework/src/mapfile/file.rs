//! From files and bytes to the right parser.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::text::{find_map, plain_lines};
use super::{Cells, Map, MapError, Options, Scenario, foreign, parse_scenarios, rexpaint};

/// The largest file that is read. The largest map, drawn in characters of three bytes, fits.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Reads a text, Moving AI or REXPaint map, whatever the file is called. `walls` is as in [`Options`], which can say
/// more.
pub fn read(path: impl AsRef<Path>, walls: Option<&str>) -> Result<Map, MapError> {
    Options::with_walls(walls).read(path)
}

/// [`read`] for the bytes of a file.
pub fn decode(bytes: &[u8], walls: Option<&str>) -> Result<Map, MapError> {
    Options::with_walls(walls).decode(bytes)
}

impl Options {
    /// Reads a text, Moving AI or REXPaint map, whatever the file is called.
    ///
    /// # Errors
    /// If the file cannot be read or is past [`MAX_FILE_BYTES`], and as for [`parse`](Self::parse).
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Map, MapError> {
        self.decode(&contents(path.as_ref())?)
    }

    /// [`read`](Self::read), with the line of title that a text map may have above it.
    pub fn read_titled(&self, path: impl AsRef<Path>) -> Result<(Map, Option<String>), MapError> {
        let bytes = contents(path.as_ref())?;
        let map = self.decode(&bytes)?;
        if bytes.starts_with(&rexpaint::GZIP_MAGIC) {
            return Ok((map, None));
        }
        let text = text(&bytes);
        let text = plain_lines(&text);
        let (_, title) = find_map(&text, self);
        Ok((map, title.map(Into::into)))
    }

    /// [`read`](Self::read) for the bytes of a file.
    pub fn decode(&self, bytes: &[u8]) -> Result<Map, MapError> {
        if bytes.starts_with(&rexpaint::GZIP_MAGIC) {
            return rexpaint::decode(bytes, self);
        }
        if self.cells == Cells::Auto {
            foreign::check_bytes(bytes)?;
        }
        self.parse(&text(bytes))
    }
}

/// Reads a Moving AI scenario file.
pub fn read_scenarios(path: impl AsRef<Path>) -> Result<Vec<Scenario>, MapError> {
    decode_scenarios(&contents(path.as_ref())?)
}

/// [`read_scenarios`] for the bytes of a file.
pub fn decode_scenarios(bytes: &[u8]) -> Result<Vec<Scenario>, MapError> {
    parse_scenarios(&text(bytes))
}

/// The bytes as UTF-8, or as UTF-16 if a byte order mark says so.
fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn contents(path: &Path) -> io::Result<Vec<u8>> {
    let too_large = || {
        let problem = format!("the file is past the limit of {} MiB", MAX_FILE_BYTES >> 20);
        io::Error::new(ErrorKind::FileTooLarge, problem)
    };
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length, so the read is bounded as well.
    let mut bytes = Vec::new();
    file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}
