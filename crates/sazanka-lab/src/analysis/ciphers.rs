//! The block ciphers and their parts, all taken from the reference.

use clap::ValueEnum;
use sazanka_reference::{BlockCipher, bksq, camellia, clefia, rijndael, square};

use super::field::Field;
use super::matrix::Matrix;
use super::sbox::Sbox;

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Cipher {
    #[default]
    Camellia,
    Clefia,
    Square,
    Bksq,
    #[value(aliases = ["aes", "rijndael"])]
    RijndaelB128,
    RijndaelB160,
    RijndaelB192,
    RijndaelB224,
    RijndaelB256,
}

impl Cipher {
    pub fn name(self) -> String {
        self.to_possible_value().expect("no variant is hidden").get_name().to_owned()
    }

    pub fn is_square_family(self) -> bool {
        !matches!(self, Self::Camellia | Self::Clefia)
    }

    pub fn is_rijndael(self) -> bool {
        self.is_square_family() && !matches!(self, Self::Square | Self::Bksq)
    }

    pub fn block_len(self) -> usize {
        match self {
            Self::Bksq => 12,
            Self::RijndaelB160 => 20,
            Self::RijndaelB192 => 24,
            Self::RijndaelB224 => 28,
            Self::RijndaelB256 => 32,
            _ => 16,
        }
    }

    pub fn key_lens(self) -> &'static [usize] {
        match self {
            Self::Camellia | Self::Clefia => &[16, 24, 32],
            Self::Square => &[16],
            Self::Bksq => &[12, 18, 24],
            _ => &[16, 20, 24, 28, 32],
        }
    }

    pub fn full_rounds(self, key_len: usize) -> usize {
        let full = sazanka_reference::block_cipher(&self.name(), &vec![0; key_len]);
        full.expect("the caller checks the length").rounds()
    }

    pub fn reduced(self, key: &[u8], rounds: usize) -> Box<dyn BlockCipher> {
        match self {
            Self::Camellia => Box::new(camellia::Camellia::new(key).with_rounds(rounds)),
            Self::Clefia => Box::new(clefia::Clefia::new(key).with_rounds(rounds)),
            Self::Square => Box::new(square::Square::new(key).with_rounds(rounds)),
            Self::Bksq => Box::new(bksq::Bksq::new(key).with_rounds(rounds)),
            _ => Box::new(rijndael::Rijndael::new(self.block_len(), key).with_rounds(rounds)),
        }
    }

    /// The S-boxes by name.
    pub fn sboxes(self) -> Vec<(&'static str, Sbox)> {
        let tables: &[(&str, &[u8; 256])] = match self {
            Self::Camellia => &[
                ("camellia-s1", &camellia::S1),
                ("camellia-s2", &camellia::S2),
                ("camellia-s3", &camellia::S3),
                ("camellia-s4", &camellia::S4),
            ],
            Self::Clefia => &[("clefia-s0", &clefia::S0), ("clefia-s1", &clefia::S1)],
            Self::Square => &[("square", &square::S)],
            Self::Bksq => &[("bksq", &bksq::S)],
            _ => &[("rijndael", &rijndael::S)],
        };
        tables.iter().map(|&(name, table)| (name, Sbox(table.to_vec()))).collect()
    }

    /// The diffusion matrices by name.
    pub fn matrices(self) -> Vec<(&'static str, Matrix)> {
        let circulant = |polynomial, row: &[u8]| Matrix::circulant(&Field::known(polynomial), row);
        match self {
            Self::Camellia => {
                let entry = |i, j| camellia::p(std::array::from_fn(|k| u8::from(k == j)))[i];
                vec![("camellia", Matrix::from_fn(&Field::known(rijndael::POLYNOMIAL), 8, entry))]
            }
            Self::Clefia => {
                let field = Field::known(clefia::POLYNOMIAL);
                let hadamard = |row: [u8; 4]| Matrix::from_fn(&field, 4, |i, j| row[i ^ j]);
                vec![("clefia-m0", hadamard(clefia::M0)), ("clefia-m1", hadamard(clefia::M1))]
            }
            Self::Square => vec![("square", circulant(square::POLYNOMIAL, &square::THETA))],
            Self::Bksq => vec![("bksq", circulant(bksq::POLYNOMIAL, &bksq::THETA))],
            _ => vec![("rijndael", circulant(rijndael::POLYNOMIAL, &rijndael::MIX))],
        }
    }

    /// How a cipher of the Square family moves its bytes.
    pub fn shape(self) -> Shape {
        let moved = |rows, pi: fn(usize) -> usize| Shape {
            rows,
            source: (0..self.block_len()).map(pi).collect(),
        };
        match self {
            Self::Square => moved(4, square::pi),
            Self::Bksq => moved(3, bksq::pi),
            _ => Shape::shifted(self.block_len() / 4, &rijndael::shifts(self.block_len())),
        }
    }
}

/// A state whose matrix mixes each run of `rows` bytes: a column, or in Square a row.
pub struct Shape {
    pub rows: usize,
    /// For each position, the position whose byte moves there.
    pub source: Vec<usize>,
}

impl Shape {
    /// Row `r` moves left by `shifts[r]` columns.
    pub fn shifted(columns: usize, shifts: &[usize]) -> Self {
        let (rows, len) = (shifts.len(), shifts.len() * columns);
        let source = (0..len).map(|i| (i + rows * (shifts[i % rows] % columns)) % len).collect();
        Self { rows, source }
    }

    pub fn columns(&self) -> usize {
        self.source.len() / self.rows
    }
}

/// The first rounds of a real cipher, for experiments that watch each round's output.
#[derive(Clone, Copy)]
pub struct Subject {
    pub cipher: Cipher,
    pub key_len: usize,
    pub rounds: usize,
    built_rounds: usize,
}

impl Subject {
    pub fn new(cipher: Cipher, key_len: usize, rounds: usize) -> Self {
        // The last round of Rijndael and CLEFIA is irregular, so it is kept out of sight.
        let spare = usize::from(cipher.is_rijndael() || cipher == Cipher::Clefia);
        let built_rounds = (rounds + spare).min(cipher.full_rounds(key_len));
        Self { cipher, key_len, rounds, built_rounds }
    }

    pub fn keyed(&self, key: &[u8]) -> Box<dyn BlockCipher> {
        self.cipher.reduced(key, self.built_rounds)
    }

    /// Replaces `outputs` with the output of each round, one after another.
    pub fn watch(&self, keyed: &dyn BlockCipher, plaintext: &[u8], outputs: &mut Vec<u8>) {
        let block = &mut [0; 32][..plaintext.len()];
        block.copy_from_slice(plaintext);
        outputs.clear();
        let mut round = 0;
        keyed.trace(block, &mut |state| {
            if (1..=self.rounds).contains(&round) {
                outputs.extend_from_slice(state);
            }
            round += 1;
        });
    }

    /// Every byte of every round's output, as plaintext byte `position` takes all 256 values.
    pub fn sweep(&self, position: usize, random: &mut crate::jobs::Random) -> Vec<[u8; 256]> {
        let keyed = self.keyed(&random.bytes(self.key_len));
        let mut plaintext = random.bytes(self.cipher.block_len());
        let mut values = vec![[0; 256]; self.rounds * plaintext.len()];
        let mut outputs = Vec::new();
        for x in 0..=255 {
            plaintext[position] = x;
            self.watch(&*keyed, &plaintext, &mut outputs);
            values.iter_mut().zip(&outputs).for_each(|(byte, &y)| byte[usize::from(x)] = y);
        }
        values
    }
}
