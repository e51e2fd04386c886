//! Each cipher as its specification reads. It indexes tables with secrets: never protect data with it.
//!
//! This is the tests' oracle and the lab's subject, so round keys and round states are open, and a
//! key or block of the wrong length is a bug in the caller and panics. Lengths are in bytes.

pub mod bksq;
pub mod camellia;
pub mod clefia;
pub mod field;
pub mod multi_s01;
pub mod panama;
pub mod rijndael;
pub mod square;
mod state;

/// A keyed block cipher, one block at a time.
pub trait BlockCipher {
    /// Bytes in a block.
    fn block_len(&self) -> usize;

    /// How many rounds `encrypt` runs.
    fn rounds(&self) -> usize;

    /// Encrypts one block, showing `watch` the state that enters round 1 and that leaves each round.
    fn trace(&self, block: &mut [u8], watch: &mut dyn FnMut(&[u8]));

    /// Decrypts one block in place.
    fn decrypt(&self, block: &mut [u8]);

    /// Encrypts one block in place.
    fn encrypt(&self, block: &mut [u8]) {
        self.trace(block, &mut |_| {});
    }

    /// The state that enters round 1, then the state that leaves each round.
    fn round_states(&self, block: &[u8]) -> Vec<Vec<u8>> {
        let mut states = Vec::new();
        self.trace(&mut block.to_vec(), &mut |state| states.push(state.to_vec()));
        states
    }
}

/// The block cipher that the `sazanka` command calls `name`, if it takes a key of this length.
pub fn block_cipher(name: &str, key: &[u8]) -> Option<Box<dyn BlockCipher>> {
    Some(match (name, key.len()) {
        ("camellia", 16 | 24 | 32) => Box::new(camellia::Camellia::new(key)),
        ("clefia", 16 | 24 | 32) => Box::new(clefia::Clefia::new(key)),
        ("square", 16) => Box::new(square::Square::new(key)),
        ("bksq", 12 | 18 | 24) => Box::new(bksq::Bksq::new(key)),
        ("aes", 16 | 24 | 32) => Box::new(rijndael::Rijndael::new(16, key)),
        (_, 16 | 20 | 24 | 28 | 32) => match name.strip_prefix("rijndael-b")?.parse().ok()? {
            bits @ (128 | 160 | 192 | 224 | 256) => {
                Box::new(rijndael::Rijndael::new(bits / 8, key))
            }
            _ => return None,
        },
        _ => return None,
    })
}
