//! Envelope encryption: a record is sealed under a fresh key, and that key is wrapped (RFC 3657)
//! under a master key. Changing the master key then means rewrapping 40 bytes, not the record.
//!
//! `cargo run --example wrap_key`

use sazanka::hazmat::{Camellia, Kw};
use sazanka::{Error, Sealer};
use zeroize::Zeroizing;

fn main() -> Result<(), Error> {
    let master = Kw::new(Camellia::new(&*Sealer::generate_key()?)?);

    let data_key = Sealer::generate_key()?;
    let record = Sealer::new(&data_key)?.seal(b"camellia in winter", b"record 1")?;
    let mut wrapped = [0; 40];
    master.wrap(&*data_key, &mut wrapped)?;
    drop(data_key);
    println!("wrapped key: {}\nrecord:      {}", hex::encode(wrapped), hex::encode(&record));

    let mut data_key = Zeroizing::new([0; 32]);
    master.unwrap(&wrapped, &mut *data_key)?;
    let text = Sealer::new(&data_key)?.open(&record, b"record 1")?;
    println!("opened:      {}", String::from_utf8_lossy(&text));
    Ok(())
}

#[test]
fn the_record_opens_under_the_unwrapped_key() {
    assert_eq!(main(), Ok(()));
}
