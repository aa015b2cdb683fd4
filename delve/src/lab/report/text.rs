//! The report for a terminal. The tables come last, so that they are what stays on the screen.

use std::io::{self, Write};

use delve_framework::display::printable;
use delve_framework::los::Property;

use super::grade::{Finding, Report};
use super::table::{self, COLUMNS};

/// Writes the counterexamples, then what the tables mean, then the tables.
pub fn text(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let names: Vec<_> = report.grades.iter().map(|grade| printable(&grade.spec.to_string())).collect();
    for (grade, name) in report.grades.iter().zip(&names) {
        for Finding { property, verdict, reproduction, .. } in &grade.findings {
            let Some(counterexample) = verdict.counterexample() else { continue };
            let Some(reproduction) = reproduction else { continue };
            writeln!(out, "{name} fails {property}: {counterexample}")?;
            for (file, map) in &reproduction.other_maps {
                writeln!(out, "With this as {file}:\n\n{map}")?;
            }
            writeln!(out, "To see it, with that as map.txt: {}\n", printable(&reproduction.command))?;
        }
    }
    for property in Property::ALL {
        if let Some(tried) = table::tried(report, property) {
            writeln!(out, "{property:<18} yes means no flaw from {tried}")?;
        }
    }
    for line in table::coverage(report) {
        writeln!(out, "{}", printable(&line))?;
    }
    writeln!(out)?;
    for column in COLUMNS {
        writeln!(out, "{:<8} {}", column.heading, column.meaning)?;
    }
    writeln!(out)?;
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let labels: Vec<_> = names.iter().map(|name| format!("{name:width$}")).collect();
    let margin = " ".repeat(width);
    properties(report, &margin, &labels, out)?;
    writeln!(out)?;
    figures(report, &margin, &labels, out)?;
    writeln!(out)?;
    for line in table::method(report) {
        writeln!(out, "{}", printable(&line))?;
    }
    Ok(())
}

fn properties(report: &Report, margin: &str, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
    for (place, property) in Property::ALL.iter().enumerate() {
        writeln!(out, "{margin}  {}{property}", "|    ".repeat(place))?;
    }
    for (grade, label) in report.grades.iter().zip(labels) {
        let answers: String = grade.findings.iter().map(|finding| format!("  {:3}", table::answer(finding))).collect();
        writeln!(out, "{label}{}", answers.trim_end())?;
    }
    if table::has_false_claim(report) {
        writeln!(out, "{}", table::FALSE_CLAIM)?;
    }
    Ok(())
}

fn figures(report: &Report, margin: &str, labels: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut lines = vec![margin.to_owned()];
    lines.extend_from_slice(labels);
    for column in COLUMNS {
        let mut cells = vec![column.heading.to_owned()];
        cells.extend(report.grades.iter().map(column.value));
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &format!("  {cell:>width$}");
        }
    }
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}
