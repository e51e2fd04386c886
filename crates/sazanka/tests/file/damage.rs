//! Every change to a file is refused for its cause, and releases nothing that is not authentic.

use crate::{HEADER_LEN, SEALED_LEN, decrypt, encrypt, key, plaintext};
use sazanka::file::{CHUNK_LEN, Costs, Error, Header, Options, Reader, Secret, SecretKind, Writer};
use std::io::{Cursor, Read, Seek, SeekFrom};

#[test]
fn every_changed_bit_is_caught() {
    let file = encrypt(b"winter");
    for bit in 0..8 * file.len() {
        let mut changed = file.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        let (released, outcome) = decrypt(&key(), &changed);
        assert!(released.is_empty());
        match (bit / 8, outcome.unwrap_err()) {
            (0..8, Error::OtherFormat { .. })
            | (8..10, Error::Version(_))
            | (10..40, Error::HeaderField(_))
            | (10 | 40..HEADER_LEN, Error::WrongSecret(SecretKind::Key))
            | (HEADER_LEN.., Error::DamagedEnd) => {}
            (byte, error) => panic!("byte {byte}: {error:?}"),
        }
    }
}

#[test]
fn the_passphrase_fields_are_authenticated() {
    let secret = Secret::from_passphrase("winter").unwrap();
    let mut options = Options::default();
    options.costs = Costs::new(32, 2, 2).unwrap();
    let file = Writer::new(&secret, &options, Vec::new()).unwrap().finish().unwrap();
    assert!(decrypt(&secret, &file).1.is_ok());
    for byte in [15, 19, 23].into_iter().chain(24..40) {
        let mut changed = file.clone();
        changed[byte] ^= 1;
        let outcome = decrypt(&secret, &changed).1;
        assert!(matches!(outcome, Err(Error::WrongSecret(SecretKind::Passphrase))));
    }
    assert!(matches!(decrypt(&key(), &file).1, Err(Error::Needs(SecretKind::Passphrase))));
    assert!(matches!(decrypt(&secret, &encrypt(b"")).1, Err(Error::Needs(SecretKind::Key))));
}

#[test]
fn a_cut_at_any_point_is_caught() {
    let plain = plaintext(CHUNK_LEN + 40);
    let file = encrypt(&plain);
    let near_a_boundary = |cut: &usize| *cut < 200 || *cut > CHUNK_LEN || cut.is_multiple_of(509);
    for cut in (1..file.len()).filter(near_a_boundary) {
        let (released, outcome) = decrypt(&key(), &file[..cut]);
        assert!(matches!(outcome, Err(Error::Truncated | Error::DamagedEnd)), "cut at {cut}");
        assert!(released == plain[..cut.saturating_sub(HEADER_LEN) / SEALED_LEN * CHUNK_LEN]);
        if let Ok(mut reader) = Reader::new(&key(), Cursor::new(&file[..cut])) {
            assert!(reader.seek(SeekFrom::End(0)).is_err());
            assert!(reader.seek(SeekFrom::Start(1)).is_err());
        }
    }
    assert!(matches!(decrypt(&key(), b"").1, Err(Error::Empty)));
}

#[test]
fn chunks_cannot_be_moved_dropped_repeated_or_borrowed() {
    let plain = plaintext(40 * CHUNK_LEN + 9);
    let (file, other) = (encrypt(&plain), encrypt(&plain));
    let chunks: Vec<_> = file[HEADER_LEN..].chunks(SEALED_LEN).collect();
    for at in [0, 15, 16, 17, 38] {
        let borrowed = &other[HEADER_LEN + at * SEALED_LEN..][..SEALED_LEN];
        let (this, next, earlier) = (chunks[at], chunks[at + 1], chunks[(at + 39) % 40]);
        for pair in [&[next, this][..], &[next], &[earlier, this, next], &[borrowed, next]] {
            let parts = [&[&file[..HEADER_LEN]], &chunks[..at], pair, &chunks[at + 2..]];
            let (released, outcome) = decrypt(&key(), &parts.concat().concat());
            assert!(matches!(outcome, Err(Error::Damaged { chunk }) if chunk == at as u64));
            assert!(released == plain[..at * CHUNK_LEN]);
        }
    }
    for extra in [&b"\n"[..], chunks[0], chunks[40], &other] {
        assert!(decrypt(&key(), &[&file[..], extra].concat()).1.is_err());
    }
}

#[test]
fn damage_stays_an_error_until_a_seek_leaves_it() {
    let plain = plaintext(2 * CHUNK_LEN + 1);
    let mut file = encrypt(&plain);
    file[HEADER_LEN] ^= 1;
    let mut reader = Reader::new(&key(), Cursor::new(file)).unwrap();
    for _ in 0..3 {
        let outcome = reader.read(&mut [0; 8]).map_err(Error::from);
        assert!(matches!(outcome, Err(Error::Damaged { chunk: 0 })));
    }
    reader.seek(SeekFrom::Start(CHUNK_LEN as u64)).unwrap();
    let mut rest = Vec::new();
    reader.read_to_end(&mut rest).unwrap();
    assert!(rest == plain[CHUNK_LEN..]);
}

#[test]
fn costs_are_checked_before_any_work() {
    let header = |costs: [u32; 3]| {
        let costs = costs.map(u32::to_be_bytes);
        Header::read_from(
            &[b"sazanka\0\0\x01\x01\x02", costs.as_flattened(), &[0; 72]].concat()[..],
        )
    };
    const GIB: u32 = 1 << 20;
    for costs in [[2 * GIB, 1, 4], [4 * GIB, 4, 64], [GIB / 4, 64, 1], [8, 1, 1]] {
        assert!(header(costs).is_ok(), "{costs:?}");
    }
    let absurd = [[u32::MAX; 3], [4 * GIB + 1, 1, 1], [4 * GIB, 5, 1], [8, 65, 1], [GIB, 1, 65]];
    for costs in absurd.into_iter().chain([[0, 1, 1], [8, 0, 1], [8, 1, 0], [15, 1, 2]]) {
        assert!(matches!(header(costs), Err(Error::Costs { .. })), "{costs:?}");
    }
}
