//! The PANAMA stream cipher and (broken) hash.

use std::array::from_fn;

/// How four bytes become a word, and back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// The first byte is the least significant.
    Little,
    /// The first byte is the most significant.
    Big,
}

/// The PANAMA machine.
#[derive(Clone)]
pub struct Panama {
    /// The state.
    pub a: [u32; 17],
    /// The buffer, stage 0 first.
    pub b: [[u32; 8]; 32],
    order: Order,
}

impl Panama {
    /// The machine after a reset.
    pub fn new(order: Order) -> Self {
        Self { a: [0; 17], b: [[0; 8]; 32], order }
    }

    /// The machine ready to give keystream. Only libmcrypt ever leaves out the IV.
    pub fn keyed(order: Order, key: &[u8], iv: Option<&[u8]>) -> Self {
        let mut panama = Self::new(order);
        panama.push(key);
        if let Some(iv) = iv {
            panama.push(iv);
        }
        panama.blank_pulls();
        panama
    }

    /// Takes in 32 bytes.
    pub fn push(&mut self, block: &[u8]) {
        assert_eq!(block.len(), 32, "PANAMA takes 32 bytes at a time");
        let p = from_fn(|i| match self.order {
            Order::Little => u32::from_le_bytes(block.as_chunks().0[i]),
            Order::Big => u32::from_be_bytes(block.as_chunks().0[i]),
        });
        self.step(p, p);
    }

    /// Gives out 32 bytes.
    pub fn pull(&mut self) -> [u8; 32] {
        let mut output = [0; 32];
        for (bytes, word) in output.as_chunks_mut().0.iter_mut().zip(&self.a[9..]) {
            *bytes = match self.order {
                Order::Little => word.to_le_bytes(),
                Order::Big => word.to_be_bytes(),
            };
        }
        self.step(from_fn(|i| self.a[i + 1]), self.b[4]);
        output
    }

    fn blank_pulls(&mut self) {
        for _ in 0..32 {
            self.pull();
        }
    }

    /// `q` goes into the buffer and `l` into the state.
    fn step(&mut self, q: [u32; 8], l: [u32; 8]) {
        let t = theta(pi(gamma(self.a)));
        let (b16, b31) = (self.b[16], self.b[31]);
        self.b.copy_within(..31, 1);
        self.a[0] = t[0] ^ 1;
        for i in 0..8 {
            self.a[i + 1] = t[i + 1] ^ l[i];
            self.a[i + 9] = t[i + 9] ^ b16[i];
            self.b[0][i] = b31[i] ^ q[i];
            self.b[25][i] ^= b31[(i + 2) % 8];
        }
    }
}

/// γ, the one nonlinear step.
pub fn gamma(a: [u32; 17]) -> [u32; 17] {
    from_fn(|i| a[i] ^ (a[(i + 1) % 17] | !a[(i + 2) % 17]))
}

/// π, which moves and rotates the words.
pub fn pi(a: [u32; 17]) -> [u32; 17] {
    from_fn(|i| a[7 * i % 17].rotate_left((i * (i + 1) / 2) as u32))
}

/// θ, which spreads each word over three.
pub fn theta(a: [u32; 17]) -> [u32; 17] {
    from_fn(|i| a[i] ^ a[(i + 1) % 17] ^ a[(i + 4) % 17])
}

/// The first `len` bytes of keystream for a 32-byte key and IV.
pub fn keystream(order: Order, key: &[u8], iv: &[u8], len: usize) -> Vec<u8> {
    let mut panama = Panama::keyed(order, key, Some(iv));
    std::iter::repeat_with(|| panama.pull()).flatten().take(len).collect()
}

/// The hash of `message`. Collisions are easy to find.
pub fn hash(order: Order, message: &[u8]) -> [u8; 32] {
    let mut padded = [message, &[1]].concat();
    padded.resize(padded.len().next_multiple_of(32), 0);
    let mut panama = Panama::new(order);
    padded.chunks(32).for_each(|block| panama.push(block));
    panama.blank_pulls();
    panama.pull()
}
