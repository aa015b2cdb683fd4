//! The checks of a generator.

use std::fmt;

use super::candidate::reloaded;
use super::{Case, Check, Failure, Monitor};
use crate::generate::{DungeonGenerator, GenerateError, Layout, LevelSeed, build};
use crate::grid::Size;
use crate::plugin::{Kind, Registry, Spec};

/// What fits a standard terminal, with room for a game's status lines. Any other size may be refused.
const USUAL: Size = Size::new(80, 20);

/// What a generator is asked for.
#[derive(Clone, Copy)]
struct Request {
    size: Size,
    seed: LevelSeed,
}

/// A level, or why there is none. A fault is not among those reasons, since it fails any check.
type Outcome = Result<Layout, GenerateError>;

pub(super) fn run(check: Check, registry: &Registry, spec: &Spec, monitor: &dyn Monitor) -> Result<(), Failure> {
    let candidate = GeneratorCandidate { registry, spec, monitor };
    match check {
        Check::ValidLevels => {
            let others = [(20, 10), (21, 11), (40, 40), (24, 60), (200, 120)];
            let others = others.into_iter().flat_map(|(width, height)| requests(Size::new(width, height), 12));
            candidate.judge_each(requests(USUAL, 200).chain(others), is_fair_refusal)
        }
        Check::OddSizes => {
            let sizes = [(1, 1), (2, 2), (3, 3), (4, 3), (5, 5), (200, 1), (1, 200), (300, 4), (4, 300), (19, 9)];
            let odd = sizes.into_iter().flat_map(|(width, height)| requests(Size::new(width, height), 3));
            // There may be no room for anything but rock.
            candidate.judge_each(odd, |size, error| *error == GenerateError::Solid || is_fair_refusal(size, error))
        }
        Check::Deterministic => candidate.check_deterministic(),
        _ => candidate.judge_each(requests(USUAL, 1), |_, _| true),
    }
}

/// `count` seeds, going through the depths from 1 to 12.
fn requests(size: Size, count: u32) -> impl Iterator<Item = Request> {
    (0..count).map(move |index| Request { size, seed: LevelSeed::new(u64::from(index) + 1, index % 12 + 1) })
}

fn is_fair_refusal(size: Size, error: &GenerateError) -> bool {
    size != USUAL && matches!(error, GenerateError::TooSmall { .. } | GenerateError::Other(_))
}

/// A generator under test.
struct GeneratorCandidate<'a> {
    registry: &'a Registry,
    spec: &'a Spec,
    monitor: &'a dyn Monitor,
}

impl GeneratorCandidate<'_> {
    /// An instance from a new copy of its libraries, as another process would have.
    fn fresh_copy(&self) -> Result<Box<dyn DungeonGenerator>, Failure> {
        let registry = reloaded(self.registry, Kind::Generator, self.spec)?;
        Ok(registry.generator(self.spec)?)
    }

    fn ask(&self, generator: &mut dyn DungeonGenerator, request: Request) -> Result<Outcome, Failure> {
        self.monitor.trying(&request.into());
        match build(generator, request.size, request.seed) {
            Err(GenerateError::Fault(fault)) => Err(fault.into()),
            outcome => Ok(outcome),
        }
    }

    /// Fails at the first request that ends in a fault, or in an error that is not allowed.
    fn judge_each(
        &self,
        requests: impl Iterator<Item = Request>,
        is_allowed: impl Fn(Size, &GenerateError) -> bool,
    ) -> Result<(), Failure> {
        let judge = |generator: &mut dyn DungeonGenerator, request: Request| match self.ask(generator, request)? {
            Err(error) if !is_allowed(request.size, &error) => Err(Failure::from(error)),
            _ => Ok(()),
        };
        let mut generator = self.fresh_copy()?;
        for request in requests {
            let Err(Failure { reason, .. }) = judge(&mut generator, request) else { continue };
            // Only if it fails by itself is this request enough to show the failure.
            return match judge(&mut self.fresh_copy()?, request) {
                Err(alone) => Err(Failure { case: Some(request.into()), ..alone }),
                Ok(()) => Err(format!("{reason} (for {request}, but only after earlier levels)").into()),
            };
        }
        Ok(())
    }

    /// One copy is asked for some levels in order, and another for the same in reverse.
    fn check_deterministic(&self) -> Result<(), Failure> {
        let mut generator = self.fresh_copy()?;
        let mut first = Vec::new();
        for request in requests(USUAL, 24) {
            first.push((request, self.ask(&mut generator, request)?));
        }
        let mut other = self.fresh_copy()?;
        for (request, outcome) in first.into_iter().rev() {
            let again = self.ask(&mut other, request)?;
            if again != outcome {
                let advice = "all chance must come from the host's stream, and no level may depend on an earlier one";
                let detail = difference(&outcome, &again);
                return Err(format!("one seed gave two different levels, for {request}{detail}; {advice}").into());
            }
        }
        Ok(())
    }
}

/// What to say of two levels whose text is the same, since printing them would show nothing.
fn difference(first: &Outcome, second: &Outcome) -> &'static str {
    let (Ok(first), Ok(second)) = (first, second) else { return "" };
    if first.marks != second.marks {
        " (they differ in their marks)"
    } else if first.to_string() != second.to_string() {
        ""
    } else if first.terrains() != second.terrains() {
        " (they differ in their terrain)"
    } else {
        " (they differ in their rooms)"
    }
}

impl From<Request> for Case {
    fn from(Request { size, seed }: Request) -> Self {
        Self::Level { size, seed }
    }
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "seed {} at depth {} and size {}", self.seed.seed, self.seed.depth, self.size)
    }
}
