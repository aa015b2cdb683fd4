//! What a legend says of one symbol, such as `floor`, `key:1` or `terrain:lava:water:solid+treasure`.

use std::fmt;
use std::str::FromStr;

use super::LegendError;
use super::legend::{ENTRY_NAMES, Entry, look_up};
use super::map::Cell;
use crate::generate::limits::check_name;
use crate::generate::{Mark, Role, Terrain};

const KNOWN_MARKS: [&str; 5] = [Mark::KEY, Mark::LOCK, Mark::MONSTER, Mark::TREASURE, Mark::TRAP];

/// The symbol of a terrain until its legend gives it one.
const NO_SYMBOL: char = '?';

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Description {
    /// For terrain, the cell that is most like it.
    pub entry: Entry,
    pub terrain: Option<Terrain>,
    /// The kind and value of each mark.
    pub marks: Vec<(String, i32)>,
}

impl From<Entry> for Description {
    fn from(entry: Entry) -> Self {
        Self { entry, terrain: None, marks: Vec::new() }
    }
}

impl FromStr for Description {
    type Err = LegendError;
    fn from_str(text: &str) -> Result<Self, LegendError> {
        let invalid = |reason: String| LegendError::Invalid(text.into(), reason);
        let mut grounds = Vec::new();
        let mut marks = Vec::new();
        for part in text.split('+') {
            let lower_case = part.trim().to_ascii_lowercase();
            match &Vec::from_iter(lower_case.split(':'))[..] {
                ["terrain", words @ ..] => grounds.push(terrain(words).map_err(invalid)?),
                ["mark", kind, value @ ..] => marks.push(mark(kind, value).map_err(invalid)?),
                [kind, value @ ..] if KNOWN_MARKS.contains(kind) => marks.push(mark(kind, value).map_err(invalid)?),
                _ => {
                    let entry = look_up(&ENTRY_NAMES, &lower_case).ok_or_else(|| LegendError::Terrain(part.into()))?;
                    grounds.push(entry.into());
                }
            }
        }
        if grounds.len() > 1 {
            return Err(invalid("a cell has one terrain, with any marks".into()));
        }
        let has_lock = marks.iter().any(|(kind, _)| kind == Mark::LOCK);
        let usual = Entry::Terrain(Cell::Plain(if has_lock { Role::Door } else { Role::Floor }));
        let ground = grounds.pop().unwrap_or(usual.into());
        if has_lock && ground.entry != usual {
            return Err(invalid("a lock is on a door".into()));
        }
        Ok(Self { marks, ..ground })
    }
}

fn mark(kind: &str, value: &[&str]) -> Result<(String, i32), String> {
    check_name(kind, "a kind of mark")?;
    let value = if value.is_empty() { Ok(0) } else { value.join(":").parse() };
    Ok((kind.into(), value.map_err(|_| "the value of a mark is a whole number")?))
}

fn terrain(words: &[&str]) -> Result<Description, String> {
    let [name, fallback, traits @ ..] = words else { return Err("write terrain:NAME:FALLBACK".into()) };
    let Some(Entry::Terrain(Cell::Plain(fallback))) = look_up(&ENTRY_NAMES, fallback) else {
        return Err("the fallback is wall, floor, door, grass or water".into());
    };
    let mut terrain = Terrain { name: name.to_string().into(), ..Terrain::new("", NO_SYMBOL, fallback) };
    for &word in traits {
        match word {
            "solid" => terrain.walkable = false,
            "clear" => terrain.transparent = true,
            "opaque" => terrain.transparent = false,
            _ => return Err(format!("{word:?} is none of solid, clear, opaque")),
        }
    }
    terrain.check()?;
    let is_like_deep_water = terrain.transparent && !terrain.walkable;
    let cell = if is_like_deep_water { Cell::DeepWater } else { Cell::Plain(terrain.role_while_carving()) };
    Ok(Description { terrain: Some(terrain), ..Entry::Terrain(cell).into() })
}

fn name_of(entry: Entry) -> &'static str {
    ENTRY_NAMES.iter().find(|&&(_, named)| named == entry).expect("every entry has a name").0
}

/// Text that reads back as the same description.
impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.terrain {
            None => f.write_str(name_of(self.entry))?,
            Some(terrain) => {
                let fallback = name_of(Entry::Terrain(Cell::Plain(terrain.fallback)));
                let solid = if terrain.walkable { "" } else { ":solid" };
                let sight = if terrain.transparent { "clear" } else { "opaque" };
                write!(f, "terrain:{}:{fallback}{solid}:{sight}", terrain.name)?;
            }
        }
        self.marks.iter().try_for_each(|(kind, value)| write!(f, "+mark:{kind}:{value}"))
    }
}
