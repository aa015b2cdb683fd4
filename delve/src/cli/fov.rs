//! `delve fov`

use std::io::{self, Write};
use std::str::FromStr;

use anyhow::Result;
use clap::Parser;
use delve_framework::grid::Pos;
use delve_framework::lab::Viewing;
use delve_framework::lab::conformance::stray_mark;
use delve_framework::los::{Fov, Range, SightMap, Vision};
use delve_framework::mapfile::Map;
use delve_framework::plugin::Spec;
use serde::{Serialize, Serializer};

use super::context::Context;
use super::excerpt::{self, Ink};
use super::map_file::{MapFileArgs, MapPath, on_map, viewer};
use super::range::RangeArgs;
use super::{exit, output};

/// Show what can be seen from points of a map
///
/// A counterexample from `report` or `diff` opens at the range that its title gives.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve fov room.txt
  delve fov room.txt --at 3,2 --at 10,4 --los permissive:level=4
  delve fov room.txt --at 3,2:10,4
  delve fov room.txt --then 'cave.txt --at 5,5 --radius 3'
  delve fov arena.map --at 24,24 --radius unlimited --json")]
pub struct Args {
    #[command(flatten)]
    first: MapArgs,
    /// Go on to another map with the same instance of the algorithm: a map and its flags, in quotes (repeatable)
    #[arg(long, value_name = "'MAP FLAGS'", value_parser = parse_map_args)]
    then: Vec<MapArgs>,
    /// The sight algorithm
    #[arg(long, value_name = "SPEC", default_value = "bresenham")]
    los: Spec,
    /// Print the cells seen as JSON
    #[arg(long)]
    json: bool,
}

// A map, and what to ask about it.
#[derive(Parser, Clone)]
#[command(about = None, long_about = None)]
struct MapArgs {
    #[command(flatten)]
    map: MapPath,
    /// Where to look from; with a second cell, ask only `has_los` to that (repeatable) [default: the map's @]
    #[arg(long, value_name = "X,Y[:X,Y]", allow_hyphen_values = true)]
    at: Vec<Query>,
    #[command(flatten)]
    range: RangeArgs,
    #[command(flatten)]
    map_file: MapFileArgs,
}

fn parse_map_args(text: &str) -> Result<MapArgs, String> {
    let words = shell_words::split(text).map_err(|error| error.to_string())?;
    MapArgs::try_parse_from(["--then".into()].into_iter().chain(words)).map_err(|error| {
        // Only the first paragraph of clap's message, on one line: the rest is the usage of a command that does not exist.
        let message = error.to_string();
        let cause = message.split("\n\n").next().unwrap_or_default();
        Vec::from_iter(cause.trim_start_matches("error: ").split_whitespace()).join(" ")
    })
}

/// A viewer, and the cell to ask `has_los` about if the whole view is not wanted.
#[derive(Clone, Copy)]
struct Query {
    at: Pos,
    to: Option<Pos>,
}

impl FromStr for Query {
    type Err = <Pos as FromStr>::Err;
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once(':') {
            Some((at, to)) => Ok(Self { at: at.parse()?, to: Some(to.parse()?) }),
            None => Ok(Self { at: text.parse()?, to: None }),
        }
    }
}

/// [`MapArgs`], read and checked.
struct MapQueries {
    map: Map,
    sight: SightMap,
    queries: Vec<Query>,
    range: Range,
}

impl MapQueries {
    fn new(args: MapArgs) -> Result<Self> {
        let (map, title) = args.map_file.read_titled(args.map.path())?;
        let viewing = title.and_then(|title| Viewing::in_title(&title));
        let mut queries = args.at;
        if queries.is_empty() {
            let at = match viewing {
                Some(Viewing { at: Some(at), .. }) => at,
                _ => viewer(&map, "--at")?,
            };
            queries.push(Query { at, to: None });
        }
        for query in &queries {
            on_map(&map, "--at", query.at)?;
            if let Some(to) = query.to {
                on_map(&map, "--at", to)?;
            }
        }
        let range = args.range.or(viewing.map(|viewing| viewing.range));
        Ok(Self { sight: map.sight_map(), map, queries, range })
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer<'a> {
    View {
        at: Pos,
        #[serde(serialize_with = "in_reading_order")]
        visible: &'a Fov,
    },
    HasLos {
        at: Pos,
        to: Pos,
        seen: bool,
    },
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let mut vision = Vision::from(context.registry.los(&args.los)?);
    let mut maps = vec![MapQueries::new(args.first)?];
    for next in args.then {
        maps.push(MapQueries::new(next)?);
    }
    output::print(|out| write_answers(out, &mut vision, &maps, args.json))?;
    if let Some(mark) = stray_mark() {
        exit::warn(&format!("`{}` marked {mark}, which is outside the view's window", args.los));
    }
    Ok(())
}

/// Each answer goes out as it is made, since one view can have millions of cells.
fn write_answers(out: &mut dyn Write, vision: &mut Vision, maps: &[MapQueries], json: bool) -> Result<()> {
    let mut is_first = true;
    for MapQueries { map, sight, queries, range } in maps {
        for &Query { at, to } in queries {
            let answer = match to {
                Some(to) => Answer::HasLos { at, to, seen: vision.try_sees(sight, at, to, *range)? },
                None => Answer::View { at, visible: vision.try_view(sight, at, *range)? },
            };
            if json {
                write!(out, "{}", if is_first { '[' } else { ',' })?;
                serde_json::to_writer(&mut *out, &answer).map_err(io::Error::from)?;
            } else {
                if !is_first {
                    writeln!(out)?;
                }
                answer.draw(out, map)?;
            }
            is_first = false;
        }
    }
    if json {
        writeln!(out, "]")?;
    }
    Ok(())
}

impl Answer<'_> {
    fn draw(&self, out: &mut dyn Write, map: &Map) -> io::Result<()> {
        let (at, visible) = match *self {
            Self::HasLos { at, to, seen } => {
                return writeln!(out, "From {at}, has_los says that {to} is {}", if seen { "seen" } else { "hidden" });
            }
            Self::View { at, visible } => (at, visible),
        };
        let count = visible.count();
        let heading = format!("From {at}: {count} {} seen", if count == 1 { "cell" } else { "cells" });
        excerpt::print(out, &heading, map.size(), excerpt::bounds(at, visible.iter()), |pos| {
            if pos == at {
                ('@', Ink::Marked)
            } else if visible.contains(pos) {
                (map.symbol(pos), Ink::Plain)
            } else {
                (map.symbol(pos), Ink::Hidden)
            }
        })
    }
}

fn in_reading_order<S: Serializer>(view: &&Fov, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(view.iter())
}
