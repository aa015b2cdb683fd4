//! Choosing one algorithm of a kind.

use delve_framework::plugin::{Kind, Registry, Source, Spec};

/// Every algorithm of one kind, with what it does, and the one that is chosen.
pub struct Picker {
    choices: Vec<(Spec, String)>,
    place: usize,
}

/// A place in a ring, moved.
pub fn cycled(place: usize, by: isize, length: usize) -> usize {
    (place as isize + by).rem_euclid(length as isize) as usize
}

impl Picker {
    /// `first` keeps its parameters.
    pub fn new(registry: &Registry, kind: Kind, first: &Spec) -> Self {
        let mut choices = Vec::new();
        for entry in registry.entries(kind) {
            let plugin = &entry.plugin;
            let Ok(mut spec) = plugin.name.parse::<Spec>() else { continue };
            if spec.name() == first.name() {
                spec = first.clone();
            }
            let mut summary = format!("{}.", plugin.summary.trim_end_matches('.'));
            if entry.source != Source::Bundled {
                summary += &format!(" From {}", entry.source);
            }
            choices.push((spec, summary));
        }
        let place = choices.iter().position(|(spec, _)| spec == first).unwrap_or(0);
        Self { choices, place }
    }

    pub fn turn(&mut self, by: isize) {
        self.place = cycled(self.place, by, self.choices.len());
    }

    pub fn spec(&self) -> &Spec {
        &self.choices[self.place].0
    }

    pub fn about(&self) -> String {
        let (spec, summary) = &self.choices[self.place];
        format!("{spec} ({} of {}): {summary}", self.place + 1, self.choices.len())
    }
}
