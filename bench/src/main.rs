//! Measures Sazanka beside other libraries, in one interleaved run. `scripts/bench` starts it.

mod case;
mod charts;
mod machine;
mod measure;
mod ours;
mod pages;
#[allow(unsafe_code)]
mod peers;
mod plan;
mod reference;
mod tables;
mod targets;

use case::{Case, Implementation};
use clap::Parser;
use measure::Who;
use ours::Sazanka;
use sazanka::Backend;
use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

/// Measures Sazanka beside other libraries, after checking that their outputs agree.
///
/// Each figure is the best of many short samples, taken in turn on one thread and in place.
#[derive(Parser)]
#[command(after_help = "Examples:
  scripts/bench                             every table, in about a minute
  scripts/bench camellia-128 ctr,gcm 16KiB  two rows
  scripts/bench --backends square ecb       Square on each back end")]
struct Options {
    /// Keep the rows whose cipher, operation or size begins with each word; commas mean "or"
    filter: Vec<String>,
    /// Measure the chosen rows on every back end of this processor
    #[arg(long, requires = "filter")]
    backends: bool,
    /// Name the rows without measuring them
    #[arg(long)]
    list: bool,
    /// How long to measure [default: a third of a second a row, from 1 to 60]
    #[arg(long)]
    seconds: Option<u16>,
    /// Update the tables and charts of README.md and docs/performance.md
    #[arg(long, conflicts_with_all = ["filter", "list"])]
    write: bool,
    #[command(flatten)]
    peers: peers::Paths,
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let mut out = io::stdout();
    let mut rows = plan::all();
    rows.retain(|&case| plan::matches(case, &options.filter));
    if rows.is_empty() {
        return Err(format!("no row matches `{}`; try --list", options.filter.join(" ")).into());
    }
    if options.list {
        return Ok(rows.iter().try_for_each(|case| writeln!(out, "{case}"))?);
    }
    if cfg!(debug_assertions) {
        return Err("this is a debug build; use scripts/bench or --release".into());
    }

    let mut targets = targets::all();
    targets.retain(|target| rows.contains(&target.case));
    let on_every_backend = match options.backends {
        true => rows.clone(),
        false if options.filter.is_empty() => plan::backends(),
        false => Vec::new(),
    };
    let cases = schedule(&rows, &on_every_backend, &targets);
    let seconds = options.seconds.map_or((rows.len() as u64 / 3).clamp(1, 60), u64::from);
    let results = measure::run(&entrants(options), &cases, Duration::from_secs(seconds))?;

    if !options.filter.is_empty() {
        writeln!(out, "{}", tables::machine(&results))?;
        writeln!(out, "{}", tables::beside_each(&results, &rows, |who| who != Who::Ours))?;
        if !targets.is_empty() {
            write!(out, "{}", tables::against_targets(&results, &targets))?;
        }
        return Ok(());
    }
    let sections = tables::sections(&results, &targets);
    for (name, body) in &sections {
        writeln!(out, "## {name}\n\n{body}")?;
    }
    if options.write {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        charts::write(&root.join("docs"), &results)?;
        pages::write(&root, &sections)?;
    }
    Ok(())
}

/// The rows and whatever their targets compare them with, each with the back ends to force.
fn schedule(
    rows: &[Case],
    on_every_backend: &[Case],
    targets: &[targets::Target],
) -> Vec<(Case, Vec<Backend>)> {
    let mut cases = plan::all();
    cases.retain(|case| rows.contains(case) || targets.iter().any(|t| t.rival_case == *case));
    let wanted = |case, backend| {
        on_every_backend.contains(&case)
            || targets.iter().any(|t| t.case == case && t.who == Who::OursOn(backend))
    };
    let backends = |case| Backend::available().filter(|&backend| wanted(case, backend)).collect();
    cases.into_iter().map(|case| (case, backends(case))).collect()
}

fn entrants(options: &Options) -> Vec<(Who, Box<dyn Implementation>)> {
    let ours = |backend: Option<Backend>| {
        let implementation: Box<dyn Implementation> = Box::new(Sazanka(backend));
        (backend.map_or(Who::Ours, Who::OursOn), implementation)
    };
    let peers = peers::load(&options.peers).into_iter();
    let forced = Backend::available().map(Some).map(ours);
    [ours(None)].into_iter().chain(forced).chain(peers.map(|(id, p)| (Who::Peer(id), p))).collect()
}
