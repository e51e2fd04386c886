//! The MULTI-S01 report's chi-square tests, and the intervals that judge their rejection counts.

use clap::ValueEnum;
use sazanka_reference::panama::{Order, Panama};
use statrs::distribution::{Beta, Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

use crate::jobs::{self, Random};

const CHUNK_LEN: usize = 1 << 14;
const LONGEST_TESTED_RUN: usize = 16;
/// Counts that are less likely than this, either way, are called implausible.
pub const IMPLAUSIBLE: f64 = 0.001;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Generator {
    #[value(skip)]
    Panama,
    /// xoshiro256**, which has no known statistical flaw at these lengths
    #[default]
    Xoshiro,
    /// The same with one bit in 128 set, to show that the tests can fail
    Biased,
}

/// The p-values of one stream.
pub struct Outcome {
    /// For 1-, 2-, 4- and 8-bit values.
    pub frequency: [f64; 4],
    /// With the longest run, if runs were counted.
    pub runs: Option<(f64, usize)>,
}

/// Tests `streams` streams of 2^`log_bits` bits, each under its own key.
pub fn test(
    generator: Generator,
    streams: usize,
    log_bits: u32,
    runs: bool,
    seed: u32,
) -> Vec<Outcome> {
    jobs::run(&format!("streams of 2^{log_bits} bits"), streams, |stream| {
        let mut random = Random::new(seed, stream << 6 | log_bits as usize);
        let mut panama = Panama::keyed(Order::Big, &random.bytes(32), Some(&random.bytes(32)));
        let mut chunk = [0; CHUNK_LEN];
        let mut bytes = [0; 256];
        let mut runs = runs.then(Runs::new);
        for _ in 0..(1 << (log_bits - 3)) / CHUNK_LEN {
            match generator {
                Generator::Panama => chunk.as_chunks_mut().0.fill_with(|| panama.pull()),
                _ => random.fill(&mut chunk),
            }
            if generator == Generator::Biased {
                chunk.iter_mut().step_by(16).for_each(|byte| *byte |= 1);
            }
            chunk.iter().for_each(|&byte| bytes[usize::from(byte)] += 1);
            runs.iter_mut().for_each(|runs| runs.add(&chunk));
        }
        let frequency = [1, 2, 4, 8].map(|bits| frequency_test(&bytes, bits));
        Outcome { frequency, runs: runs.map(|runs| runs.finish(&bytes)) }
    })
}

fn frequency_test(bytes: &[u64; 256], bits: usize) -> f64 {
    let mut counts = vec![0; 1 << bits];
    for (byte, count) in bytes.iter().enumerate() {
        (0..8).step_by(bits).for_each(|shift| counts[(byte >> shift) % (1 << bits)] += count);
    }
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    chi_square(counts.iter().map(|&count| (count, expected)), counts.len() - 1)
}

fn chi_square(cells: impl Iterator<Item = (u64, f64)>, freedom: usize) -> f64 {
    let statistic = cells.map(|(seen, expected)| (seen as f64 - expected).powi(2) / expected).sum();
    ChiSquared::new(freedom as f64).expect("there are cells").sf(statistic)
}

/// Counts the runs that touch a byte boundary. The others follow from the counts of bytes.
struct Runs {
    /// `[bit][length]`.
    counts: [[u64; 256]; 2],
    /// The lengths of each byte's first and last run.
    edges: [(u8, u8); 256],
    bit: u8,
    len: u8,
}

impl Runs {
    fn new() -> Self {
        let edges = std::array::from_fn(|byte| {
            let byte = byte as u8;
            let first = byte.leading_zeros().max(byte.leading_ones());
            (first as u8, byte.trailing_zeros().max(byte.trailing_ones()) as u8)
        });
        Self { counts: [[0; 256]; 2], edges, bit: 0, len: 0 }
    }

    fn add(&mut self, bytes: &[u8]) {
        let (mut bit, mut len) = (self.bit, self.len);
        for &byte in bytes {
            let (first, last) = self.edges[usize::from(byte)];
            // A coin toss decides whether the open run goes on, so this avoids a branch.
            let ended = (byte >> 7) ^ bit;
            self.counts[usize::from(bit & 1)][usize::from(len)] += u64::from(ended);
            len = (len & ended.wrapping_sub(1)).saturating_add(first);
            if first < 8 {
                self.counts[usize::from(byte >> 7)][usize::from(len)] += 1;
                len = last;
            }
            bit = byte & 1;
        }
        (self.bit, self.len) = (bit, len);
    }

    fn finish(mut self, bytes: &[u64; 256]) -> (f64, usize) {
        self.counts[usize::from(self.bit)][usize::from(self.len)] += 1;
        for (byte, count) in bytes.iter().enumerate() {
            let bits: [usize; 8] = std::array::from_fn(|i| byte >> i & 1);
            let mut inner = bits.chunk_by(|a, b| a == b);
            inner.next();
            inner.next_back();
            inner.for_each(|run| self.counts[run[0]][run.len()] += count);
        }
        let bits = 8.0 * bytes.iter().sum::<u64>() as f64;
        let cells = (1..=LONGEST_TESTED_RUN).flat_map(|len| {
            let expected = (bits - len as f64 + 3.0) / f64::from(4 << len);
            [(self.counts[0][len], expected), (self.counts[1][len], expected)]
        });
        let longest = (0..256).rfind(|&len| self.counts[0][len] + self.counts[1][len] > 0);
        (chi_square(cells, 2 * LONGEST_TESTED_RUN - 2), longest.unwrap_or(0))
    }
}

/// The least and greatest plausible counts of an event in `trials` trials.
pub fn plausible_counts(trials: usize, probability: f64) -> (usize, usize) {
    let binomial = Binomial::new(probability, trials as u64).expect("a probability");
    let quantile = |q: f64| (0..trials).find(|&k| binomial.cdf(k as u64) >= q).unwrap_or(trials);
    (quantile(IMPLAUSIBLE / 2.0), quantile(1.0 - IMPLAUSIBLE / 2.0))
}

/// Whether two counts from equally many trials can share one rate.
pub fn same_rate(a: usize, b: usize) -> bool {
    let (low, high) = plausible_counts(a + b, 0.5);
    (low..=high).contains(&a)
}

/// The Clopper-Pearson 95% interval of a rate.
pub fn confidence_interval(count: usize, trials: usize) -> (f64, f64) {
    let quantile = |a: usize, b: usize, q| Beta::new(a as f64, b as f64).map(|d| d.inverse_cdf(q));
    let low = quantile(count, trials - count + 1, 0.025).unwrap_or(0.0);
    (low, quantile(count + 1, trials - count, 0.975).unwrap_or(1.0))
}
