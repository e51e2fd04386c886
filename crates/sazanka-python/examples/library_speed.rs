//! Times the library alone, as the yardstick of `scripts/bench-python`.
//!
//! For each line `CIPHER MODE encrypt|decrypt` it prints the least time that 1 MiB took, in
//! nanoseconds. Both buffers exist beforehand, so no allocation is timed.

use sazanka::suite::{Cipher, Direction, Key, Mode, Padding, Params};
use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

const LEN: usize = 1 << 20;
const TRIES: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let (input, mut output) = (vec![1; LEN], vec![1; LEN]);
    for line in std::io::stdin().lines() {
        let line = line?;
        let [cipher, mode, direction] = line.split(' ').collect::<Vec<_>>()[..] else {
            return Err("expected CIPHER MODE encrypt|decrypt".into());
        };
        let (cipher, mode): (Cipher, Mode) = (cipher.parse()?, mode.parse()?);
        let key = Key::new(cipher, mode, &[7; 16])?;
        let iv_len = if mode == Mode::Ecb { 0 } else { cipher.block_len().unwrap_or(0) };
        let mut params = Params::new(&[0; 32][..iv_len]);
        params.padding = Some(Padding::None);
        params.detached_tag = mode.tag_lens().is_some();
        let direction =
            if direction == "encrypt" { Direction::Encrypt } else { Direction::Decrypt };
        let mut stream = key.start(direction, &params)?;
        let mut least = Duration::MAX;
        for _ in 0..TRIES {
            let started = Instant::now();
            assert_eq!(stream.update(black_box(&input), black_box(&mut output))?, LEN);
            least = least.min(started.elapsed());
        }
        println!("{}", least.as_nanos());
    }
    Ok(())
}
