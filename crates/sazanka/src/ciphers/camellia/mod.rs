//! Camellia (RFC 3713).
mod algebra;
mod portable;
mod schedule;
use super::engine::{Data, Engine};
use crate::arch::{Backend, Cpu};
use crate::error::Error;
use schedule::{Key, Subkeys};

/// Camellia with a 128-, 192- or 256-bit key.
#[derive(Clone)]
pub struct Camellia {
    cpu: Cpu,
    subkeys: Subkeys,
}

impl Camellia {
    /// The key lengths, in bytes.
    pub const KEY_LENS: &[usize] = &[16, 24, 32];

    /// Expands `key`.
    pub fn new(key: &[u8]) -> Result<Self, Error> {
        Self::with_backend(key, Backend::available().next().unwrap_or(Backend::Portable))
    }

    /// The same on a given back end.
    pub fn with_backend(key: &[u8], backend: Backend) -> Result<Self, Error> {
        let cpu = Cpu::detect(backend).ok_or(crate::BackendError::Unavailable(backend))?;
        let key = Key::new(key).ok_or(Error::KeyLength { cipher: "camellia", given: key.len(), valid: Self::KEY_LENS })?;
        let mut subkeys = Subkeys::EMPTY;
        subkeys.expand(&key, portable::Circuit);
        Ok(Self { cpu, subkeys })
    }
}

impl Engine for Camellia {
    fn block_len(&self) -> usize { 16 }
    fn cpu(&self) -> Cpu { self.cpu }
    fn encrypt(&self, data: Data<'_>) { portable::crypt::<false>(&self.subkeys, data); }
    fn decrypt(&self, data: Data<'_>) { portable::crypt::<true>(&self.subkeys, data); }
}

impl core::fmt::Debug for Camellia {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Camellia").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
