//! The report as a web page.

use delve_framework::display::printable;
use delve_framework::lab::Counterexample;
use delve_framework::los::Property;
use maud::{Markup, html};

use super::grade::{Finding, Grade, Report};
use super::picture::ViewPicture;
use super::table::{self, COLUMNS};
use crate::lab::page::{Page, failures};

/// What the page says it was made by.
pub const COMMAND: &str = "delve report";

/// The whole page.
#[must_use]
pub fn html(report: &Report) -> String {
    let page = Page { title: "Sight algorithms compared", command: COMMAND, style: include_str!("page.css") };
    let introduction = html! {
        p { "What each one guarantees, how it looks, where it goes wrong and what it costs." }
        nav {
            a href="#properties" { "Properties" }
            a href="#figures" { "Figures" }
            a href="#scenes" { "Scenes" }
            a href="#counterexamples" { "Counterexamples" }
        }
    };
    let body = html! {
        (failures(&report.failures))
        (properties(report))
        (figures(report))
        (scenes(report))
        (counterexamples(report))
    };
    page.render(&introduction, &body)
}

fn name(grade: &Grade) -> String {
    printable(&grade.spec.to_string())
}

fn anchor(row: usize, property: Property) -> String {
    format!("los{row}-{property}")
}

fn properties(report: &Report) -> Markup {
    html! {
        h2 #properties { "Properties" }
        p {
            "“Yes” is the result of a search, not a proof. Each “no” links to a map that shows the flaw. "
            @if table::has_false_claim(report) { (table::FALSE_CLAIM) }
        }
        div.scrolls { table.verdicts {
            tr {
                td {}
                @for property in Property::ALL { th title=(property.summary()) { (property.name().replace('_', " ")) } }
            }
            @for (row, grade) in report.grades.iter().enumerate() {
                tr {
                    th scope="row" { a href={ "#los" (row) } title=(printable(&grade.summary)) { (name(grade)) } }
                    @for finding in &grade.findings {
                        @if finding.verdict.holds() {
                            td.yes { (table::answer(finding)) }
                        } @else {
                            td.no { a href={ "#" (anchor(row, finding.property)) } { (table::answer(finding)) } }
                        }
                    }
                }
            }
        } }
        dl {
            @for property in Property::ALL {
                dt { (property) }
                dd {
                    (property.summary())
                    @if let Some(tried) = table::tried(report, property) { " " small { "Tried: " (tried) "." } }
                }
            }
        }
        p { small { (printable(&table::coverage(report).join(" "))) } }
    }
}

fn figures(report: &Report) -> Markup {
    let slowest = report.grades.iter().map(|grade| grade.cost.time.as_nanos()).max().unwrap_or(0).max(1);
    html! {
        h2 #figures { "Figures" }
        p { (printable(&table::method(report).join(" "))) }
        div.scrolls { table.figures {
            tr {
                td {}
                @for column in COLUMNS { th title=(column.meaning) { (column.heading) } }
                td {}
            }
            @for grade in &report.grades {
                tr {
                    th scope="row" { (name(grade)) }
                    @for column in COLUMNS { td { ((column.value)(grade)) } }
                    td.bar { div style={ "width:" (grade.cost.time.as_nanos() * 100 / slowest) "%" } {} }
                }
            }
        } }
        dl {
            @for column in COLUMNS {
                dt { (column.heading) }
                dd { (column.meaning) }
            }
        }
    }
}

fn legend(extra: &str, missing: &str) -> Markup {
    let entries = [
        ("viewer", "viewer"),
        ("lit-floor", "seen floor"),
        ("lit-wall", "seen wall"),
        ("dark-floor", "hidden floor"),
        ("dark-wall", "hidden wall"),
        ("extra", extra),
        ("missing", missing),
    ];
    html! {
        ul.legend {
            @for (class, meaning) in entries {
                li { span class=(class) {} (meaning) }
            }
        }
    }
}

fn scenes(report: &Report) -> Markup {
    html! {
        h2 #scenes { "Scenes" }
        p { "Each algorithm from the same spot, at unlimited range. Dots show where it departs from the majority." }
        (legend("seen, unlike most", "hidden, unlike most"))
        @for (place, exhibit) in report.exhibits.iter().enumerate() {
            h3 { (printable(&exhibit.name)) " " small { (exhibit.summary) } }
            div.scenes { @for grade in &report.grades { (scene(report, place, grade)) } }
        }
    }
}

/// The exhibit at `place`, under one algorithm.
fn scene(report: &Report, place: usize, grade: &Grade) -> Markup {
    let exhibit = &report.exhibits[place];
    let view = &grade.views[place];
    let agreeing = |pos| report.grades.iter().filter(|other| other.views[place].get(pos) == view.get(pos)).count();
    let lacks_majority = |&pos: &_| agreeing(pos) * 2 <= report.grades.len();
    let marked = &view.size().cells().filter(lacks_majority).collect::<Vec<_>>();
    let label = &printable(&format!("{} under {}", exhibit.name, grade.spec));
    let picture =
        ViewPicture { map: &exhibit.map, viewer: exhibit.viewer, window: exhibit.window, view, marked, label };
    html! {
        figure {
            (picture.svg(7))
            figcaption { b { (name(grade)) } " " small { (view.count()) " seen" } }
        }
    }
}

fn counterexamples(report: &Report) -> Markup {
    html! {
        h2 #counterexamples { "Counterexamples" }
        p {
            "No wall, row or column can go from a map that is drawn here without hiding the flaw. "
            "Cells are X,Y from 0 at the top left. "
            "Save one as text to open it with " code { "delve fov" } " or " code { "delve compare --map" } "."
        }
        (legend("the cell in question, seen", "the cell in question, hidden"))
        @for (row, grade) in report.grades.iter().enumerate() {
            h3 id={ "los" (row) } { (name(grade)) " " small { (printable(&grade.summary)) } }
            @if grade.counterexamples().next().is_none() { p { "No flaw was found." } }
            div.flaws { @for finding in &grade.findings { (flaw(row, finding).unwrap_or_default()) } }
        }
    }
}

fn flaw(row: usize, finding: &Finding) -> Option<Markup> {
    let found @ Counterexample { map, at, cell, reason, .. } = finding.verdict.counterexample()?;
    let size = map.size();
    let scale = (220 / size.width).min(130 / size.height).clamp(4, 28);
    let picture =
        |view| ViewPicture { map, viewer: *at, window: size.rect(), view, marked: &[*cell], label: reason }.svg(scale);
    Some(html! {
        figure id=(anchor(row, finding.property)) {
            @if let Some(view) = &finding.view { div { (picture(view)) } }
            figcaption {
                b { (finding.property) }
                p { (reason) "." }
                details open[finding.view.is_none()] { summary { "As text" } pre { (found) } }
            }
        }
    })
}
