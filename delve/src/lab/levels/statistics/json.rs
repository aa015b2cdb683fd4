//! The statistics as JSON.

use serde_json::{Map, Value, json};

use super::figures::{Figures, Method, Statistics};
use super::measure::{Measure, Unit};

/// An object for each generator. `plugins` are the paths that its commands must load.
#[must_use]
pub fn json(statistics: &Statistics, plugins: &[String]) -> Vec<Value> {
    statistics.generators.iter().map(|figures| generator(figures, &statistics.method, plugins)).collect()
}

fn generator(figures: &Figures, method: &Method, plugins: &[String]) -> Value {
    let command = |seed: u64| method.command(&figures.spec.to_string(), &seed.to_string(), plugins).join(" ");
    let mut object = json!({
        "generator": figures.spec,
        "levels": figures.levels,
        "failed_seeds": figures.failed_seeds,
        "needs_key_share": figures.needing_a_key.map(|count| count as f64 / figures.levels as f64),
        "variety": figures.variety,
        "repeats": figures.repeats.count,
        "first_repeat": figures.repeats.first,
    });
    let mut distributions = Map::new();
    for measure in Measure::ALL {
        let about = measure.about();
        let Some(distribution) = figures.distributions.get(&measure) else {
            object[about.key] = Value::Null;
            distributions.insert(about.key.into(), Value::Null);
            continue;
        };
        let mean = distribution.mean;
        object[about.key] = if about.unit == Unit::Nanoseconds { json!(mean as u64) } else { json!(mean) };
        let mut details = json!(distribution);
        details["least"]["command"] = command(distribution.least.seed).into();
        details["greatest"]["command"] = command(distribution.greatest.seed).into();
        distributions.insert(about.key.into(), details);
    }
    object["distributions"] = distributions.into();
    object
}
