//! `delve diff`

use std::path::PathBuf;

use anyhow::Result;
use delve_framework::display::printable;
use delve_framework::lab::conformance::{Candidate, Case};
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
    let radii = if args.radius.is_some() { args.radius.as_slice() } else { &RADII };
    let ranges: Vec<_> = radii.iter().map(|&radius| Range { radius, shape: args.shape, cone: None }).collect();

    let verdict = search(registry, &specs, &ranges, &maps)?;
    if args.json {
        return output::print_json(&verdict.counterexample().map(CounterexampleJson::from));
    }
    match verdict {
        Verdict::Fails(counterexample) => {
            output::print(|out| Ok(write!(out, "{counterexample}")?))?;
            // `compare` shows views, and those may agree.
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

fn search(registry: &Registry, specs: &[Spec; 2], ranges: &[Range], maps: &[Map]) -> Result<Verdict> {
    let names = specs.each_ref().map(|spec| printable(&spec.to_string()));
    let [first, second] = specs.each_ref().map(|spec| Candidate::new(registry, spec));
    let failure_of = |side: usize| {
        let context = format!("`{}` cannot be compared", names[side]);
        move |failure| explained(failure, registry, &specs[side]).context(context)
    };
    first.check_deterministic().map_err(failure_of(0))?;
    second.check_deterministic().map_err(failure_of(1))?;
    let searched = first.run(|a| second.run(|b| lab::diff([(&names[0], a), (&names[1], b)], ranges, maps)));
    let verdict = searched.map_err(failure_of(0))?.map_err(failure_of(1))?;
    if let Some(counterexample) = verdict.counterexample() {
        first.confirm(counterexample).map_err(failure_of(0))?;
        let mut opposite = counterexample.clone();
        for evidence in &mut opposite.evidence {
            evidence.seen = !evidence.seen;
        }
        second.confirm(&opposite).map_err(failure_of(1))?;
    }
    Ok(verdict)
}
