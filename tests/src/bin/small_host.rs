//! A host that uses one plugin and prints the name in the error that it gets. A test builds it with `panic = "abort"`.
//!
//! Usage: `small_host CALL SPEC LIBRARY...`

use std::error::Error;
use std::path::Path;
use std::{env, io};

use delve_framework::generate::{LevelSeed, build};
use delve_framework::los::Memoized;
use delve_framework::plugin::{Registry, RegistryError, Spec};
use delve_framework::prelude::*;

/// A linked compound that knows nothing of faults.
struct BothWays(Box<dyn LosAlgorithm>);

impl LosAlgorithm for BothWays {
    fn has_los(&mut self, sight: &Sight, from: Pos, to: Pos) -> bool {
        self.0.has_los(sight, from, to) || self.0.has_los(&sight.seen_from(to), to, from)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [call, spec, libraries @ ..] = &arguments[..] else { return Err("expected CALL SPEC LIBRARY...".into()) };
    let mut registry = Registry::default();
    let both_ways = Plugin::los("both-ways", "", |setup| Ok(Memoized::new(BothWays(setup.los("inner")?))));
    registry.bundle([both_ways.param(Param::los("inner", "", "line"))]);
    for library in libraries {
        registry.load(Path::new(library))?;
    }
    let strategy = if cfg!(panic = "abort") { "abort" } else { "unwind" };
    match make_call(&registry, call, &spec.parse()?) {
        Ok(()) => println!("{strategy}: nothing failed"),
        Err(error) => println!("{strategy}: {} failed", failed_plugin(&*error).ok_or("the error names no plugin")?),
    }
    Ok(())
}

fn make_call(registry: &Registry, call: &str, spec: &Spec) -> Result<(), Box<dyn Error>> {
    let map = SightMap::from_fn(Size::new(9, 9), |_| false);
    let viewer = Pos::new(4, 4);
    match call {
        "try_view" => {
            Vision::from(registry.los(spec)?).try_view(&map, viewer, Range::UNLIMITED)?;
        }
        "try_sees" => {
            Vision::from(registry.los(spec)?).try_sees(&map, viewer, Pos::ZERO, Range::UNLIMITED)?;
        }
        "view" => {
            let _ = Vision::from(registry.los(spec)?).view(&map, viewer, Range::UNLIMITED);
        }
        "build" => {
            build(&mut registry.generator(spec)?, Size::new(40, 20), LevelSeed::new(1, 1))?;
        }
        _ => {
            let mut display = registry.display(spec)?;
            display.size();
            display.present()?;
            display.display_message("Hello.");
            display.get_key(None)?;
        }
    }
    Ok(())
}

fn failed_plugin<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a str> {
    if let Some(Fault { plugin, .. }) = error.downcast_ref() {
        return Some(plugin);
    }
    if let Some(GenerateError::Fault(Fault { plugin, .. })) = error.downcast_ref() {
        return Some(plugin);
    }
    if let Some(RegistryError::Failed { plugin, .. }) = error.downcast_ref() {
        return Some(plugin);
    }
    failed_plugin(error.downcast_ref::<io::Error>()?.get_ref()?)
}
