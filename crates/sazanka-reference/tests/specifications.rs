//! The specifications' own examples and definitions. These need no outside files.

use sazanka_reference::bksq::Bksq;
use sazanka_reference::camellia::{self, Camellia};
use sazanka_reference::clefia::{self, Clefia};
use sazanka_reference::panama::{self, Order};
use sazanka_reference::rijndael::{self, Rijndael};
use sazanka_reference::square::{self, Square};
use sazanka_reference::{BlockCipher, block_cipher, field, multi_s01};

fn counting(range: std::ops::Range<u8>) -> Vec<u8> {
    range.collect()
}

fn check(name: &str, key: &[u8], plaintext: &[u8], ciphertext: &str) {
    let cipher = block_cipher(name, key).unwrap();
    let mut block = plaintext.to_vec();
    cipher.encrypt(&mut block);
    assert_eq!(hex::encode(&block), ciphertext, "{name}, {} key bytes", key.len());
    cipher.decrypt(&mut block);
    assert_eq!(block, plaintext, "{name}, {} key bytes", key.len());
}

#[test]
fn camellia_gives_rfc_3713s_examples() {
    let key = "0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff";
    let key = hex::decode(key).unwrap();
    check("camellia", &key[..16], &key[..16], "67673138549669730857065648eabe43");
    check("camellia", &key[..24], &key[..16], "b4993401b3e996f84ee5cee7d79b09b9");
    check("camellia", &key, &key[..16], "9acc237dff16d76c20ef7c919e3a7509");
}

#[test]
fn clefia_gives_rfc_6114s_examples() {
    let key = "ffeeddccbbaa99887766554433221100f0e0d0c0b0a090807060504030201000";
    let key = hex::decode(key).unwrap();
    check("clefia", &key[..16], &counting(0..16), "de2bf2fd9b74aacdf1298555459494fd");
    check("clefia", &key[..24], &counting(0..16), "e2482f649f028dc480dda184fde181ad");
    check("clefia", &key, &counting(0..16), "a1397814289de80c10da46d1fa48b38a");
}

#[test]
fn rijndael_gives_fips_197s_examples() {
    let block = hex::decode("00112233445566778899aabbccddeeff").unwrap();
    check("aes", &counting(0..16), &block, "69c4e0d86a7b0430d8cdb78070b4c55a");
    check("aes", &counting(0..24), &block, "dda97ca4864cdfe06eaf70a0ec0d7191");
    check("rijndael-b128", &counting(0..32), &block, "8ea2b7ca516745bfeafc49904b496089");
}

#[test]
fn square_gives_its_validation_example() {
    check("square", &counting(0..16), &counting(0..16), "7c3491d94994e70f0ec2e7a5ccb5a14f");
}

/// These values come from a second reading of the paper, not from the designers.
#[test]
fn bksq_agrees_with_a_second_reading() {
    check("bksq", &counting(0..12), &counting(0..12), "4b2a64b22074d659ffe24425");
    check("bksq", &counting(0..18), &counting(0..12), "d2f5d7b44eca6ff49c613c4d");
    check("bksq", &counting(0..24), &counting(0..12), "e8f3c3500d304ee37906d7af");
    assert_eq!(
        hex::encode(&Bksq::new(&counting(0..24)).round_keys[18]),
        "3646332d52a7aeb5fc49833f"
    );
}

#[test]
fn panama_gives_the_designers_empty_hashes() {
    assert_eq!(
        hex::encode(panama::hash(Order::Little, b"")),
        "aa0cc954d757d7ac7779ca3342334ca471abd47d5952ac91ed837ecd5b16922b"
    );
    assert_eq!(
        hex::encode(panama::hash(Order::Big, b"")),
        "e81aa04523532dd7267e5c5bc3ba0e289837a62ba032350351980e960a84b0af"
    );
}

#[test]
fn multi_s01_multiplies_as_hitachis_example() {
    assert_eq!(multi_s01::mul(0x0123456789abcdef, 0xfedcba9876543210), 0x48827ab55d976fa0);
}

