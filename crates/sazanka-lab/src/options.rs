//! The command line.

use std::path::PathBuf;

use clap::builder::RangedU64ValueParser;
use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::analysis::ciphers::Cipher;
use crate::analysis::field::Field;
use crate::analysis::statistics::Generator;
use crate::input::Base;

const EXAMPLES: &str = "\
Examples:
  sazanka-lab report -o report.html
  sazanka-lab sbox my-sbox.c --table ddt
  sazanka-lab branch my-matrix.txt --field 11d
  sazanka-lab active-sboxes camellia --rounds 12 --linear --no-fl
  sazanka-lab active-sboxes rijndael-b256 --shifts 0,1,2,3 --json
  sazanka-lab integral square
  sazanka-lab multi-s01 forgery
  sazanka-lab trace clefia --key ffeeddccbbaa99887766554433221100 \\
                           --block 000102030405060708090a0b0c0d0e0f";

/// Recomputes the security tables of the Camellia, CLEFIA, Square and MULTI-S01 papers
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Print JSON
    #[arg(long, global = true)]
    pub json: bool,
    /// Threads, which never change a result [default: every core]
    #[arg(short, long, global = true, value_name = "N", value_parser = within(1, 1024))]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args, Clone, Copy)]
pub struct Run {
    /// Seed of every random choice
    #[arg(long, global = true, default_value_t = 1)]
    pub seed: u32,
    /// Add the slow jobs: eight branches in the report, 2^32 texts, long streams and forgeries
    #[arg(long, global = true)]
    pub full: bool,
    /// Take fewer samples and rounds, for a first look
    #[arg(long, global = true, conflicts_with = "full")]
    pub quick: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Differential and linear probability, degree, interpolation terms and tables of S-boxes
    Sbox(Sboxes),
    /// Branch numbers of matrices; of two, also their joint branch numbers
    Branch(Matrices),
    /// Fewest active S-boxes for each number of rounds, with a witness trail
    ActiveSboxes(Trails),
    /// Bound on Camellia's boomerangs, without FL layers
    Boomerang(Boomerang),
    /// Impossible differentials
    Impossible(Impossible),
    /// Integrals of the real ciphers, the Square attack, and CLEFIA's saturation paths
    Integral(Integral),
    /// Unknown coefficients in the linear sum attack (Camellia's Table 12)
    LinearSum(Experiment),
    /// How often each output bit flips with each plaintext bit
    Avalanche(Avalanche),
    /// The claims of the MULTI-S01 self-evaluation report; all of them unless one is named
    #[command(name = "multi-s01")]
    MultiS01 {
        #[command(subcommand)]
        claim: Option<MultiS01>,
    },
    /// Every round key and round state for one key and block
    Trace(Trace),
    /// Everything, as one self-contained HTML page
    Report(Report),
}

#[derive(Subcommand)]
pub enum MultiS01 {
    /// The forgery bound, by exhaustion in a small field
    Forgery(Forgery),
    /// Differential and linear properties of PANAMA's gamma
    Gamma,
    /// Weights of PANAMA's theta (Table 6)
    Theta,
    /// The best linear approximation of one PANAMA round
    Bias,
    /// The attacks on three weakened generators
    Toys,
    /// The statistical tests (Tables 2 to 5), beside a control generator
    Statistics(Statistics),
}

/// How to read a user's files.
#[derive(Args, Clone, Default)]
pub struct Notation {
    /// Base of the numbers in a file, where they could be either
    #[arg(long)]
    pub base: Option<Base>,
    /// Field polynomial of a matrix file, in hex [default: the cipher's, or 11b]
    #[arg(long, value_name = "HEX", value_parser = field)]
    pub field: Option<Field>,
}

