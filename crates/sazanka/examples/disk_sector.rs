//! Decrypts one sector of a disk that was encrypted with `camellia-xts-plain64`.
//!
//! `cargo run --example disk_sector -- IMAGE KEYFILE SECTOR` prints it in hex. The key file holds
//! the raw volume key, and the image starts at the volume's first data sector.

use sazanka::hazmat::{Camellia, Xts};
use std::io::{Read, Seek, SeekFrom};
use std::{env, error::Error, fs};

const SECTOR_SIZE: usize = 512;

fn read_sector(
    mut image: impl Read + Seek,
    key: &[u8],
    number: u64,
) -> Result<[u8; SECTOR_SIZE], Box<dyn Error>> {
    let offset = number.checked_mul(SECTOR_SIZE as u64).ok_or("no disk has that many sectors")?;
    let mut sector = [0; SECTOR_SIZE];
    image.seek(SeekFrom::Start(offset))?;
    image.read_exact(&mut sector)?;
    Xts::<Camellia>::from_key(key)?.decrypt_sectors(number.into(), SECTOR_SIZE, &mut sector)?;
    Ok(sector)
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [image, key_file, number] = &arguments[..] else {
        return Err("usage: disk_sector IMAGE KEYFILE SECTOR".into());
    };
    let sector = read_sector(fs::File::open(image)?, &fs::read(key_file)?, number.parse()?)?;
    for line in sector.chunks(32) {
        println!("{}", hex::encode(line));
    }
    Ok(())
}

#[test]
fn reads_a_sector_that_botan_encrypted() {
    // The first 32 bytes of sector 5, from Botan 2.19.3.
    let start =
        hex::decode("aa21ddeffbfb3a22c5fe310c261655f3c2be58bad3f72e91a9d2ef31a105cc9a").unwrap();
    let mut image = vec![0; 6 * SECTOR_SIZE];
    image[5 * SECTOR_SIZE..][..32].copy_from_slice(&start);
    let key: Vec<u8> = (1..=64).collect();
    let sector = read_sector(std::io::Cursor::new(image), &key, 5).unwrap();
    assert_eq!(
        hex::encode(&sector[..32]),
        "30373e454c535a61686f767d848b9299a0a7aeb5bcc3cad1d8dfe6edf4fb0209"
    );
}
