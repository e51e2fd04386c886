//! Decrypts a Kerberos message of type `camellia128-cts-cmac` or `camellia256-cts-cmac` (RFC 6803).
//!
//! `cargo run --example kerberos` opens a message that MIT Kerberos 1.20.1 wrote.

use sazanka::hazmat::{Camellia, Cbc, Cmac, Stealing};
use std::error::Error;
use zeroize::Zeroizing;

const BASE_KEY: &str = "f99179e70ffb8258c7eb5c73c8f4dce718038fa4f07af9ad3a0cbbbaabc9dc92";
const KEY_USAGE: u32 = 2;
const MESSAGE: &str = "9ef209b9cf041cf5de41b1215e5a66af83a66c5aa7c632adc187b0ad88fe9ee5bbbaab68\
                       debd69282c2525994f94c6dbd32c0dc33151df0041594d4407bf78311990de0759";

/// KDF-FEEDBACK-CMAC, for the key that has this `purpose` within a usage.
fn derive(base_key: &[u8], usage: u32, purpose: u8) -> Result<Camellia, sazanka::Error> {
    let mut cmac = Cmac::new(Camellia::new(base_key)?);
    let bits = 8 * base_key.len() as u32;
    // A block of zeros, and then the key.
    let mut chain = Zeroizing::new([[0; 16]; 3]);
    for counter in 1..=2_u32 {
        let previous = &chain[counter as usize - 1][..];
        for part in [
            previous,
            &counter.to_be_bytes(),
            &usage.to_be_bytes(),
            &[purpose, 0],
            &bits.to_be_bytes(),
        ] {
            cmac.update(part);
        }
        chain[counter as usize].copy_from_slice(&cmac.finish());
    }
    Camellia::new(&chain[1..].as_flattened()[..base_key.len()])
}

/// A message is a random block and the text in CBC-CS3, then the CMAC of the same two.
fn decrypt(base_key: &[u8], usage: u32, message: &[u8]) -> Result<Vec<u8>, sazanka::Error> {
    let (ciphertext, tag) =
        message.split_last_chunk::<16>().ok_or(sazanka::Error::Authentication)?;
    let mut text = Zeroizing::new(ciphertext.to_vec());
    Cbc::new(derive(base_key, usage, 0xaa)?, &[0; 16])?
        .decrypt_stealing(Stealing::Cs3, &mut text)?;
    Cmac::new(derive(base_key, usage, 0x55)?).tag(&text).verify(tag)?;
    Ok(text[16..].to_vec())
}

fn main() -> Result<(), Box<dyn Error>> {
    let text = decrypt(&hex::decode(BASE_KEY)?, KEY_USAGE, &hex::decode(MESSAGE)?)?;
    println!("{}", hex::encode(text));
    Ok(())
}

#[test]
fn opens_what_mit_kerberos_wrote() {
    let open = |key, usage, message| {
        decrypt(&hex::decode(key).unwrap(), usage, &hex::decode(message).unwrap())
    };
    let text = "30373e454c535a61686f767d848b9299a0a7aeb5bcc3cad1d8dfe6edf4fb020910171e252c";
    assert_eq!(hex::encode(open(BASE_KEY, KEY_USAGE, MESSAGE).unwrap()), text);
    assert_eq!(open(BASE_KEY, KEY_USAGE + 1, MESSAGE), Err(sazanka::Error::Authentication));

    let short_key = "60fb49bab020e7bb26938f905cad0354";
    let empty = "ddddd887c91884988012a9d39b845979475c4e352493bffbb36d8160c866d46d";
    let one_byte = "fb8bc053a919b181aa6caff3e51f10269ecf7f20f44b3734527edd86160c748daa";
    assert_eq!(open(short_key, KEY_USAGE, empty).unwrap(), b"");
    assert_eq!(open(short_key, KEY_USAGE, one_byte).unwrap(), b"0");
}
