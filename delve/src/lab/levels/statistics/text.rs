//! The statistics as text for 80 columns.

use std::io::{self, Write};

use delve_framework::display::printable;

use super::distribution::{BINS, Distribution, Quantiles};
use super::figures::{Figures, Statistics};
use super::measure::{About, Measure};
use super::variety;

const WIDTH: usize = 80;
/// A longer label gets a line of its own.
const LABEL_WIDTH: usize = 11;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The means that are shown side by side, under headings that fit.
const OVERVIEW: [(Measure, &str); 8] = [
    (Measure::Open, "open"),
    (Measure::Rooms, "rooms"),
    (Measure::Loops, "loops"),
    (Measure::DeadEnds, "ends"),
    (Measure::Chokepoints, "chokes"),
    (Measure::Stairs, "stairs"),
    (Measure::Seen, "seen"),
    (Measure::Time, "time"),
];

/// One table for a single generator, or else one for each measure. `plugins` are the paths that a command must load.
pub fn text(statistics: &Statistics, plugins: &[String], out: &mut dyn Write) -> io::Result<()> {
    let method = &statistics.method;
    for sentence in method.summary() {
        paragraph(out, &sentence)?;
    }
    let generator = if let [figures] = &statistics.generators[..] {
        one_generator(statistics, figures, out)?;
        figures.spec.to_string()
    } else {
        side_by_side(statistics, out)?;
        "NAME".into()
    };
    writeln!(out, "\nEach histogram runs from the least to the most, whose seeds follow it. See one:")?;
    let command = method.command(&generator, "SEED", plugins);
    let command: Vec<_> = command.iter().map(|word| printable(word)).collect();
    wrap(out, command.iter().map(String::as_str), " \\")
}

fn one_generator(statistics: &Statistics, figures: &Figures, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out)?;
    headings(out, &figures.name())?;
    for measure in statistics.measures() {
        distribution(out, measure.about().heading, measure, figures)?;
    }
    row(out, "variety", &[figures.variety()], "")?;
    for remark in figures.remarks() {
        paragraph(out, &remark)?;
    }
    writeln!(out)?;
    for measure in statistics.measures() {
        meaning(out, measure)?;
    }
    paragraph(out, &format!("variety: {}", variety::MEANING))
}

fn side_by_side(statistics: &Statistics, out: &mut dyn Write) -> io::Result<()> {
    for measure in statistics.measures() {
        writeln!(out)?;
        meaning(out, measure)?;
        headings(out, "")?;
        let has_measure = |figures: &&Figures| figures.distributions.contains_key(&measure);
        let (with, without): (Vec<_>, Vec<_>) = statistics.generators.iter().partition(has_measure);
        for figures in with {
            distribution(out, &figures.name(), measure, figures)?;
        }
        if !without.is_empty() {
            let names: Vec<_> = without.into_iter().map(Figures::name).collect();
            paragraph(out, &format!("({}: {})", measure.absence(), names.join(", ")))?;
        }
    }

    writeln!(out)?;
    row(out, "means", &OVERVIEW.map(|(_, heading)| heading.into()), "variety")?;
    for figures in &statistics.generators {
        let means = OVERVIEW.map(|(measure, _)| figures.mean(measure));
        row(out, &figures.name(), &means, &format!("{:>7}", figures.variety()))?;
    }
    paragraph(out, &format!("variety: {}", variety::MEANING))?;
    for figures in &statistics.generators {
        for remark in figures.remarks() {
            paragraph(out, &format!("{}: {remark}", figures.name()))?;
        }
    }
    Ok(())
}

fn meaning(out: &mut dyn Write, measure: Measure) -> io::Result<()> {
    let About { heading, meaning, .. } = measure.about();
    paragraph(out, &format!("{heading}: {meaning}"))
}

fn headings(out: &mut dyn Write, label: &str) -> io::Result<()> {
    let cells = ["mean", "s.d.", "least", "5%", "median", "95%", "most"].map(String::from);
    row(out, label, &cells, &format!("{:BINS$} seeds", "histogram"))
}

fn distribution(out: &mut dyn Write, label: &str, measure: Measure, figures: &Figures) -> io::Result<()> {
    let Some(distribution) = figures.distributions.get(&measure) else {
        return row(out, label, &[], &format!("  (the generator {})", measure.absence()));
    };
    let Distribution { mean, deviation, least, greatest, quantiles, histogram } = distribution;
    let Quantiles { p5, median, p95, .. } = *quantiles;
    let mut cells = vec![measure.average(*mean), measure.average(*deviation)];
    cells.extend([least.value, p5, median, p95, greatest.value].map(|value| measure.value(value)));
    let bars: String = histogram.heights(BARS.len() - 1).map(|height| BARS[height]).collect();
    row(out, label, &cells, &format!("{bars:BINS$} {} {}", least.seed, greatest.seed))
}

/// What does not fit, such as a long seed, goes on to the next line.
fn row(out: &mut dyn Write, label: &str, cells: &[String], end: &str) -> io::Result<()> {
    let mut line = format!("{label:LABEL_WIDTH$}");
    if width(label) > LABEL_WIDTH {
        writeln!(out, "{label}")?;
        line = " ".repeat(LABEL_WIDTH);
    }
    for cell in cells {
        line += &format!(" {cell:>6}");
    }
    if width(&line) + 1 + width(end) <= WIDTH {
        writeln!(out, "{}", format!("{line} {end}").trim_end())
    } else {
        writeln!(out, "{line}\n{end:>WIDTH$}")
    }
}

fn paragraph(out: &mut dyn Write, text: &str) -> io::Result<()> {
    wrap(out, text.split(' '), "")
}

/// Fills lines with words. Each line but the last ends in `continuation`.
fn wrap<'a>(out: &mut dyn Write, mut words: impl Iterator<Item = &'a str>, continuation: &str) -> io::Result<()> {
    let mut line = words.next().unwrap_or_default().to_owned();
    for word in words {
        if width(&line) + 1 + width(word) + width(continuation) > WIDTH {
            writeln!(out, "{line}{continuation}")?;
            line = " ".into();
        }
        line.push(' ');
        line += word;
    }
    writeln!(out, "{line}")
}

fn width(text: &str) -> usize {
    text.chars().count()
}
