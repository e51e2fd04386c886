//! The MULTI-S01 report's claims about PANAMA's round function.

use crate::analysis::panama::{self, State, best_approximation};
use crate::analysis::toys;
use crate::document::{Block, Heat, Row, Section, Verdict, row};
use crate::options::Run;
use crate::paper::multi_s01 as paper;

pub fn gamma() -> Section {
    let rows = (1..).zip(panama::gamma_exponents()).map(|(weight, (differential, linear))| {
        let put = |row: Row, key, exponent: u32| {
            row.put(key, -i64::from(exponent))
                .judged("falls with weight", Verdict::Holds.when(exponent + 1 >= weight))
        };
        put(put(row("weight", weight), "log2_dp", differential), "log2_lp", linear)
    });
    let mut section = Section::new("gamma", "PANAMA: gamma");
    section.table(
        "gamma",
        "Best probability by weight of the input difference (DP) or output mask (LP)",
        rows,
    );
    section.note(
        "The report says only that both fall exponentially with the weight w. The verdict tests \
         that each is at most 2^(1-w), over all 131,071 differences and masks of 17 bits.",
    );
    section
}

pub fn theta() -> Section {
    let weights = panama::theta_weights();
    let sparse = |counts: &[i32]| {
        let cells = counts.iter().enumerate().filter(|cell| *cell.1 != 0);
        cells.map(|(weight, count)| format!("{weight}:{count}")).collect::<Vec<_>>().join(" ")
    };
    let rows =
        weights.iter().zip(paper::THETA_WEIGHTS).enumerate().map(|(weight, (counts, printed))| {
            let mut moved = printed;
            moved.rotate_right(1);
            let row = row("input_weight", weight).put("counts", sparse(counts));
            row.against(Some(sparse(&printed))).corrected_to(sparse(&moved))
        });
    let mut section = Section::new("theta", "PANAMA: theta");
    section.table("theta", "Inputs by weight, as output weight:count (Table 6)", rows);
    section.note("Erratum: in the scanned report, rows 15 and 16 have the right counts one column too far left.");
    let scale = (0, weights.iter().flatten().fold(0, |most, &count| count.max(most)));
    let axes = ["input weight", "output weight"];
    section.blocks.push(Block::Heat(Heat {
        id: "weights",
        title: "The whole table".into(),
        axes,
        values: weights,
        scale,
    }));
    section
}

fn samples(run: Run) -> usize {
    if run.quick { 1 << 18 } else { 1 << 22 }
}

/// Whether a measured rate is within five standard deviations of a probability.
fn near(rate: f64, probability: f64, run: Run) -> bool {
    (rate - probability).abs() < 2.5 / (samples(run) as f64).sqrt()
}

fn log2_bias(correlation: f64) -> f64 {
    correlation.abs().log2() - 1.0
}

pub fn bias(run: Run) -> Section {
    let best = best_approximation(true);
    let bits = |mask: &State| -> Vec<String> {
        let set = (0..17 * 32).filter(|i| mask[i / 32] >> (i % 32) & 1 == 1);
        set.map(|i| format!("{}.{}", i / 32, i % 32)).collect()
    };
    let rate = toys::toy2_rate(samples(run), run.seed, |before, after| best.holds(before, after));
    let mut section = Section::new("bias", "PANAMA: linear bias");
    let approximation = row("input_bits", bits(&best.input))
        .put("output_bits", bits(&best.output))
        .put("correlation", best.correlation)
        .number("measured_probability", rate, 4)
        .put("samples", samples(run));
    section.table(
        "approximation",
        "The best of 255 masks on one bit of words 9 to 16, as word.bit",
        [approximation],
    );
    let chained = |log2: f64| paper::CHAINED_ROUNDS * (log2 + 1.0) - 1.0;
    let data = |log2: f64| 8.0 - 2.0 * chained(log2);
    // The report took the correlation for the bias, which is half of it.
    let (bias, halved) = (log2_bias(best.correlation), paper::LOG2_BIAS - 1.0);
    let figure = |name: &str, log2: f64| row("figure", name).number("log2", log2, 0);
    let rows = [
        figure("bias of one round", bias).against(Some(paper::LOG2_BIAS)).corrected_to(halved),
        figure("the same without pi's rotations", log2_bias(best_approximation(false).correlation)),
        figure("bias of 63 rounds", chained(bias))
            .against(Some(paper::LOG2_CHAINED_BIAS))
            .corrected_to(chained(halved)),
        figure("output bits needed", data(bias))
            .against(Some(paper::LOG2_DATA))
            .corrected_to(data(halved)),
    ];
    section.table("bias", "What follows from it", rows);
    section.note(
        "Erratum: the printed 2^-3 is the correlation, twice the bias. The error is on the safe \
         side. The printed data cost, 2^62, is 2^262 by the report's own formula.",
    );
    section
}

pub fn toys(run: Run) -> Section {
    const TOY3_KEYS: usize = 100;
    const TOY3_ROUNDS: usize = 4096;
    let best = best_approximation(true);
    let nonlinear = toys::toy2_rate(samples(run), run.seed, toys::nonlinear_prediction);
    let linear = toys::toy2_rate(samples(run), run.seed, |before, after| best.holds(before, after));
    let linear_verdict = match near(linear, paper::TOY2_LINEAR, run) {
        true => Verdict::Consistent,
        false => Verdict::Erratum.when(near(linear, 0.5 + best.correlation.abs() / 2.0, run)),
    };
    let successes = toys::toy3_successes(&best, TOY3_KEYS, TOY3_ROUNDS, run.seed);
    let toy = |name: &str, attack: &str| row("toy", name).put("attack", attack);
    let rows = [
        toy("TOY1", "outputs that give away the whole buffer")
            .put("result", toys::toy1_outputs_needed(run.seed))
            .against(Some(paper::TOY1_OUTPUTS)),
        toy("TOY2", "nonlinear prediction of an output bit").number("result", nonlinear, 4).judged(
            paper::TOY2_NONLINEAR,
            Verdict::Consistent.when(near(nonlinear, paper::TOY2_NONLINEAR, run)),
        ),
        toy("TOY2", "linear prediction of an output bit")
            .number("result", linear, 4)
            .judged(paper::TOY2_LINEAR, linear_verdict),
        toy("TOY3", &format!("keys of {TOY3_KEYS} that yield a bit in {TOY3_ROUNDS} rounds"))
            .put("result", successes)
            .judged("feasible", Verdict::Holds.when(successes == TOY3_KEYS)),
    ];
    let mut section = Section::new("toys", "PANAMA: weakened generators");
    section.table("toys", "The report's attacks, carried out", rows);
    section.note(
        "TOY1 outputs its whole state, TOY2 has no buffer, and TOY3 adds one fixed key each round. \
         Erratum: the 5/8 inherits the doubled bias, and should be 9/16.",
    );
    section
}
