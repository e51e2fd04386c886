//! The MULTI-S01 report's statistical tests.

use crate::analysis::statistics::{
    self, Generator, IMPLAUSIBLE, Outcome, confidence_interval, plausible_counts, same_rate,
};
use crate::document::{Row, Section, Verdict, row};
use crate::options::{Run, Statistics};
use crate::paper::multi_s01 as paper;

const LEVELS: [f64; 3] = [0.05, 0.01, 0.001];
const TABLE_2_LOG_BITS: u32 = 21;

/// PANAMA's streams, and the control's.
type Outcomes = [Vec<Outcome>; 2];

pub fn section(options: &Statistics, run: Run) -> Section {
    let streams = |usual| options.streams.unwrap_or(if run.quick { 64 } else { usual });
    let test = |streams, log_bits, runs| -> Outcomes {
        [Generator::Panama, options.control]
            .map(|g| statistics::test(g, streams, log_bits, runs, run.seed))
    };
    let mut section = Section::new("statistics", "PANAMA: statistical tests");
    table_2(&mut section, &test(streams(paper::TABLE_2_STREAMS), TABLE_2_LOG_BITS, true));

    let longest = options.log_bits.unwrap_or(if run.full { 29 } else { 21 }) as u32;
    let (streams, mut rows) = (streams(paper::FREQUENCY_STREAMS), Vec::new());
    for (log_bits, printed) in paper::FREQUENCY {
        if log_bits > longest {
            let row = row("log2_bits", log_bits).put("panama", None::<usize>);
            rows.push(row.judged(printed.concat(), Verdict::NotRun));
            continue;
        }
        let outcomes = test(streams, log_bits, false);
        for (log_width, printed) in [0, 1, 3].into_iter().zip(printed) {
            for (level, printed) in LEVELS.into_iter().zip(printed) {
                let row = row("log2_bits", log_bits).put("value_bits", 1 << log_width);
                let printed = (streams == paper::FREQUENCY_STREAMS).then_some(printed);
                rows.push(rejections(row, &outcomes, |o| o.frequency[log_width], level, printed));
            }
        }
    }
    section.table(
        "frequency",
        format!("Frequency tests that reject, of {streams} streams (Tables 3 to 5)"),
        rows,
    );
    section.note(
        "The report's keys are unknown, so its counts can only be compared as samples. A good \
         generator's count is in the plausible range 999 times in 1000. The runs statistic rejects \
         too often for any generator, so PANAMA also passes if it agrees with the control. \
         Erratum: the report's 152 monobit rejections are implausibly few. --full runs streams of \
         2^25 and 2^29 bits; `multi-s01 statistics --log-bits 33` runs them all.",
    );
    section
}

fn table_2(section: &mut Section, outcomes: &Outcomes) {
    type PValue = fn(&Outcome) -> f64;
    let tests: [(&str, PValue); 3] = [
        ("monobit", |outcome| outcome.frequency[0]),
        ("poker", |outcome| outcome.frequency[2]),
        ("runs", |outcome| outcome.runs.expect("runs were counted").0),
    ];
    let (streams, mut rows) = (outcomes[0].len(), Vec::new());
    let as_paper = streams == paper::TABLE_2_STREAMS;
    for ((name, p_value), printed) in tests.into_iter().zip(paper::TABLE_2) {
        for (level, printed) in LEVELS.into_iter().zip(printed) {
            rows.push(rejections(
                row("test", name),
                outcomes,
                p_value,
                level,
                as_paper.then_some(printed),
            ));
        }
    }
    let title =
        format!("Tests that reject, of {streams} streams of 2^{TABLE_2_LOG_BITS} bits (Table 2)");
    section.table("tests", title, rows);

    let [panama, control] =
        outcomes.each_ref().map(|o| o.iter().filter_map(|o| Some(o.runs?.1)).max());
    let bits = streams as f64 * f64::from(1 << TABLE_2_LOG_BITS);
    let at_most = |len: usize| (-bits / 2_f64.powi(len as i32 + 1)).exp();
    let plausible = |len: usize| at_most(len).min(1.0 - at_most(len - 1)) > IMPLAUSIBLE / 2.0;
    let mut longest = row("panama", panama);
    if as_paper {
        let verdict = Verdict::Consistent
            .when(panama.is_some_and(plausible) && plausible(paper::LONGEST_RUN));
        longest = longest.judged(paper::LONGEST_RUN, verdict);
    }
    section.table("longest_run", "The longest run in them", [longest.put("control", control)]);
}

fn rejections(
    row: Row,
    outcomes: &Outcomes,
    p_value: impl Fn(&Outcome) -> f64,
    level: f64,
    printed: Option<usize>,
) -> Row {
    let streams = outcomes[0].len();
    let [panama, control] =
        outcomes.each_ref().map(|o| o.iter().filter(|o| p_value(o) < level).count());
    let (low, high) = plausible_counts(streams, level);
    let passes = (low..=high).contains(&panama) || same_rate(panama, control);
    let mut row = row
        .put("level", level)
        .number("expected", level * streams as f64, 1)
        .put("plausible", vec![low, high])
        .shown(format!("{low} to {high}"))
        .put("panama", panama);
    if let Some(printed) = printed {
        let verdict =
            if (low..=high).contains(&printed) { Verdict::Consistent } else { Verdict::Erratum };
        row = row.judged(printed, verdict.when(passes));
    }
    let interval = |row: Row, key, count| {
        let (low, high) = confidence_interval(count, streams);
        row.put(key, vec![low, high]).shown(format!("{:.2}% to {:.2}%", 100.0 * low, 100.0 * high))
    };
    let row = interval(row, "panama_ci95", panama).put("control", control);
    interval(row, "control_ci95", control).put("passes", passes)
}
