//! Results on stdout. Commands write through here, since `println!` panics on a closed pipe.

use std::io::{self, BufWriter, IsTerminal, Write};

use delve_framework::terminal::ColorDepth;
use serde::{Serialize, Serializer};

/// Has `write` fill a buffered stdout, and flushes it.
pub fn print(write: impl FnOnce(&mut dyn Write) -> anyhow::Result<()>) -> anyhow::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}

/// Prints `value` as one line of JSON.
pub fn print_json(value: &impl Serialize) -> anyhow::Result<()> {
    print(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

/// Prints a JSON list on one line, holding only one of its items at a time.
pub fn print_json_list(items: impl Iterator<Item: Serialize>) -> anyhow::Result<()> {
    print(|out| {
        serde_json::Serializer::new(&mut *out).collect_seq(items).map_err(io::Error::from)?;
        Ok(writeln!(out)?)
    })
}

/// Whether stdout is a terminal on which the user wants colour.
pub fn wants_color() -> bool {
    io::stdout().is_terminal() && ColorDepth::detect() != ColorDepth::None
}
