//! The child's side of one check: the only place where `delve check` runs a plugin's code.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use delve_framework::lab::conformance::{Check, Failure};
use delve_framework::plugin::{Entry, Kind, LoadProblem, Plugin, Registry, RegistryError, Source, Spec};

use super::notes::{Ending, Note, Subject};
use super::reporter::{Channel, Reporter};
use super::target::{LOADS, Target};
use crate::bundled;
use crate::plugins::Reproduction;

/// Runs one check in this process. With a channel, it reports there to the parent.
pub fn run_here(target: &Target, check: &str, installed: &Path, channel: Option<Channel>) -> Result<Ending> {
    let reporter = Reporter::start(target, channel)?;
    let ending = run(target, check, installed, &reporter).unwrap_or_else(|ending| ending);
    reporter.tell(&Note::Ended(ending.clone()))?;
    Ok(ending)
}

/// The error is an ending that comes early.
fn run(target: &Target, name: &str, installed: &Path, reporter: &Arc<Reporter>) -> Result<Ending, Ending> {
    let mut registry = bundled::registry();
    registry.load(&target.library).map_err(|error| match error.problem {
        LoadProblem::Invalid(reason) => Ending::BadDescriptors(reason),
        LoadProblem::Duplicate { .. } => Ending::BadDescriptors(error.problem.to_string()),
        other => Ending::Failed(other.to_string(), None),
    })?;
    for path in &target.others {
        registry.load(path).map_err(|error| Ending::BadRequest(error.to_string()))?;
    }
    let subjects = subjects(target, &registry)?;
    // The user's own folder is left out unless a compound needs it, so that no other library's crash is blamed on this.
    let lacks_inner = |(kind, spec): &(Kind, Spec)| registry.ingredients(*kind, spec).is_err();
    if subjects.iter().any(lacks_inner) {
        registry.load_installed(installed);
    }

    let mut plan = Vec::new();
    for (kind, spec) in &subjects {
        // A mistake in the library's own defaults is its failure to start, not the user's mistake.
        let sets_params = spec.params().next().is_some();
        if sets_params && let Err(error) = registry.ingredients(*kind, spec) {
            return Err(Ending::BadRequest(error.to_string()));
        }
        plan.push((*kind, spec, &registry.entry(*kind, spec.name()).expect("it was found there").plugin));
    }
    if name == LOADS {
        return Ok(Ending::Loaded(plan.into_iter().map(|(_, spec, plugin)| subject(spec, plugin)).collect()));
    }

    let mut ending = Ending::BadRequest(format!("no check named `{name}` applies; `delve check` lists those that do"));
    for (kind, spec, plugin) in plan {
        let Some(check) = Check::all_for(plugin).into_iter().find(|check| check.to_string() == name) else { continue };
        match check.run(&registry, kind, spec, reporter.clone()) {
            Ok(left_out) => ending = Ending::Passed(left_out),
            Err(Failure { reason, case }) => {
                let reproduction = case.map(|case| Reproduction::new(&case, &spec.to_string(), &target.libraries()));
                return Err(Ending::Failed(reason, reproduction));
            }
        }
    }
    Ok(ending)
}

fn subject(spec: &Spec, plugin: &Plugin) -> Subject {
    let checks = Check::all_for(plugin);
    let not_claimed = checks.iter().filter(|check| check.is_claim() && !plugin.is_default(spec));
    Subject {
        spec: spec.to_string(),
        checks: checks.iter().map(Check::to_string).collect(),
        not_claimed: not_claimed.map(Check::to_string).collect(),
    }
}

/// The SPECs to check, each with the kind of plugin that it names in the library.
fn subjects(target: &Target, registry: &Registry) -> Result<Vec<(Kind, Spec)>, Ending> {
    let all = [Kind::Los, Kind::Generator, Kind::Display].into_iter().flat_map(|kind| registry.entries(kind));
    let own: Vec<&Entry> = all.filter(|entry| entry.source == Source::Library(target.library.clone())).collect();
    let mut names: Vec<_> = own.iter().map(|entry| entry.plugin.name.clone()).collect();
    names.sort();
    names.dedup();
    let mut subjects = Vec::new();
    for text in if target.specs.is_empty() { &names } else { &target.specs } {
        let spec: Spec = text.parse().map_err(|error| Ending::BadRequest(format!("{error}")))?;
        let kinds: Vec<_> =
            own.iter().filter(|entry| entry.plugin.name == spec.name()).map(|e| e.plugin.kind()).collect();
        if kinds.is_empty() {
            let unknown =
                RegistryError::UnknownName { kind: own[0].plugin.kind(), name: spec.name().into(), known: names };
            return Err(Ending::BadRequest(format!("in {}, {unknown}", target.library.display())));
        }
        subjects.extend(kinds.into_iter().map(|kind| (kind, spec.clone())));
    }
    Ok(subjects)
}
