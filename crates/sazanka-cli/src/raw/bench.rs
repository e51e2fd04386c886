//! `bench`.

use super::options::{Names, explain};
use crate::failure::{Failure, Result, note};
use crate::io::print;
use sazanka::suite::{Cipher, Direction, Key, Mode, Padding, Params};
use sazanka::{Backend, Error};
use std::hint::black_box;
use std::time::{Duration, Instant};

const USUAL_MODES: [Mode; 5] = [Mode::Ecb, Mode::Ctr, Mode::Cbc, Mode::Xts, Mode::Gcm];
const MAX_SIZE: i64 = 256 << 20;
/// Long enough for the clock, and short enough that some samples escape other programs.
const SAMPLE: Duration = Duration::from_micros(200);
/// More than any tag, padding and held-back block together.
const SPARE_OUTPUT: usize = 128;

pub(super) const EXAMPLES: &str = "\
Examples:
  sazanka bench
  sazanka bench -c camellia -m ctr,gcm --all-backends
  sazanka bench -c camellia -m ctr --size 16777216 -j 4";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The ciphers, separated by commas [default: all]
    #[arg(short, long, value_delimiter = ',', value_parser = Names::new(Cipher::all(), Cipher::name))]
    cipher: Vec<Cipher>,
    /// The modes, separated by commas [default: ecb,ctr,cbc,xts,gcm]
    #[arg(short, long, value_delimiter = ',', value_parser = Names::new(Mode::all(), Mode::name))]
    mode: Vec<Mode>,
    /// The length of a message, rounded up to whole blocks
    #[arg(long, value_name = "BYTES", default_value_t = 16384)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_SIZE))]
    size: u32,
    /// The key size [default: each cipher's smallest]
    #[arg(long, value_name = "BITS")]
    key_bits: Option<usize>,
    /// The time to spend on each figure
    #[arg(long, value_name = "MILLISECONDS", default_value_t = 50)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=60_000))]
    time: u32,
    /// Measure every back end of this machine, not only the one in use
    #[arg(long)]
    all_backends: bool,
    /// The threads that share each message, which helps from about a megabyte
    #[arg(short = 'j', long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Args {
    pub(super) fn run(self) -> Result<()> {
        let keys = self.keys()?;
        if keys.is_empty() {
            return Err(Failure::usage("none of these ciphers takes such a mode and key size")
                .hint("`sazanka list` shows what each takes"));
        }
        print(format!(
            "MB/s (10^6 bytes) on messages of {} bytes with -j {}, each the best of many samples\n",
            self.size, self.threads
        ))?;
        print(line(["CIPHER", "KEY", "MODE", "BACK END", "ENCRYPT", "DECRYPT"]))?;
        for (key, bits) in keys {
            let [encrypt, decrypt] = self.measure(&key).map_err(explain)?;
            print(line([
                key.cipher().name(),
                &bits.to_string(),
                key.mode().map_or("-", Mode::name),
                key.backend().name(),
                &format!("{encrypt:.1}"),
                &format!("{decrypt:.1}"),
            ]))?;
        }
        Ok(())
    }

    /// A key for each line of the table, with its size in bits.
    fn keys(&self) -> Result<Vec<(Key, usize)>> {
        let ciphers =
            if self.cipher.is_empty() { Cipher::all().collect() } else { self.cipher.clone() };
        let mut modes: Vec<_> = self.mode.iter().copied().map(Some).collect();
        if modes.is_empty() {
            modes.extend(USUAL_MODES.map(Some));
        }
        if self.mode.is_empty() || !self.cipher.is_empty() {
            modes.push(None);
        }
        let mut keys = Vec::new();
        for cipher in ciphers {
            let wanted = |&len: &usize| self.key_bits.is_none_or(|bits| bits == 8 * len);
            let Some(size) = cipher.key_lens(None).iter().position(wanted) else { continue };
            let backends = if self.all_backends {
                Backend::available().collect()
            } else {
                vec![cipher.backend()?]
            };
            for &mode in modes.iter().filter(|&&mode| cipher.takes(mode)) {
                let key: Vec<u8> = (0..).take(cipher.key_lens(mode)[size]).collect();
                for &backend in &backends {
                    match Key::with_backend(cipher, mode, &key, backend) {
                        Ok(key) => keys.push((key, 8 * cipher.key_lens(None)[size])),
                        // One faulty back end, as under an emulator, need not hide the others.
                        Err(Error::Backend(error)) => note(format!("{cipher}: {error}")),
                        Err(error) => return Err(explain(error)),
                    }
                }
            }
        }
        Ok(keys)
    }

    /// The speeds of encryption and decryption. Each message has its own start and finish.
    fn measure(&self, key: &Key) -> std::result::Result<[f64; 2], Error> {
        let (cipher, mode) = (key.cipher(), key.mode());
        let len = (self.size as usize).next_multiple_of(cipher.block_len().unwrap_or(8));
        // 12 bytes is the usual nonce, but leaves CCM too few to count a long message.
        let usual = if mode == Some(Mode::Ccm) { 11 } else { 12 };
        let iv_len =
            [usual].into_iter().chain(0..=32).find(|&len| cipher.iv_lens(mode).contains(len));
        let iv = vec![0; iv_len.unwrap_or(0)];
        let mut params = Params::new(&iv);
        params.threads = self.threads.into();
        params.padding = matches!(mode, Some(Mode::Ecb | Mode::Cbc)).then_some(Padding::None);
        params.message_len = (mode == Some(Mode::Ccm)).then_some(len as u64);
        params.sector_size = (mode == Some(Mode::Xts) && len > 4096).then_some(4096);

        let plaintext = vec![0x5a; len];
        let ciphertext = key.encrypt(&params, &plaintext)?;
        let mut output = vec![0; len + SPARE_OUTPUT];
        let mut speed = |direction, input: &[u8]| {
            let seconds = self.best_time(|| {
                let mut stream = key.start(direction, &params)?;
                let written = stream.update(black_box(input), &mut output)?;
                stream.finish(&mut black_box(&mut output)[written..]).map(drop)
            })?;
            Ok::<_, Error>(len as f64 / seconds / 1e6)
        };
        Ok([speed(Direction::Encrypt, &plaintext)?, speed(Direction::Decrypt, &ciphertext)?])
    }

    /// The seconds that `job` takes.
    fn best_time<E>(
        &self,
        mut job: impl FnMut() -> std::result::Result<(), E>,
    ) -> std::result::Result<f64, E> {
        let end = Instant::now() + Duration::from_millis(self.time.into());
        let (mut best, mut repeats) = (f64::INFINITY, 1u32);
        loop {
            let start = Instant::now();
            (0..repeats).try_for_each(|_| job())?;
            let elapsed = start.elapsed();
            if elapsed < SAMPLE {
                repeats = repeats.saturating_mul(2);
                continue;
            }
            best = best.min(elapsed.as_secs_f64() / f64::from(repeats));
            if Instant::now() >= end {
                return Ok(best);
            }
        }
    }
}

fn line([cipher, key, mode, backend, encrypt, decrypt]: [&str; 6]) -> String {
    format!("{cipher:13}  {key:>3}  {mode:7}  {backend:8}  {encrypt:>8}  {decrypt:>8}\n")
}
