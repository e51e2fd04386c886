//! CLEFIA's generalised Feistel network, on the weight of each word.
//!
//! In one F-step `w` is the weight of F's input, and `u` and `v` are the target word's weight before
//! and after. A state is one digit for each word, word 0 the most significant.

use rayon::prelude::*;

use super::{End, Model, Step};
use crate::error::{Result, too_large};

const MOST_STATES: usize = 50_000_000;
const MOST_STORED_BYTES: usize = 600_000_000;
/// Costs are kept as one byte above the layer's least.
const UNREACHED: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Rules {
    /// Bytes in a word.
    pub word_len: u8,
    /// The branch number of each matrix.
    pub branch: u8,
    /// The branch number of the two together, if they alternate.
    pub joint_branch: Option<u8>,
    pub linear: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Word {
    weight: u8,
    /// The most that this word can add to the next step's branch-number sum. Under diffusion
    /// switching, a word that the other matrix has just filled counts for less than its weight.
    credit: u8,
}

impl Rules {
    /// What the target word becomes if it can take weight `v`.
    fn step(self, w: u8, target: Word, v: u8) -> Option<Word> {
        let u = target.weight;
        let plain = Word { weight: v, credit: v };
        if let (Some(joint), true) = (self.joint_branch, self.linear) {
            let allowed = match [w, u, v].iter().filter(|&&weight| weight != 0).count() {
                0 => true,
                1 => false,
                _ => w + u + v >= if u != 0 && v != 0 { joint } else { self.branch },
            };
            return allowed.then_some(plain);
        }
        if w == 0 {
            return (v == u).then_some(plain);
        }
        let credit = self.joint_branch.map_or(v, |joint| v.min(w + u + self.branch - joint));
        (u + v > 0 && w + v + target.credit >= self.branch).then_some(Word { weight: v, credit })
    }

    fn words(self) -> Vec<Word> {
        let weights = || 0..=self.word_len;
        let mut words: Vec<Word> =
            weights().map(|weight| Word { weight, credit: weight }).collect();
        for target in words.clone() {
            for w in weights() {
                words.extend(weights().filter_map(|v| self.step(w, target, v)));
            }
        }
        words.sort();
        words.dedup();
        words
    }
}

pub struct Gfn {
    branches: usize,
    words: Vec<Word>,
    /// `before[w][after]`: the digits that a target word can have had.
    before: Vec<Vec<Vec<usize>>>,
    costs: Vec<u8>,
    scratch: Vec<u8>,
    least: u16,
    /// Each earlier layer's least cost, and its costs as `pack` leaves them.
    layers: Vec<(u16, Vec<u8>)>,
}

impl Gfn {
    pub fn new(rules: Rules, branches: usize, rounds: usize) -> Result<Self> {
        let words = rules.words();
        let states = words.len().saturating_pow(branches as u32);
        if states > MOST_STATES {
            return too_large(format!("{states} states a round; try --no-dsm or four branches"));
        }
        let most_rounds = MOST_STORED_BYTES / (states / (branches / 2));
        if rounds > most_rounds {
            return too_large(format!("memory allows {most_rounds} rounds of {states} states"));
        }
        let before = |w: u8, after: &Word| {
            let leads = |&u: &usize| rules.step(w, words[u], after.weight) == Some(*after);
            (0..words.len()).filter(leads).collect()
        };
        let before =
            (0..=rules.word_len).map(|w| words.iter().map(|v| before(w, v)).collect()).collect();
        let mut costs = vec![0; states];
        costs[0] = UNREACHED;
        let scratch = costs.clone();
        Ok(Self { branches, words, before, costs, scratch, least: 0, layers: Vec::new() })
    }

    /// The F-step from word `source` into the next word.
    fn f_step(&mut self, source: usize) {
        let radix = self.words.len();
        let run = radix.pow((self.branches - source - 2) as u32);
        let (words, before, costs) = (&self.words, &self.before, &self.costs);
        let runs = self.scratch.par_chunks_mut(run).with_min_len(1 + 65_536 / run);
        runs.enumerate().for_each(|(index, after)| {
            let (outer, target) = (index / radix, index % radix);
            let w = words[outer % radix].weight;
            after.fill(UNREACHED);
            for u in &before[usize::from(w)][target] {
                let from = &costs[(outer * radix + u) * run..][..run];
                after.iter_mut().zip(from).for_each(|(a, b)| *a = b.saturating_add(w).min(*a));
            }
        });
        std::mem::swap(&mut self.costs, &mut self.scratch);
    }

    /// Rotates the words left by `count` places, which transposes the array.
    fn rotate(&mut self, count: usize) {
        let height = self.words.len().pow(count as u32);
        let width = self.costs.len() / height;
        // Bands of columns keep the reads within a few cache lines.
        let band = (65_536 / height).max(64);
        let costs = &self.costs;
        self.scratch.par_chunks_mut(band * height).enumerate().for_each(|(index, out)| {
            for (row, from) in costs.chunks(width).enumerate() {
                let columns = out.chunks_exact_mut(height).zip(&from[index * band..]);
                columns.for_each(|(column, &cost)| column[row] = cost);
            }
        });
        std::mem::swap(&mut self.costs, &mut self.scratch);
    }

    /// Costs do not change when the words rotate by two, so it is enough to keep the states whose
    /// first pair of words is their greatest: a quarter of them, with eight branches.
    fn pack(&self) -> Vec<u8> {
        fn keep(costs: &[u8], radix: usize, greatest: usize, packed: &mut Vec<u8>) {
            if costs.len() == radix {
                return packed.extend(&costs[..=greatest]);
            }
            let parts = costs.chunks(costs.len() / radix).take(greatest + 1);
            parts.for_each(|part| keep(part, radix, greatest, packed));
        }
        let radix = self.words.len().pow(2);
        let mut packed = Vec::new();
        for (first, part) in self.costs.chunks(self.costs.len() / radix).enumerate() {
            keep(part, radix, first, &mut packed);
        }
        packed.shrink_to_fit();
        packed
    }

    fn packed_index(&self, digits: &[usize]) -> usize {
        let mut pairs: Vec<usize> = digits.chunks(2).map(|pair| self.state(pair)).collect();
        let greatest = (0..pairs.len()).max_by_key(|&i| pairs[i]).expect("there are words");
        pairs.rotate_left(greatest);
        let earlier: usize = (1..=pairs[0]).map(|side| side.pow(pairs.len() as u32 - 1)).sum();
        earlier + pairs[1..].iter().fold(0, |index, pair| index * (pairs[0] + 1) + pair)
    }

    fn state(&self, digits: &[usize]) -> usize {
        digits.iter().fold(0, |state, digit| state * self.words.len() + digit)
    }

    fn retreat_one(&self, round: usize, end: End) -> (usize, Step) {
        let radix = self.words.len();
        let digit = |place: usize| end.state / radix.pow(place as u32) % radix;
        let mut after: Vec<usize> = (0..self.branches).rev().map(digit).collect();
        after.rotate_right(1);
        let mut candidates = vec![Vec::new()];
        let mut active = 0;
        for pair in after.chunks(2) {
            let w = self.words[pair[0]].weight;
            active += u16::from(w);
            let targets = &self.before[usize::from(w)][pair[1]];
            let grow = |head: Vec<usize>| {
                targets.iter().map(move |&u| [&head, &[pair[0], u][..]].concat())
            };
            candidates = candidates.into_iter().flat_map(grow).collect();
        }
        let (least, costs) = &self.layers[round - 1];
        let cost = |digits: &[usize]| least + u16::from(costs[self.packed_index(digits)]) + active;
        let digits = candidates.into_iter().find(|d| cost(d) == end.cost).expect("it was reached");
        let cells = digits.iter().map(|&digit| self.words[digit].weight).collect();
        (self.state(&digits), Step { cells, active })
    }
}

impl Model for Gfn {
    fn advance(&mut self) -> End {
        self.layers.push((self.least, self.pack()));
        // Steps on the leading words run over long vectors, so each half takes its turn in front.
        // The halves stay exchanged, which by symmetry changes no cost.
        for rotation in [self.branches / 2, 1] {
            (0..self.branches / 2).step_by(2).for_each(|source| self.f_step(source));
            self.rotate(rotation);
        }
        let gain = self.costs.iter().fold(UNREACHED, |least, &cost| least.min(cost));
        for cost in &mut self.costs {
            *cost = if *cost == UNREACHED { UNREACHED } else { cost.wrapping_sub(gain) };
        }
        self.least += u16::from(gain);
        let state = self.costs.iter().position(|&cost| cost == 0).expect("the least is attained");
        End { state, cost: self.least }
    }

    fn retreat(&self, round: usize, ends: &[End]) -> Vec<(usize, Step)> {
        ends.iter().map(|&end| self.retreat_one(round, end)).collect()
    }
}
