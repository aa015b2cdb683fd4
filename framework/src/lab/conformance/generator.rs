//! The checks of a generator.

use super::candidate::reloaded;
use super::{Case, Check, Failure, Witness};
use crate::generate::{DungeonGenerator, GenerateError, Layout, LevelSeed, build};
use crate::grid::Size;
use crate::plugin::{Kind, Registry, Spec};

/// What fits a standard terminal, with room for a game's status lines. Any other size may be refused.
const USUAL: Size = Size::new(80, 20);

type Request = (Size, LevelSeed);
type Level = Result<Layout, GenerateError>;

pub(super) fn run(check: Check, registry: &Registry, spec: &Spec, witness: &dyn Witness) -> Result<(), Failure> {
    let bench = Bench { registry, spec, witness };
    match check {
        Check::ValidLevels => {
            let others = [(20, 10), (21, 11), (40, 40), (24, 60), (200, 120)];
            let others = others.into_iter().flat_map(|(width, height)| levels(Size::new(width, height), 12));
            bench.judge_each(levels(USUAL, 200).chain(others), is_fair_refusal)
        }
        Check::OddSizes => {
            let sizes = [(1, 1), (2, 2), (3, 3), (4, 3), (5, 5), (200, 1), (1, 200), (300, 4), (4, 300), (19, 9)];
            let requests = sizes.into_iter().flat_map(|(width, height)| levels(Size::new(width, height), 3));
            // There may be no room for anything but rock.
            bench.judge_each(requests, |size, error| *error == GenerateError::Solid || is_fair_refusal(size, error))
        }
        Check::Deterministic => bench.check_deterministic(),
        _ => bench.judge_each(levels(USUAL, 1), |_, _| true),
    }
}

fn levels(size: Size, count: u32) -> impl Iterator<Item = Request> {
    (0..count).map(move |index| (size, LevelSeed::new(u64::from(index) + 1, index % 12 + 1)))
}

fn is_fair_refusal(size: Size, error: &GenerateError) -> bool {
    size != USUAL && matches!(error, GenerateError::TooSmall { .. } | GenerateError::Other(_))
}

struct Bench<'a> {
    registry: &'a Registry,
    spec: &'a Spec,
    witness: &'a dyn Witness,
}

impl Bench<'_> {
    /// An instance from a new copy of its libraries, as another process would have.
    fn unused(&self) -> Result<Box<dyn DungeonGenerator>, Failure> {
        let registry = reloaded(self.registry, Kind::Generator, self.spec)?;
        Ok(registry.generator(self.spec)?)
    }

    fn ask(&self, generator: &mut dyn DungeonGenerator, (size, seed): Request) -> Result<Level, Failure> {
        self.witness.trying(&Case::Level { size, seed });
        match build(generator, size, seed) {
            Err(GenerateError::Fault(fault)) => Err(fault.into()),
            level => Ok(level),
        }
    }

    fn judge_each(
        &self,
        requests: impl Iterator<Item = Request>,
        is_allowed: impl Fn(Size, &GenerateError) -> bool,
    ) -> Result<(), Failure> {
        let judge = |generator: &mut dyn DungeonGenerator, request: Request| match self.ask(generator, request)? {
            Err(error) if !is_allowed(request.0, &error) => Err(Failure::from(error)),
            _ => Ok(()),
        };
        let mut generator = self.unused()?;
        for request @ (size, seed) in requests {
            let Err(Failure { reason, .. }) = judge(&mut generator, request) else { continue };
            return Err(match judge(&mut self.unused()?, request) {
                Err(alone) => Failure { case: Some(Case::Level { size, seed }), ..alone },
                Ok(()) => format!("{reason} (for {}, but only after earlier levels)", describe(request)).into(),
            });
        }
        Ok(())
    }

    fn check_deterministic(&self) -> Result<(), Failure> {
        let mut generator = self.unused()?;
        let mut first = Vec::new();
        for request in levels(USUAL, 24) {
            first.push((request, self.ask(&mut generator, request)?));
        }
        let mut other = self.unused()?;
        for (request, level) in first.into_iter().rev() {
            if self.ask(&mut other, request)? != level {
                let advice = "all chance must come from the host's stream, and no level may depend on an earlier one";
                return Err(format!("one seed gave two different levels, for {}; {advice}", describe(request)).into());
            }
        }
        Ok(())
    }
}

fn describe((size, LevelSeed { seed, depth, .. }): Request) -> String {
    format!("seed {seed} at depth {depth} and size {size}")
}
