//! What this build offers.

use crate::params::{name, optional_name};
use crate::status::{Status, guard, required};
use sazanka::Backend;
use sazanka::suite::{Cipher, Key, Mode};
use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::LazyLock;

/// What a cipher takes in one mode.
#[repr(C)]
pub struct Description {
    /// 0 for PANAMA and MULTI-S01.
    block_len: usize,
    /// The key lengths, ascending, in static memory. XTS and SIV take two keys, joined.
    key_lens: *const usize,
    key_len_count: usize,
    /// The usual length of the IV: 12 for a nonce, and 0 where it is optional.
    iv_len: usize,
    /// The default length of the tag. It is 0 if there is none to set or get.
    tag_len: usize,
    /// 1 if decryption detects a changed ciphertext, else 0.
    authenticated: u32,
    /// The back end that a new key gets, in static memory.
    backend: *const c_char,
}

/// A cipher's, mode's or back end's name with a NUL after it, or null.
fn c_name(name: Option<&str>) -> *const c_char {
    static NAMES: LazyLock<Vec<CString>> = LazyLock::new(|| {
        let algorithms = Cipher::all().map(Cipher::name).chain(Mode::all().map(Mode::name));
        let names = algorithms.chain(Backend::available().map(Backend::name));
        names.filter_map(|name| CString::new(name).ok()).collect()
    });
    let known = NAMES.iter().find(|known| Some(known.as_bytes()) == name.map(str::as_bytes));
    known.map_or(ptr::null(), |known| known.as_ptr())
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn sazanka_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// The name of each cipher in turn, from index 0, and then NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sazanka_cipher_name(index: usize) -> *const c_char {
    c_name(Cipher::all().nth(index).map(Cipher::name))
}

/// The name of each mode in turn, from index 0, and then NULL.
#[unsafe(no_mangle)]
pub extern "C" fn sazanka_mode_name(index: usize) -> *const c_char {
    c_name(Mode::all().nth(index).map(Mode::name))
}

/// Describes a cipher in a mode, or gives SAZANKA_ERROR_UNSUPPORTED if it has no such mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sazanka_describe(
    cipher: *const c_char,
    mode: *const c_char,
    result: Option<&mut Description>,
) -> Status {
    guard(|| {
        // SAFETY: the header's contract.
        let (cipher, mode): (Cipher, Option<Mode>) =
            unsafe { (name(cipher, "cipher")?, optional_name(mode)?) };
        let key_lens = cipher.key_lens(mode);
        let key = Key::new(cipher, mode, &vec![0; key_lens.first().copied().unwrap_or(0)])?;
        let tagged = mode.and_then(Mode::tag_lens).is_some();
        let iv_len = if tagged && mode != Some(Mode::Siv) {
            12
        } else {
            (0..=32).find(|&len| cipher.iv_lens(mode).contains(len)).unwrap_or(0)
        };
        *required(result, "result")? = Description {
            block_len: cipher.block_len().unwrap_or(0),
            key_lens: key_lens.as_ptr(),
            key_len_count: key_lens.len(),
            iv_len,
            tag_len: if tagged { 16 } else { 0 },
            authenticated: key.is_authenticated().into(),
            backend: c_name(Some(key.backend().name())),
        };
        Ok(())
    })
}
