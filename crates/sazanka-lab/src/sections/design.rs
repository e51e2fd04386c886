//! A cipher as the options describe it: its sizes, and any parts that the user has replaced.

use crate::analysis::ciphers::{Cipher, Shape};
use crate::analysis::matrix::Matrix;
use crate::error::{Result, failure, usage};
use crate::input;
use crate::options::Diffusion;

/// Keeps a word's weight to one digit, and a column's patterns few.
const LONGEST_WORD: usize = 8;
const LARGEST_STATE: usize = 64;

/// Refuses an option that would have no effect.
pub fn only_for(given: bool, option: &str, applies: bool, ciphers: &str) -> Result<()> {
    if given && !applies { usage(format!("{option} applies only to {ciphers}")) } else { Ok(()) }
}

pub fn check_key_bits(cipher: Cipher, bits: usize) -> Result<usize> {
    let sizes: Vec<String> = cipher.key_lens().iter().map(|len| (8 * len).to_string()).collect();
    match cipher.key_lens().iter().find(|&&len| 8 * len == bits) {
        Some(&len) => Ok(len),
        None => {
            usage(format!("{} takes a key of {} bits, not {bits}", cipher.name(), sizes.join(", ")))
        }
    }
}

pub fn check_rounds(cipher: Cipher, key_len: usize, rounds: usize) -> Result<usize> {
    match cipher.full_rounds(key_len) {
        full if rounds > full => {
            usage(format!("{} has only {full} rounds with this key size", cipher.name()))
        }
        _ => Ok(rounds),
    }
}

pub struct Design {
    pub matrices: Vec<Matrix>,
    /// Of the Square family.
    pub shape: Option<Shape>,
    /// Whether the papers' figures apply.
    pub original: bool,
}

impl Design {
    pub fn new(cipher: Cipher, changes: &Diffusion) -> Result<Self> {
        let shifted = !changes.shifts.is_empty();
        only_for(shifted, "--shifts", cipher.is_square_family(), "Square, BKSQ and Rijndael")?;
        let matrices = matrices(cipher, changes)?;
        let size = matrices[0].size();
        let shape = cipher.is_square_family().then(|| match shifted {
            true => {
                Shape::shifted(changes.columns.unwrap_or(cipher.shape().columns()), &changes.shifts)
            }
            false => cipher.shape(),
        });
        match &shape {
            Some(shape) if shape.rows != size => usage(format!(
                "the state has {} rows but the matrix has {size}; give --shifts one shift for each",
                shape.rows
            )),
            Some(shape) if shape.source.len() > LARGEST_STATE => {
                usage(format!("a state has at most {LARGEST_STATE} cells; try fewer columns"))
            }
            None if cipher == Cipher::Camellia && size != 8 => {
                failure(format!("Camellia's P is 8x8, but this matrix is {size}x{size}"))
            }
            _ => Ok(Self { matrices, shape, original: changes.matrices.is_empty() && !shifted }),
        }
    }
}

fn matrices(cipher: Cipher, changes: &Diffusion) -> Result<Vec<Matrix>> {
    let own: Vec<Matrix> = cipher.matrices().into_iter().map(|(_, matrix)| matrix).collect();
    let field = changes.notation.field.as_ref().unwrap_or(&own[0].field);
    let mut given: Vec<Matrix> = Vec::new();
    for source in &changes.matrices {
        for matrix in input::matrices(source, changes.notation.base, field)? {
            let matrix = matrix.part;
            if matrix.size() > LONGEST_WORD {
                return failure(format!(
                    "{source}: a cipher's matrix is at most {LONGEST_WORD}x{LONGEST_WORD}"
                ));
            }
            if matrix.inverse().is_none() {
                return failure(format!(
                    "{source}: the matrix is singular, and a cipher must invert it"
                ));
            }
            if given.first().is_some_and(|first| !first.is_like(&matrix)) {
                return failure(format!("{source}: the matrices differ in size or field"));
            }
            given.push(matrix);
        }
    }
    match given.len() {
        0 => Ok(own),
        count if count > own.len() => {
            usage(format!("{count} matrices, but {} has {}", cipher.name(), own.len()))
        }
        _ => Ok(given),
    }
}
