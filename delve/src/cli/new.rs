//! `delve new`

use anyhow::{Context as _, Result};
use delve_framework::plugin::Kind;

use super::output;
use crate::plugins::{Language, Name, Starter};

/// Create a working plugin, with a test, in the new folder NAME
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve new los keyhole
  delve new generator warrens --lang c")]
pub struct Args {
    /// What the plugin is
    kind: KindArg,
    /// The name of the plugin and its folder
    name: Name,
    /// The language
    #[arg(long, default_value = "rust")]
    lang: Language,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum KindArg {
    /// A sight algorithm
    Los,
    /// A way to make levels
    Generator,
    /// A screen and keyboard
    Display,
}

pub fn run(args: Args) -> Result<()> {
    let kind = match args.kind {
        KindArg::Los => Kind::Los,
        KindArg::Generator => Kind::Generator,
        KindArg::Display => Kind::Display,
    };
    let starter = Starter { kind, language: args.lang, name: args.name };
    let folder = starter.folder();
    let name = starter.plugin_name();
    starter.write().with_context(|| format!("cannot create the folder {folder}"))?;
    let library = shell_word(&starter.library().to_string_lossy());

    let build = match args.lang {
        Language::Rust => "cargo build --release",
        Language::C => "make",
    };
    let test = match args.lang {
        Language::Rust => "cargo test --release",
        Language::C => "make test",
    };
    let uses = match kind {
        Kind::Los => {
            vec![format!("compare shadowcast {name} --watch"), format!("report {name}"), format!("--los {name}")]
        }
        Kind::Generator => vec![format!("map --generator {name} --watch"), format!("--generator {name}")],
        Kind::Display => vec![format!("--display {name}")],
    };
    output::print(|out| {
        writeln!(out, "Created the {kind} `{name}` in {folder}/{}; `{test}` tests it. Next:\n", starter.main_file())?;
        writeln!(out, "  cd {folder}\n  {build}\n  delve check {library}")?;
        for arguments in uses {
            writeln!(out, "  delve {arguments} --plugin {library}")?;
        }
        Ok(())
    })
}

/// A path as one word of a command. The shells of Windows do not escape with backslashes, and cmd has no single quotes.
fn shell_word(path: &str) -> String {
    if cfg!(unix) {
        shell_words::quote(path).into()
    } else if path.contains([' ', '&', '(', ')', ';', ',', '\'']) {
        format!("\"{path}\"")
    } else {
        path.into()
    }
}
