//! The results as Markdown tables.

use crate::case::{Case, Op};
use crate::measure::{Results, Who};
use crate::plan;
use crate::targets::Target;

const ABSENT: &str = "–";

/// The tables of a full run, by the names that mark their places in the pages.
pub fn sections(results: &Results, targets: &[Target]) -> Vec<(&'static str, String)> {
    let is_peer = |who| matches!(who, Who::Peer(_));
    let is_backend = |who| matches!(who, Who::OursOn(_));
    vec![
        ("machine", machine(results)),
        ("headline", beside_best(results, &plan::headline())),
        ("modes", beside_each(results, &plan::modes(), is_peer)),
        ("sizes", by_size(results)),
        ("many", beside_each(results, &plan::many(), is_peer)),
        ("ciphers", beside_best(results, &plan::ciphers())),
        ("keys", beside_best(results, &plan::keys())),
        ("backends", by_backend(results, is_backend)),
        ("targets", against_targets(results, targets)),
    ]
}

pub fn machine(results: &Results) -> String {
    let peers = results.entrants().filter(|who| matches!(who, Who::Peer(_)));
    let peers: Vec<_> = peers.map(|who| results.name(who)).collect();
    format!(
        "One core of {} at {:.2} GHz, `{}` back end. Peers: {}.\n",
        crate::machine::processor(),
        results.hertz / 1e9,
        crate::ours::default_backend(),
        peers.join(", "),
    )
}

/// MB/s, or the time where the case is about latency.
fn figure(results: &Results, case: Case, who: Who) -> String {
    match results.seconds(case, who) {
        None => ABSENT.into(),
        Some(seconds) if case.op == Op::Rekey => format!("{:.0} ns", seconds * 1e9),
        Some(seconds) => format!("{:.0}", case.len() as f64 / seconds / 1e6),
    }
}

pub fn ratio(ratio: Option<f64>) -> String {
    // Rounded down, so that a near miss never reads as a tie.
    ratio.map_or(ABSENT.into(), |ratio| format!("{:.2}×", (ratio * 100.0).floor() / 100.0))
}

/// The first three headings, and a function for the cells under them.
fn ours(results: &Results, cases: &[Case]) -> (Vec<String>, impl Fn(Case) -> Vec<String>) {
    let latency = cases.iter().all(|case| case.op == Op::Rekey);
    let headings = if latency { ["Time", "Sazanka", "Cycles"] } else { ["MB/s", "Sazanka", "c/B"] };
    let cells = move |case: Case| {
        let cycles = results.seconds(case, Who::Ours).unwrap_or(f64::NAN) * results.hertz;
        let cycles = match case.op {
            Op::Rekey => format!("{cycles:.0}"),
            _ => format!("{:.2}", cycles / case.len() as f64),
        };
        vec![case.to_string(), figure(results, case, Who::Ours), cycles]
    };
    (headings.map(String::from).to_vec(), cells)
}

fn beside_best(results: &Results, cases: &[Case]) -> String {
    let (mut headings, cells) = ours(results, cases);
    headings.extend(["Best peer", "Ratio"].map(String::from));
    table(
        headings,
        cases.iter().map(|&case| {
            let peer = results.best_peer(case).map_or(ABSENT.into(), |who| {
                format!("{}: {}", results.name(who), figure(results, case, who))
            });
            [cells(case), vec![peer, ratio(results.lead(case))]].concat()
        }),
    )
}

fn columns(results: &Results, cases: &[Case], wanted: fn(Who) -> bool) -> Vec<Who> {
    let took_part = |who| cases.iter().any(|&case| results.seconds(case, who).is_some());
    results.entrants().filter(|&who| wanted(who) && took_part(who)).collect()
}

pub fn beside_each(results: &Results, cases: &[Case], wanted: fn(Who) -> bool) -> String {
    let others = columns(results, cases, wanted);
    let (mut headings, cells) = ours(results, cases);
    headings.push("Over best peer".into());
    headings.extend(others.iter().map(|&who| results.name(who).into()));
    table(
        headings,
        cases.iter().map(|&case| {
            let mut row = cells(case);
            row.push(ratio(results.lead(case)));
            row.extend(others.iter().map(|&who| figure(results, case, who)));
            row
        }),
    )
}

fn by_backend(results: &Results, wanted: fn(Who) -> bool) -> String {
    let cases = plan::backends();
    let backends = columns(results, &cases, wanted);
    let mut headings = vec!["MB/s".to_string()];
    headings.extend(backends.iter().map(|&who| results.name(who).into()));
    table(
        headings,
        cases.iter().map(|&case| {
            let figures = backends.iter().map(|&who| figure(results, case, who));
            [case.to_string()].into_iter().chain(figures).collect()
        }),
    )
}

fn by_size(results: &Results) -> String {
    let cases = plan::sizes();
    let mut headings = vec![format!("{}, MB/s (over best peer)", cases[0].cipher)];
    headings.extend(plan::SIZES.map(|size| size.to_string()));
    let cell = |&case: &Case| {
        format!("{} ({})", figure(results, case, Who::Ours), ratio(results.lead(case)))
    };
    let rows = cases.chunks(plan::SIZES.len());
    table(
        headings,
        rows.map(|row| [row[0].op.to_string()].into_iter().chain(row.iter().map(cell)).collect()),
    )
}

pub fn against_targets(results: &Results, targets: &[Target]) -> String {
    let row = |target: &Target| {
        let (case, rival_case) = (target.case, target.rival_case);
        let subject = match target.who {
            Who::Ours => case.to_string(),
            who => format!("{case}, {}", results.name(who)),
        };
        let goal = format!("{:.2}×", target.at_least);
        let Some((rival, reached)) = target.outcome(results) else {
            return vec![subject, "not installed".into(), goal, ABSENT.into(), ABSENT.into()];
        };
        let rival = match results.name(rival) {
            name if rival_case == case => name.into(),
            name if rival_case.cipher == case.cipher => format!("{name}, {}", rival_case.op),
            name => format!("{name}, {} {}", rival_case.cipher, rival_case.op),
        };
        let verdict = if reached >= target.at_least { "yes" } else { "**no**" };
        vec![subject, rival, goal, ratio(Some(reached)), verdict.into()]
    };
    let headings = ["Sazanka", "Against", "Goal", "Measured", "Met"].map(String::from);
    table(headings.to_vec(), targets.iter().map(row))
}

/// Padded, so that it reads as well in a terminal. All columns but the first align right.
fn table(headings: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut rows: Vec<_> = [headings].into_iter().chain(rows).collect();
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(3, usize::max);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    let mut rule: Vec<_> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
    rule[0] = "-".repeat(widths[0]);
    rows.insert(1, rule);

    let mut text = String::new();
    for row in rows {
        text += &format!("| {:<1$} |", row[0], widths[0]);
        for (cell, width) in row.iter().zip(&widths).skip(1) {
            text += &format!(" {cell:>width$} |");
        }
        text.push('\n');
    }
    text
}
