//! `delve completions` and `delve man`, both made from the definition of the command line.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use super::output;
use super::output_file::{Format, OutputFile};

const PAGE: Format = Format {
    name: "a man page of Delve's",
    recognises: |old| String::from_utf8_lossy(old).lines().any(|line| line.starts_with(".TH delve")),
    advice: Format::WRITE_ELSEWHERE,
};

/// Print a completion script for your shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(delve completions bash)
  delve completions fish > ~/.config/fish/completions/delve.fish")]
pub struct CompletionsArgs {
    /// Which shell
    shell: Shell,
}

/// Print the man page, or write the pages of all commands to a folder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  delve man | man -l -
  delve man --into ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The folder for delve.1, delve-map.1 and the rest
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, mut command: Command) -> Result<()> {
    // The generator panics if its writer fails, so it does not get the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "delve", &mut script);
    output::print(|out| Ok(out.write_all(&script)?))
}

pub fn man(args: ManArgs, command: Command) -> Result<()> {
    let Some(folder) = args.into else { return output::print(|out| Ok(Man::new(command).render(out)?)) };
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let mut command = command.disable_help_subcommand(true);
    // This gives each subcommand its full name and the global flags.
    command.build();
    write_pages(&command, &folder)
}

/// Writes the page of a command, and those of its subcommands.
fn write_pages(command: &Command, folder: &Path) -> Result<()> {
    let page = Man::new(command.clone());
    OutputFile::new(&folder.join(page.get_filename()), PAGE, &[])?.write(|out| Ok(page.render(out)?))?;
    for subcommand in command.get_subcommands() {
        write_pages(subcommand, folder)?;
    }
    Ok(())
}
