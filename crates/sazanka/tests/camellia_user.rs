//! A program written for the `camellia` crate. Here it is built against that crate, and in
//! `sazanka-drop-in` against this one.

use camellia::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher, consts::U16,
};
use camellia::{Camellia128, Camellia192, Camellia256};

/// The key of RFC 3713's examples, of which the first 16 bytes are also the plaintext.
const RFC_KEY: &str = "0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff";

fn check<C>(expected: &str)
where
    C: KeyInit + BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + Clone + Send + Sync,
{
    let key = hex::decode(RFC_KEY).unwrap();
    let cipher = C::new_from_slice(&key[..C::key_size()]).unwrap();
    let plaintext = Array::try_from(&key[..16]).unwrap();
    let mut block = plaintext;
    cipher.encrypt_block(&mut block);
    assert_eq!(hex::encode(block), expected);

    let mut blocks = [Array::default(); 70];
    cipher.clone().decrypt_blocks_b2b(&[block; 70], &mut blocks).unwrap();
    assert_eq!(blocks, [plaintext; 70]);
    assert!(C::new_from_slice(&key[..15]).is_err());
}

#[test]
fn blocks_match_rfc_3713() {
    check::<Camellia128>("67673138549669730857065648eabe43");
    check::<Camellia192>("b4993401b3e996f84ee5cee7d79b09b9");
    check::<Camellia256>("9acc237dff16d76c20ef7c919e3a7509");
}

#[test]
fn the_ctr_crate_gives_rfc_5528s_first_example() {
    let key = hex::decode("ae6852f8121067cc4bf7a5765577f39e").unwrap();
    let counter = hex::decode("00000030000000000000000000000001").unwrap();
    let mut text = *b"Single block msg";
    ctr::Ctr32BE::<Camellia128>::new_from_slices(&key, &counter)
        .unwrap()
        .apply_keystream(&mut text);
    assert_eq!(hex::encode(text), "d09dc29a8214619a20877c76db1f0b3f");
}

#[test]
fn the_cfb_crate_decrypts_in_batches_what_it_encrypts_block_by_block() {
    let (key, iv) = ([7; 32].into(), [1; 16].into());
    let plaintext: Vec<u8> = (0..2000_u32).map(|i| (i % 251) as u8).collect();
    let mut text = plaintext.clone();
    cfb_mode::Encryptor::<Camellia256>::new(&key, &iv).encrypt(&mut text);
    assert_ne!(text, plaintext);
    cfb_mode::Decryptor::<Camellia256>::new(&key, &iv).decrypt(&mut text);
    assert_eq!(text, plaintext);
}

#[test]
fn debug_names_the_cipher_and_hides_the_key() {
    assert_eq!(format!("{:?}", Camellia128::new(&[7; 16].into())), "Camellia128 { ... }");
}