#[derive(Args, Default)]
pub struct Sboxes {
    /// A file, `-` for standard input, a cipher, or a name such as clefia-s0 [default: all ours]
    #[arg(value_name = "SBOX")]
    pub sources: Vec<String>,
    /// Print these tables in full
    #[arg(long = "table", value_name = "TABLE", value_delimiter = ',')]
    pub tables: Vec<SboxTable>,
    /// Base of the numbers in a file, where they could be either
    #[arg(long)]
    pub base: Option<Base>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SboxTable {
    /// Difference distribution
    #[value(alias = "difference")]
    Ddt,
    /// Linear approximation
    #[value(alias = "linear")]
    Lat,
    /// Boomerang connectivity
    #[value(alias = "boomerang")]
    Bct,
}

#[derive(Args, Default)]
pub struct Matrices {
    /// A file, `-` for standard input, a cipher, or a name such as clefia-m0 [default: all ours]
    #[arg(value_name = "MATRIX")]
    pub sources: Vec<String>,
    #[command(flatten)]
    pub notation: Notation,
}

/// A user's changes to a cipher's diffusion.
#[derive(Args, Clone, Default)]
pub struct Diffusion {
    /// Use this matrix; CLEFIA takes two, or one for no switching
    #[arg(long = "matrix", value_name = "MATRIX")]
    pub matrices: Vec<String>,
    /// Square family: move each row left by this many columns, such as 0,1,3,4
    #[arg(long, value_delimiter = ',', value_parser = within(0, 64))]
    pub shifts: Vec<usize>,
    /// Square family: columns in the state, with --shifts
    #[arg(long, value_name = "N", requires = "shifts", value_parser = within(1, 16))]
    pub columns: Option<usize>,
    #[command(flatten)]
    pub notation: Notation,
}

#[derive(Args, Clone, Default)]
pub struct Trails {
    pub cipher: Cipher,
    /// Go up to this many rounds [default: 12 for Camellia, 26 for CLEFIA, else 10]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    pub rounds: Option<usize>,
    /// Count for linear trails, not differential ones
    #[arg(long)]
    pub linear: bool,
    /// Camellia: leave out the FL layers
    #[arg(long)]
    pub no_fl: bool,
    /// Camellia: how much of P the search knows [default: pattern]
    #[arg(long)]
    pub model: Option<FeistelModel>,
    /// CLEFIA: one matrix, without diffusion switching
    #[arg(long)]
    pub no_dsm: bool,
    /// CLEFIA: 4 as in encryption, or 8 as in the long key schedule (slow) [default: 4]
    #[arg(long, value_name = "N")]
    pub branches: Option<usize>,
    /// Bound the probability with this S-box
    #[arg(long)]
    pub sbox: Option<String>,
    #[command(flatten)]
    pub diffusion: Diffusion,
    /// Draw the witness of every row, not only the last (JSON always has them all)
    #[arg(long)]
    pub trails: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum FeistelModel {
    /// Its branch number alone
    Branch,
    /// Which byte patterns it can join, as in the paper
    #[default]
    Pattern,
    /// Its equations over the whole trail: the tightest
    Consistent,
}

#[derive(Args, Default)]
pub struct Boomerang {
    #[arg(value_parser = ["camellia"])]
    pub cipher: Option<String>,
    /// Go up to this many rounds [default: 12]
    #[arg(long, value_name = "N", value_parser = within(2, u32::MAX))]
    pub rounds: Option<usize>,
    /// How much of P the search knows [default: pattern]
    #[arg(long)]
    pub model: Option<FeistelModel>,
    /// Use this S-box
    #[arg(long)]
    pub sbox: Option<String>,
    /// Use this matrix as P
    #[arg(long)]
    pub matrix: Option<String>,
    #[command(flatten)]
    pub notation: Notation,
}

#[derive(Args, Default)]
pub struct Impossible {
    pub cipher: Cipher,
    /// Go up to this many rounds [default: until none is found]
    #[arg(long, value_name = "N", value_parser = within(1, 24))]
    pub rounds: Option<usize>,
    #[command(flatten)]
    pub diffusion: Diffusion,
}

/// An experiment on a real cipher's first rounds.
#[derive(Args, Default)]
pub struct Experiment {
    #[arg(default_value = "camellia")]
    pub cipher: Cipher,
    /// Go up to this many rounds [default: enough to see the effect end]
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    pub rounds: Option<usize>,
    /// Key size [default: the smallest]
    #[arg(long, value_name = "BITS")]
    pub key_bits: Option<usize>,
}

#[derive(Args, Default)]
pub struct Integral {
    #[command(flatten)]
    pub experiment: Experiment,
    /// CLEFIA: word size of the toy network [default: 6]
    #[arg(long, value_name = "BITS", value_parser = within(3, 8))]
    pub word_bits: Option<usize>,
}

#[derive(Args, Default)]
pub struct Avalanche {
    #[command(flatten)]
    pub experiment: Experiment,
    /// Samples for each plaintext bit [default: 16384]
    #[arg(long, value_name = "N", value_parser = within(256, 1 << 22))]
    pub samples: Option<usize>,
}

#[derive(Args, Default)]
pub struct Forgery {
    /// Work in GF(2^BITS) [default: 4]
    #[arg(long, value_name = "BITS", value_parser = within(2, 8))]
    pub field_bits: Option<usize>,
    /// Go up to messages of this many words [default: 4]
    #[arg(long, value_name = "N", value_parser = within(1, 64))]
    pub words: Option<usize>,
}

#[derive(Args, Default)]
pub struct Statistics {
    /// Streams in each test [default: the report's 4096 and 512]
    #[arg(long, value_name = "N", value_parser = within(16, 1 << 16))]
    pub streams: Option<usize>,
    /// Test streams of up to 2^N bits [default: 21, or 29 with --full; the report goes to 33]
    #[arg(long, value_name = "N", value_parser = within(17, 33))]
    pub log_bits: Option<usize>,
    /// The generator to compare PANAMA with
    #[arg(long, default_value = "xoshiro")]
    pub control: Generator,
}

#[derive(Args)]
pub struct Trace {
    pub cipher: Cipher,
    /// The key
    #[arg(long, value_name = "HEX")]
    pub key: String,
    /// The plaintext block, or with --decrypt the ciphertext
    #[arg(long, value_name = "HEX")]
    pub block: String,
    /// Start from the ciphertext, and list the states backwards
    #[arg(long)]
    pub decrypt: bool,
    /// Cut the cipher to this many rounds
    #[arg(long, value_name = "N", value_parser = within(1, u32::MAX))]
    pub rounds: Option<usize>,
}

#[derive(Args)]
pub struct Report {
    /// Write here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    pub force: bool,
    /// The page's heading
    #[arg(long, default_value = "The papers' security tables, recomputed")]
    pub title: String,
    /// Add this S-box to the page
    #[arg(long = "sbox", value_name = "FILE")]
    pub sboxes: Vec<String>,
    /// Add this matrix to the page
    #[arg(long = "matrix", value_name = "FILE")]
    pub matrices: Vec<String>,
    #[command(flatten)]
    pub notation: Notation,
}

fn within(least: u32, most: u32) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(u64::from(least)..=u64::from(most))
}

fn field(text: &str) -> Result<Field, &'static str> {
    let polynomial = u16::from_str_radix(text.to_lowercase().trim_start_matches("0x"), 16).ok();
    polynomial.and_then(Field::new).ok_or(
        "expected an irreducible polynomial of degree 1 to 8 in hex, with its leading term, \
         such as 11b or 13",
    )
}
