//! The files that a SPEC names: the values of parameters called `path`, also in the algorithms that it wraps.

use std::path;

use anyhow::{Result, bail};
use delve_framework::plugin::{Kind, ParamKind, Plugin, Registry, Spec};

/// What the value of a parameter stands for.
enum Meaning {
    File,
    Inner(Kind, Spec),
    Other,
}

/// What a parameter's `text` stands for.
fn meaning(plugin: &Plugin, name: &str, text: &str) -> Option<Meaning> {
    let param = plugin.params.iter().find(|param| param.name == name)?;
    match param.kind {
        ParamKind::Los => Some(Meaning::Inner(Kind::Los, text.parse().ok()?)),
        ParamKind::Generator => Some(Meaning::Inner(Kind::Generator, text.parse().ok()?)),
        ParamKind::Text if name == "path" && !text.is_empty() => Some(Meaning::File),
        _ => None,
    }
}

/// The name, text and meaning of each parameter that the SPEC sets. In a SPEC with a mistake, none means anything.
fn values<'a>(registry: &Registry, kind: Kind, spec: &'a Spec) -> Vec<(&'a str, &'a str, Meaning)> {
    let ingredients = registry.ingredients(kind, spec).unwrap_or_default();
    let mut values = Vec::new();
    for (name, text) in spec.params() {
        let value = ingredients.first().and_then(|entry| meaning(&entry.plugin, name, text));
        values.push((name, text, value.unwrap_or(Meaning::Other)));
    }
    values
}

/// The files that the SPEC names.
#[must_use]
pub fn inputs(registry: &Registry, kind: Kind, spec: &Spec) -> Vec<String> {
    let mut files = Vec::new();
    for (_, text, value) in values(registry, kind, spec) {
        match value {
            Meaning::File => files.push(text.into()),
            Meaning::Inner(kind, inner) => files.extend(inputs(registry, kind, &inner)),
            Meaning::Other => {}
        }
    }
    files
}

/// The SPEC with its files made absolute, so that it means the same from any folder.
pub fn with_absolute_paths(registry: &Registry, kind: Kind, spec: &Spec) -> Result<Spec> {
    let mut params = Vec::new();
    for (name, text, value) in values(registry, kind, spec) {
        let text = match value {
            Meaning::File => absolute(text)?,
            Meaning::Inner(kind, inner) => with_absolute_paths(registry, kind, &inner)?.to_string(),
            Meaning::Other => text.into(),
        };
        params.push(format!("{name}=({text})"));
    }
    Ok(format!("{}:{}", spec.name(), params.join(",")).parse()?)
}

fn absolute(file: &str) -> Result<String> {
    let full = path::absolute(file)?;
    match full.to_str() {
        Some(text) if fits_in_a_spec(text) => Ok(text.into()),
        _ => {
            let rule = "a SPEC needs UTF-8 and brackets that match";
            bail!(
                "the path {} cannot be kept with a run, since {rule}; move the file to another folder",
                full.display()
            )
        }
    }
}

/// Whether the text comes out of a SPEC as it went in.
fn fits_in_a_spec(text: &str) -> bool {
    format!("file:path=({text})").parse::<Spec>().is_ok_and(|spec| spec.params().eq([("path", text)]))
}
