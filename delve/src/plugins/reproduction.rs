//! The command, and the files, that show a plugin's failure again.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Error, anyhow};
use delve_framework::display::printable;
use delve_framework::lab::Question;
use delve_framework::lab::conformance::{Case, Failure};
use delve_framework::los::{Range, Shape};
use delve_framework::plugin::{Kind, Registry, Spec};
use serde::{Deserialize, Serialize};

/// How to see a failure again.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reproduction {
    /// A line for a shell.
    pub command: String,
    /// The text of `map.txt`, if the command reads one.
    pub map: Option<String>,
    /// The names and texts of any other maps that it reads.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub other_maps: BTreeMap<String, String>,
}

impl Reproduction {
    /// A command that needs no file. `words` follow `delve`.
    #[must_use]
    pub fn by_command(words: impl IntoIterator<Item = String>) -> Self {
        Self { command: format!("delve {}", shell_words::join(words)), ..Self::default() }
    }

    /// The way to put a case to the plugin that `spec` names, from these libraries.
    #[must_use]
    pub fn new(case: &Case, spec: &str, libraries: &[PathBuf]) -> Self {
        let mut reproduction = Self::without_maps(case, spec, libraries);
        if let Case::Questions(questions) = case {
            let mut texts = first_on_each_map(questions).into_iter().map(Question::map_text);
            reproduction.map = texts.next();
            reproduction.other_maps = (1..).map(file_name).zip(texts).collect();
        }
        reproduction
    }

    /// [`new`](Self::new) for a sight algorithm of a registry.
    #[must_use]
    pub fn of_los(case: &Case, registry: &Registry, spec: &Spec) -> Self {
        Self::new(case, &spec.to_string(), &registry.libraries(Kind::Los, spec).unwrap_or_default())
    }

    /// [`new`](Self::new) with only the command.
    pub(super) fn without_maps(case: &Case, spec: &str, libraries: &[PathBuf]) -> Self {
        let mut words = match case {
            Case::Questions(questions) => fov_words(questions),
            Case::Level { size, seed } => {
                split(&format!("map --size {size} --seed {} --depth {} --generator", seed.seed, seed.depth))
            }
        };
        words.push(spec.into());
        words.extend(plugin_flags(libraries));
        Self::by_command(words)
    }
}

/// A sight algorithm's failure as an error that says how to see it again.
#[must_use]
pub fn explained(Failure { reason, case }: Failure, registry: &Registry, spec: &Spec) -> Error {
    let reproduction = match case {
        Some(case) => Reproduction::of_los(&case, registry, spec),
        None => {
            let libraries = registry.libraries(Kind::Los, spec).unwrap_or_default();
            let mut words = vec!["report".into(), spec.to_string()];
            words.extend(plugin_flags(&libraries));
            Reproduction::by_command(words)
        }
    };
    anyhow!("{reason}\n{}", reproduction.to_string().trim_end())
}

fn plugin_flags(libraries: &[PathBuf]) -> impl Iterator<Item = String> {
    libraries.iter().flat_map(|library| ["--plugin".into(), library.to_string_lossy().into_owned()])
}

/// A width in the format indents the text. The maps are never indented, since spaces before a row would be read as cells.
impl fmt::Display for Reproduction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let indent = " ".repeat(f.width().unwrap_or(0));
        writeln!(f, "{indent}To see it: {}", printable(&self.command))?;
        if let Some(map) = &self.map {
            writeln!(f, "{indent}with this as map.txt:\n\n{map}")?;
        }
        for (name, map) in &self.other_maps {
            writeln!(f, "{indent}and this as {name}:\n\n{map}")?;
        }
        Ok(())
    }
}

fn split(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

fn file_name(place: usize) -> String {
    if place == 0 { "map.txt".into() } else { format!("map{}.txt", place + 1) }
}

fn first_on_each_map(questions: &[Question]) -> Vec<&Question> {
    let mut firsts: Vec<&Question> = Vec::new();
    for question in questions {
        if !firsts.iter().any(|first| first.map == question.map) {
            firsts.push(question);
        }
    }
    firsts
}

/// One `delve fov` that asks the questions in order, up to the name of the algorithm.
fn fov_words(questions: &[Question]) -> Vec<String> {
    let maps = first_on_each_map(questions);
    let mut words = vec!["fov".into()];
    for (step, alike) in questions.chunk_by(|a, b| a.map == b.map && a.range == b.range).enumerate() {
        let place = maps.iter().position(|first| first.map == alike[0].map).unwrap_or_default();
        let points = String::from_iter(alike.iter().map(at_flag));
        let arguments = format!("{}{points}{}", file_name(place), range_flags(alike[0].range));
        if step == 0 {
            words.extend(split(&arguments));
        } else {
            words.extend(["--then".into(), arguments]);
        }
    }
    words.push("--los".into());
    words
}

fn at_flag(Question { at, to, .. }: &Question) -> String {
    match to {
        Some(to) => format!(" --at {at}:{to}"),
        None => format!(" --at {at}"),
    }
}

fn range_flags(Range { radius, shape, cone }: Range) -> String {
    let mut flags = format!(" --radius {radius}");
    if shape != Shape::Circle {
        flags += &format!(" --shape {shape}");
    }
    if let Some(cone) = cone {
        flags += &format!(" --cone {cone}");
    }
    flags
}
