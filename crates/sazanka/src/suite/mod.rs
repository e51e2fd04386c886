//! The one table from names to algorithms, for programs that choose at run time.
//!
//! The command, the bindings and the OpenSSL provider all stand on this module. Like
//! [`hazmat`](crate::hazmat), it leaves the choice of mode and IV to the caller.
//!
//! ```
//! use sazanka::suite::{Cipher, Key, Mode, Params};
//!
//! let (cipher, mode): (Cipher, Mode) = ("camellia".parse()?, "gcm".parse()?);
//! let key = Key::new(cipher, mode, &[7; 32])?;
//! let params = Params::new(b"never again!");
//! let ciphertext = key.encrypt(&params, b"winter")?;
//! assert_eq!(ciphertext.len(), 6 + 16);
//! assert_eq!(key.decrypt(&params, &ciphertext)?, b"winter");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cipher;
mod engines;
mod first_pass;
mod flows;
mod hasher;
mod key;
mod mac;
mod mode;
mod names;
mod params;
mod shared;
mod stream;

pub use crate::modes::{Direction, hash::HashMode, padding::Padding, tag::Tag};
pub use cipher::{Cipher, Status};
pub use first_pass::FirstPass;
pub use hasher::Hasher;
pub use key::Key;
pub use mac::Mac;
pub use mode::{MacMode, Mode};
pub use names::NameError;
pub use params::Params;
pub use stream::Stream;
