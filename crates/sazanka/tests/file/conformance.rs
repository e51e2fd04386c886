//! What we write is what the specification says, and what was once written still opens.

use crate::spec::Spec;
use crate::{HEADER_LEN, KEY, SEALED_LEN, decrypt, encrypt, key, plaintext};
use sazanka::file::{CHUNK_LEN, Cipher, Costs, Error, Header, Options, Reader, Secret, Writer};
use std::io::{self, Read, Seek, SeekFrom};

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/file/samples/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// These files are permanent. A change that breaks this test strands people's data.
#[test]
fn the_samples_open() {
    let key = Secret::from_key_file(&sample("sample.key")).unwrap();
    let passphrase = Secret::from_passphrase_file(&sample("sample.passphrase")).unwrap();
    let samples = [
        ("camellia-0.szk", &key, 0),
        ("camellia-5.szk", &key, 5),
        ("camellia-16384.szk", &key, 16384),
        ("camellia-33000.szk", &key, 33000),
        ("clefia-17000.szk", &key, 17000),
        ("aes-17000.szk", &key, 17000),
        ("camellia-passphrase-100.szk", &passphrase, 100),
    ];
    for (name, secret, len) in samples {
        let (file, mut plain) = (sample(name), Vec::new());
        Reader::new(secret, &file[..]).unwrap().read_to_end(&mut plain).unwrap();
        assert!(plain == plaintext(len), "{name}");
    }
}

#[test]
fn every_cipher_writes_what_the_specification_says() {
    for cipher in Cipher::all() {
        for len in [0, 1, CHUNK_LEN - 1, CHUNK_LEN, CHUNK_LEN + 1, 17 * CHUNK_LEN + 5] {
            let plain = plaintext(len);
            let mut options = Options::default();
            options.cipher = cipher;
            let mut writer = Writer::new(&key(), &options, Vec::new()).unwrap();
            assert_eq!(writer.copy_from(&plain[..], 3).unwrap(), len as u64);
            let file = writer.finish().unwrap();
            assert!(file == Spec::new(&KEY, &file).file(&plain), "{cipher}, {len} bytes");
            assert!(matches!(decrypt(&key(), &file), (read, Ok(())) if read == plain));

            let header = Header::read_from(&file[..]).unwrap();
            assert_eq!(header.cipher(), cipher);
            assert_eq!(header.plaintext_len(file.len() as u64), Some(len as u64));
        }
    }
}

#[test]
fn a_passphrase_is_normalised_and_stretched_with_a_fresh_salt() {
    let mut options = Options::default();
    options.costs = Costs::new(48, 2, 3).unwrap();
    let decomposed = Secret::from_passphrase("cafe\u{301}").unwrap();
    let write = || Writer::new(&decomposed, &options, Vec::new()).unwrap().finish().unwrap();
    let (file, other) = (write(), write());
    assert_eq!(hex::encode(&file[10..24]), "0102000000300000000200000003");
    assert_ne!(file[24..40], other[24..40]);
    assert_ne!(file[40..64], other[40..64]);

    let mut input_key = [0; 32];
    argon2::Argon2::from(argon2::Params::new(48, 2, 3, None).unwrap())
        .hash_password_into("caf\u{e9}".as_bytes(), &file[24..40], &mut input_key)
        .unwrap();
    assert_eq!(file, Spec::new(&input_key, &file).file(b""));
    assert_eq!(Costs::default(), Costs::new(65536, 3, 4).unwrap());
}

/// A file too large to store. Each chunk repeats its own number, and is made when it is read.
struct Huge {
    spec: Spec,
    whole_chunks: u64,
    position: u64,
}

impl Read for Huge {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (piece, skip) = match self.position.checked_sub(HEADER_LEN as u64) {
            None => (self.spec.start.clone(), self.position),
            Some(offset) => {
                let index = offset / SEALED_LEN as u64;
                let words = if index < self.whole_chunks { CHUNK_LEN / 8 } else { 1 };
                let plain = index.to_be_bytes().repeat(words);
                (self.spec.chunk(index, &plain), offset % SEALED_LEN as u64)
            }
        };
        let len = (&piece[skip as usize..]).read(buffer)?;
        self.position += len as u64;
        Ok(len)
    }
}

impl Seek for Huge {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let len = HEADER_LEN as u64 + self.whole_chunks * SEALED_LEN as u64 + 24;
        self.position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(step) => self.position.strict_add_signed(step),
            SeekFrom::End(step) => len.strict_add_signed(step),
        };
        Ok(self.position)
    }
}

fn huge(whole_chunks: u64) -> Reader<Huge> {
    let spec = Spec::new(&KEY, &encrypt(b""));
    Reader::new(&key(), Huge { spec, whole_chunks, position: 0 }).unwrap()
}

#[test]
fn offsets_and_counters_pass_two_to_the_32() {
    const LAST: u64 = (1 << 38) - 1;
    let mut reader = huge(LAST);
    assert_eq!(reader.plaintext_len().unwrap(), LAST * CHUNK_LEN as u64 + 8);
    // Byte 2^32, chunk 2^32 and the format's last chunk, each read across its boundary.
    for index in [LAST, 1 << 18, 1 << 32] {
        reader.seek(SeekFrom::Start(index * CHUNK_LEN as u64 - 8)).unwrap();
        let mut bytes = [0; 16];
        reader.read_exact(&mut bytes).unwrap();
        assert_eq!(bytes[..], [(index - 1).to_be_bytes(), index.to_be_bytes()].concat());
    }
}

#[test]
fn a_chunk_past_the_limit_is_refused() {
    assert!(matches!(huge(1 << 38).plaintext_len(), Err(Error::TooLong)));
}
