//! From a [`Cipher`] to the type that implements it.

use super::Cipher;
use super::shared::Shared;
use crate::arch::Wiped;
use crate::ciphers::engine::Engine;
use crate::hazmat::{self, KeySetup};
use crate::modes::hash::EncryptOnce;
use crate::{Backend, Error};

pub(super) type SharedEngine = Shared<dyn Engine>;

/// The ways to key one block cipher.
pub(super) struct Maker {
    pub(super) engine: fn(&[u8], Option<Backend>) -> Result<SharedEngine, Error>,
    pub(super) encrypt_once: EncryptOnce,
}

impl Maker {
    #[allow(dead_code, reason = "a build may have no block cipher")]
    fn of<C: KeySetup + Engine + 'static>() -> Self {
        Self {
            engine: |key, backend| match backend {
                None => Ok(Shared(Wiped::<C>::shared(C::new(key)?))),
                Some(backend) => Ok(Shared(Wiped::<C>::shared(C::with_backend(key, backend)?))),
            },
            encrypt_once: hazmat::hash::encrypt_once::<C>,
        }
    }
}

pub(super) fn maker(cipher: Cipher) -> Result<Maker, Error> {
    match cipher {
        #[cfg(feature = "camellia")]
        Cipher::Camellia => Ok(Maker::of::<hazmat::Camellia>()),
        #[cfg(feature = "clefia")]
        Cipher::Clefia => Ok(Maker::of::<hazmat::Clefia>()),
        #[cfg(feature = "rijndael")]
        Cipher::RijndaelB128 => Ok(Maker::of::<hazmat::Rijndael<16>>()),
        #[cfg(feature = "rijndael")]
        Cipher::RijndaelB160 => Ok(Maker::of::<hazmat::Rijndael<20>>()),
        #[cfg(feature = "rijndael")]
        Cipher::RijndaelB192 => Ok(Maker::of::<hazmat::Rijndael<24>>()),
        #[cfg(feature = "rijndael")]
        Cipher::RijndaelB224 => Ok(Maker::of::<hazmat::Rijndael<28>>()),
        #[cfg(feature = "rijndael")]
        Cipher::RijndaelB256 => Ok(Maker::of::<hazmat::Rijndael<32>>()),
        #[cfg(feature = "square")]
        Cipher::Square => Ok(Maker::of::<hazmat::Square>()),
        #[cfg(feature = "bksq")]
        Cipher::Bksq => Ok(Maker::of::<hazmat::Bksq>()),
        _ => Err(Error::NotBuilt(cipher.name())),
    }
}

#[cfg(feature = "panama")]
pub(super) fn panama_order(cipher: Cipher) -> hazmat::ByteOrder {
    if cipher == Cipher::PanamaLe { hazmat::ByteOrder::Little } else { hazmat::ByteOrder::Big }
}
