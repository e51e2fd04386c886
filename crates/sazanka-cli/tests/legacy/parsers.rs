//! Damaged files give errors, never panics, and a checksum lets no damage to the data through.

use crate::records;
use crate::support::pattern;
use sazanka::compat::identify::{Clues, Sample, search};
use sazanka::compat::{Format, Secret, mcrypt, openssl};
use std::io::{self, Read};

/// Every prefix of `file`, and `file` with each byte changed in several ways.
fn damaged(file: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let changed = (0..file.len()).flat_map(move |at| {
        [0, 0xff, file[at] ^ 1, file[at] ^ 0x80]
            .map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat())
    });
    (0..file.len()).map(|len| file[..len].to_vec()).chain(changed)
}

#[test]
fn a_damaged_mcrypt_file_gives_its_data_or_an_error() {
    let secret = Secret::passphrase(b"garden gate");
    let format = mcrypt::File::new(&Default::default(), &secret).unwrap();
    for case in records::mcrypt_files().iter().filter(|case| case.record.password().is_some()) {
        for file in damaged(case.ciphertext.as_ref().unwrap()) {
            if let Ok(plaintext) = format.decrypt(&file) {
                assert_eq!(Some(plaintext), case.record.bytes("plaintext"));
            }
            if file.starts_with(b"\0m\x03") {
                let report =
                    search(&Sample::read(&mut &file[..]).unwrap(), &Clues::new(secret.clone()));
                assert!(report.map_or(true, |report| report.trials == 1));
            }
        }
    }
}

/// Gives one byte at a time, and is interrupted in between.
struct Trickle<'a>(&'a [u8], bool);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 {
            Err(io::ErrorKind::Interrupted.into())
        } else {
            (&mut self.0).take(1).read(buffer)
        }
    }
}

#[test]
fn every_enc_algorithm_survives_short_reads_and_short_files() {
    let plaintext = pattern(136);
    for algorithm in openssl::Algorithm::all() {
        assert_eq!(algorithm.to_string().parse::<openssl::Algorithm>().unwrap(), algorithm);
        let mut settings = openssl::Settings::new(algorithm);
        let secret = Secret::passphrase(b"winter");
        let file = openssl::Enc::new(&settings, &secret).unwrap().encrypt(&plaintext).unwrap();
        settings.buffer_len = Some(7);
        let (enc, mut output) = (openssl::Enc::new(&settings, &secret).unwrap(), Vec::new());
        enc.process(sazanka::suite::Direction::Decrypt, &mut Trickle(&file, false), &mut output)
            .unwrap();
        assert_eq!(output, plaintext, "{algorithm}");
        for len in [0, 7, 8, 15, 16, 17, 24, 33] {
            assert!(
                enc.decrypt(&file[..len]).map_or(true, |it| it.len() + 16 <= len),
                "{algorithm}"
            );
        }
    }
}
