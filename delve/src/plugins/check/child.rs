//! The child's side of one check: the only place where `delve check` runs a plugin's code.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use delve_framework::lab::conformance::{Check, Failure};
use delve_framework::plugin::{Entry, Kind, LoadProblem, Plugin, Registry, RegistryError, Source, Spec};

use super::notes::{Conclusion, Note, Subject};
use super::reporter::{Channel, Reporter};
use super::target::{CheckTarget, LOADS};
use crate::bundled;
use crate::plugins::Reproduction;

/// Runs one check in this process. With a channel, it reports there to the parent.
pub fn run_here(target: &CheckTarget, check: &str, installed: &Path, channel: Option<Channel>) -> Result<Conclusion> {
    let reporter = Reporter::start(target, channel)?;
    let (Ok(conclusion) | Err(conclusion)) = run(target, check, installed, &reporter);
    reporter.tell(&Note::Ended(conclusion.clone()))?;
    Ok(conclusion)
}

/// An `Err` is a conclusion too: one that stops the check early, so that `?` can return it.
fn run(target: &CheckTarget, name: &str, installed: &Path, reporter: &Arc<Reporter>) -> Result<Conclusion, Conclusion> {
    let mut registry = bundled::registry();
    registry.load(&target.library).map_err(|error| match error.problem {
        LoadProblem::Invalid(reason) => Conclusion::BadDescriptors(reason),
        LoadProblem::Duplicate { .. } => Conclusion::BadDescriptors(error.problem.to_string()),
        other => Conclusion::Failed(other.to_string(), None),
    })?;
    for path in &target.others {
        registry.load(path).map_err(|error| Conclusion::BadRequest(error.to_string()))?;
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
            return Err(Conclusion::BadRequest(error.to_string()));
        }
        let entry = registry.entry(*kind, spec.name()).expect("every subject comes from the registry");
        plan.push((*kind, spec, &entry.plugin));
    }
    if name == LOADS {
        return Ok(Conclusion::Loaded(plan.into_iter().map(|(_, spec, plugin)| subject(spec, plugin)).collect()));
    }

    let mut conclusion =
        Conclusion::BadRequest(format!("no check named `{name}` applies; `delve check` lists those that do"));
    for (kind, spec, plugin) in plan {
        let Some(check) = Check::all_for(plugin).into_iter().find(|check| check.to_string() == name) else { continue };
        match check.run(&registry, kind, spec, reporter.clone()) {
            Ok(left_out) => conclusion = Conclusion::Passed(left_out),
            Err(Failure { reason, case }) => {
                let reproduction = case.map(|case| Reproduction::new(&case, &spec.to_string(), &target.libraries()));
                return Err(Conclusion::Failed(reason, reproduction));
            }
        }
    }
    Ok(conclusion)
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
fn subjects(target: &CheckTarget, registry: &Registry) -> Result<Vec<(Kind, Spec)>, Conclusion> {
    let all = [Kind::Los, Kind::Generator, Kind::Display].into_iter().flat_map(|kind| registry.entries(kind));
    let own: Vec<&Entry> = all.filter(|entry| entry.source == Source::Library(target.library.clone())).collect();
    let mut names: Vec<_> = own.iter().map(|entry| entry.plugin.name.clone()).collect();
    names.sort();
    names.dedup();
    let mut subjects = Vec::new();
    let wanted = if target.specs.is_empty() { &names } else { &target.specs };
    for text in wanted {
        let spec: Spec = text.parse().map_err(|error| Conclusion::BadRequest(format!("{error}")))?;
        let kinds: Vec<_> =
            own.iter().filter(|entry| entry.plugin.name == spec.name()).map(|entry| entry.plugin.kind()).collect();
        if kinds.is_empty() {
            let unknown =
                RegistryError::UnknownName { kind: own[0].plugin.kind(), name: spec.name().into(), known: names };
            return Err(Conclusion::BadRequest(format!("in {}, {unknown}", target.library.display())));
        }
        subjects.extend(kinds.into_iter().map(|kind| (kind, spec.clone())));
    }
    Ok(subjects)
}
