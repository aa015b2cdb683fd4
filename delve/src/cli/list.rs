//! `delve list`

use std::io::Write;

use anyhow::Result;
use delve_framework::display::printable;
use delve_framework::plugin::{Entry, Kind, Param, ParamKind, Source};
use serde_json::{Value, json};

use super::context::Context;
use super::output;

/// List the algorithms, their parameters and where each comes from
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve list
  delve list --plugin target/release --json")]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, context: &Context) -> Result<()> {
    let registry = &context.registry;
    if args.json {
        let all = |kind| Vec::from_iter(registry.entries(kind).map(entry_json));
        return output::print_json(&json!({
            "los": all(Kind::Los),
            "generators": all(Kind::Generator),
            "displays": all(Kind::Display),
        }));
    }
    let sections = [
        (Kind::Los, "Sight algorithms (--los)"),
        (Kind::Generator, "Generators (--generator)"),
        (Kind::Display, "Displays (--display)"),
    ];
    output::print(|out| {
        for (kind, title) in sections {
            writeln!(out, "{title}")?;
            let width = registry.entries(kind).map(|entry| entry.plugin.name.len()).max().unwrap_or(0);
            for entry in registry.entries(kind) {
                write_entry(out, entry, width)?;
            }
            writeln!(out)?;
        }
        writeln!(out, "Set parameters as NAME:PARAMETER=VALUE. Algorithms with no library named are bundled.")?;
        writeln!(out, "Plugins folder: {}", printable(&context.home.plugins.to_string_lossy()))?;
        Ok(writeln!(out, "Debug log:      {}", printable(&context.home.debug_log.to_string_lossy()))?)
    })
}

fn write_entry(out: &mut dyn Write, entry: &Entry, width: usize) -> Result<()> {
    let plugin = &entry.plugin;
    writeln!(out, "  {:width$}  {}", plugin.name, plugin.summary)?;
    for Param { name, summary, kind, default } in &plugin.params {
        writeln!(out, "  {:width$}    {name}={default} ({kind}): {summary}", "")?;
    }
    if entry.source != Source::Bundled {
        let source = printable(&entry.source.to_string());
        let takeover = if entry.replaces_bundled { ", in place of the bundled one" } else { "" };
        writeln!(out, "  {:width$}    version {} from {source}{takeover}", "", plugin.version)?;
    }
    Ok(())
}

fn entry_json(entry: &Entry) -> Value {
    let plugin = &entry.plugin;
    json!({
        "name": plugin.name,
        "source": entry.source.to_string(),
        "replaces_bundled": entry.replaces_bundled,
        "version": plugin.version,
        "summary": plugin.summary,
        "claims": Vec::from_iter(plugin.claims.iter().map(|property| property.name())),
        "parameters": Vec::from_iter(plugin.params.iter().map(param_json)),
    })
}

fn param_json(param: &Param) -> Value {
    let mut value = match &param.kind {
        ParamKind::Int(range) => json!({ "type": "int", "min": range.start(), "max": range.end() }),
        ParamKind::Flag => json!({ "type": "flag" }),
        ParamKind::Choice(words) => json!({ "type": "choice", "choices": words }),
        ParamKind::Text => json!({ "type": "text" }),
        ParamKind::Los => json!({ "type": "los" }),
        ParamKind::Generator => json!({ "type": "generator" }),
    };
    value["name"] = json!(param.name);
    value["default"] = json!(param.default);
    value["summary"] = json!(param.summary);
    value
}
