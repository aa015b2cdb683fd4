//! `delve diff`

use std::path::PathBuf;

use anyhow::{Error, Result};
use delve_framework::display::printable;
use delve_framework::lab::conformance::{Candidate, Case, Failure};
use delve_framework::lab::{self, Verdict};
use delve_framework::los::{Radius, Range, Shape};
use delve_framework::mapfile::Map;
use delve_framework::plugin::{Kind, Registry, Spec};

use super::context::Context;
use super::map_file::MapFileArgs;
use super::{exit, output};
use crate::lab::report::CounterexampleJson;
use crate::plugins::{Reproduction, explained};

/// Find a smallest map on which two sight algorithms disagree
///
/// It tries every map of up to 12 cells, then seeded ones out to the map limit, and shrinks the first that shows a
/// difference. The result is a text map for `fov` and `compare`, which take the range from its title.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve diff shadowcast permissive
  delve diff bresenham line > gap.txt && delve compare bresenham line --map gap.txt
  delve diff mine shadowcast --plugin target/release --map cave.txt")]
pub struct Args {
    /// One algorithm
    #[arg(value_name = "SPEC")]
    first: Spec,
    /// The other
    #[arg(value_name = "SPEC")]
    second: Spec,
    /// Search this map too (repeatable)
    #[arg(long = "map", value_name = "FILE")]
    maps: Vec<PathBuf>,
    /// Try only this radius [default: 8, then unlimited, 3 and 40]
    #[arg(long, value_name = "N|unlimited")]
    radius: Option<Radius>,
    /// How distance is measured
    #[arg(long, default_value = "circle", value_name = "circle|square|diamond")]
    shape: Shape,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    map_file: MapFileArgs,
}

/// The first is the default of `fov` and `compare`.
const RADII: [Radius; 4] = [Radius::Cells(8), Radius::Unlimited, Radius::Cells(3), Radius::Cells(40)];

pub fn run(args: Args, context: &Context) -> Result<()> {
    let registry = &context.registry;
    let specs = [args.first, args.second];
    context.check_specs(Kind::Los, &specs)?;
    let maps = args.maps.iter().map(|path| args.map_file.read(path)).collect::<Result<Vec<_>>>()?;
    let radii = match args.radius {
        Some(radius) => vec![radius],
        None => RADII.to_vec(),
    };
    let ranges: Vec<_> = radii.iter().map(|&radius| Range { radius, shape: args.shape, cone: None }).collect();

    let verdict = search(registry, &specs, &ranges, &maps)?;
    if args.json {
        return output::print_json(&verdict.counterexample().map(CounterexampleJson::from));
    }
    match verdict {
        Verdict::Fails(counterexample) => {
            output::print(|out| Ok(write!(out, "{counterexample}")?))?;
            // A difference in `has_los` may not show in the whole views that `compare` draws.
            if counterexample.evidence.iter().any(|evidence| evidence.question.to.is_some()) {
                let case = Case::Questions(counterexample.questions());
                for spec in &specs {
                    let command = Reproduction::of_los(&case, registry, spec).command;
                    exit::warn(&format!("To see it, with that as map.txt: {command}"));
                }
            }
        }
        Verdict::Holds(effort) => exit::warn(&format!("No difference was found from {effort}.")),
    }
    Ok(())
}

/// One of the two algorithms.
struct ComparedLos<'a> {
    registry: &'a Registry,
    spec: &'a Spec,
    name: String,
    candidate: Candidate,
}

impl<'a> ComparedLos<'a> {
    fn new(registry: &'a Registry, spec: &'a Spec) -> Self {
        Self { registry, spec, name: printable(&spec.to_string()), candidate: Candidate::new(registry, spec) }
    }

    fn error(&self, failure: Failure) -> Error {
        explained(failure, self.registry, self.spec).context(format!("`{}` cannot be compared", self.name))
    }
}

fn search(registry: &Registry, specs: &[Spec; 2], ranges: &[Range], maps: &[Map]) -> Result<Verdict> {
    let first = ComparedLos::new(registry, &specs[0]);
    let second = ComparedLos::new(registry, &specs[1]);
    for side in [&first, &second] {
        side.candidate.check_deterministic().map_err(|failure| side.error(failure))?;
    }

    let mut first_vision = first.candidate.start().map_err(|failure| first.error(failure))?;
    let mut second_vision = second.candidate.start().map_err(|failure| second.error(failure))?;
    let sides = [(&*first.name, &mut first_vision), (&*second.name, &mut second_vision)];
    let verdict = match lab::try_diff(sides, ranges, maps) {
        Ok(verdict) => verdict,
        Err(unanswered) => {
            let failed = if first_vision.fault().is_some() { first } else { second };
            return Err(failed.error(failed.candidate.explain(unanswered)));
        }
    };

    if let Some(counterexample) = verdict.counterexample() {
        first.candidate.confirm(counterexample).map_err(|failure| first.error(failure))?;
        // The evidence is what the first side said, so the second must say the opposite.
        let mut opposite = counterexample.clone();
        for evidence in &mut opposite.evidence {
            evidence.seen = !evidence.seen;
        }
        second.candidate.confirm(&opposite).map_err(|failure| second.error(failure))?;
    }
    Ok(verdict)
}
