//! Times Delve and its peers in one run, on the same maps and points, and prints the ratios.
//!
//! To add a group, write a module with `pub fn run(bench: &mut Bench) -> anyhow::Result<()>` that races [`Case`](race::Case)s, and name it in `main`.

mod agreement;
mod bench;
mod callbacks;
mod levels;
mod libtcod;
mod loaded;
mod maps;
mod own_map;
mod paths;
mod race;
mod sight;
mod viewers;
mod weighted;

use std::path::PathBuf;

use clap::Parser;

use bench::Bench;

/// Times Delve and its peers. A ratio is the peer's time over ours, so more is better.
#[derive(Parser)]
struct Args {
    /// Run only these groups: an algorithm's name, `path`, `has_los`, `huge` and so on.
    /// `agreement`, which runs only when named, counts where the peers' views differ from ours
    groups: Vec<String>,
    /// Use the Moving AI maps and scenarios in this folder instead of generated ones
    #[arg(long, value_name = "DIR")]
    maps: Option<PathBuf>,
    /// Run only the cases whose name contains this
    #[arg(long, value_name = "TEXT")]
    case: Option<String>,
    /// Print a JSON row for each peer in each case
    #[arg(long)]
    json: bool,
    /// Cargo passes this to every benchmark
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> anyhow::Result<()> {
    let args = Args::parse();
    let maps = args.maps.as_deref().map_or_else(|| Ok(maps::generated()), maps::read_folder)?;
    let mut bench = Bench::new(maps, args.groups, args.case, args.json);

    sight::run(&mut bench)?;
    own_map::run(&mut bench)?;
    loaded::run(&mut bench)?;
    paths::run(&mut bench)?;
    weighted::run(&mut bench)?;
    levels::run(&mut bench)?;
    agreement::run(&mut bench)?;

    bench.finish()
}