/// These values come from a second reading of the specification, not from Hitachi.
#[test]
fn multi_s01_agrees_with_a_second_reading_and_rejects_changes() {
    let (key, q, r) = (counting(0..32), counting(32..64), 0x0123456789abcdef_u64.to_be_bytes());
    for (len, expected) in [
        (0, "c670b3e850b4cd0f5b252cedcb031c65"),
        (5, "7f9ec4e6208b443c62193717f6a9beb22c0a10a29d42ffae"),
        (24, "b5111e7b7c611d5e495d9b01823f23e63db789bb6e85e56fe60b71dd35386ea96c0c76ce44e6ed86"),
    ] {
        let mut message = counting(0..len);
        let ciphertext = multi_s01::encrypt(&key, &q, &r, &message);
        assert_eq!(hex::encode(&ciphertext), expected);
        message.resize(message.len().next_multiple_of(8), 0);
        assert_eq!(multi_s01::decrypt(&key, &q, &r, &ciphertext), Some(message));
        assert_eq!(multi_s01::decrypt(&key, &q, &[0; 8], &ciphertext), None);
        for i in 0..ciphertext.len() {
            let mut forged = ciphertext.clone();
            forged[i] ^= 1;
            assert_eq!(multi_s01::decrypt(&key, &q, &r, &forged), None);
            assert_eq!(multi_s01::decrypt(&key, &q, &r, &ciphertext[..i]), None);
        }
    }
}

#[test]
fn multi_s01_draws_a_again_while_it_is_zero() {
    let seal = |first| multi_s01::encrypt_with(first..u64::MAX, &[7; 8], b"message");
    assert_eq!(seal(0), seal(1));
    assert_ne!(seal(1), seal(2));
}

#[test]
fn tables_equal_their_algebraic_forms() {
    let matrix = |rows: u64, x: u8| {
        rows.to_be_bytes().iter().fold(0, |y, row| y << 1 | (row & x).count_ones() as u8 & 1)
    };
    for x in 0..=255 {
        let form = |a, before: u8, polynomial, b, after: u8| {
            matrix(b, field::inverse(matrix(a, x) ^ before, polynomial)) ^ after
        };
        let (i, identity) = (usize::from(x), 0x8040201008040201);
        assert_eq!(
            camellia::S1[i],
            form(0xc5a4812db5d88a3e, 0x0b, 0x11b, 0x041efc8d8c5fbac0, 0x6e)
        );
        assert_eq!(clefia::S1[i], form(0x18510106655c6081, 0x1e, 0x11d, 0x0a41582030029044, 0x69));
        assert_eq!(rijndael::S[i], form(identity, 0, 0x11b, 0xf87c3e1f8fc7e3f1, 0x63));
        assert_eq!(square::S[i], form(identity, 0, 0x1f5, 0xd67b3d1f0f050301, 0xb1));

        let small = |table: u64, x: u8| (table >> (60 - 4 * x)) as u8 & 15;
        let double = |x: u8| (x << 1) ^ ((x >> 3) * 0x13);
        let (u, v) = (small(0xe6ca872fb14059d3, x >> 4), small(0x640d2ba39cef8751, x & 15));
        let high = small(0xb85ea64cf72310d9, u ^ double(v));
        assert_eq!(clefia::S0[i], high << 4 | small(0xa26d345e0789bfc1, double(u) ^ v));
    }
}

#[test]
fn reduced_ciphers_start_as_the_full_ones_and_decrypt() {
    fn check<C: BlockCipher + Clone>(full: C, reduce: fn(C, usize) -> C) {
        let plaintext = counting(0..full.block_len() as u8);
        let states = full.round_states(&plaintext);
        assert_eq!(states.len(), full.rounds() + 1);
        for rounds in 1..=full.rounds() {
            let reduced = reduce(full.clone(), rounds);
            assert_eq!(reduced.rounds(), rounds);
            assert_eq!(reduced.round_states(&plaintext)[..rounds], states[..rounds]);
            let mut block = plaintext.clone();
            reduced.encrypt(&mut block);
            reduced.decrypt(&mut block);
            assert_eq!(block, plaintext);
        }
    }
    let key = counting(1..25);
    check(Camellia::new(&key), Camellia::with_rounds);
    check(Clefia::new(&key), Clefia::with_rounds);
    check(Rijndael::new(28, &key), Rijndael::with_rounds);
    check(Square::new(&key[..16]), Square::with_rounds);
    check(Bksq::new(&key), Bksq::with_rounds);
}
