//! libmcrypt, for Rijndael's wider blocks.

use super::{Loaded, Opaque, Owned, api, open, text};
use crate::case::{Case, Family, Implementation, Job, Op};
use std::ffi::{c_char, c_int};
use std::ptr::null;

api! {
    fn mcrypt_check_version(*const c_char) -> *const c_char;
    fn mcrypt_module_open(*const c_char, *const c_char, *const c_char, *const c_char) -> Opaque;
    fn mcrypt_generic_init(Opaque, *const u8, c_int, *const u8) -> c_int;
    fn mcrypt_generic(Opaque, *mut u8, c_int) -> c_int;
    fn mdecrypt_generic(Opaque, *mut u8, c_int) -> c_int;
    fn mcrypt_generic_deinit(Opaque) -> c_int;
    fn mcrypt_generic_end(Opaque);
}

pub fn load() -> Loaded {
    Ok(Box::new(Api::bind(open(&["libmcrypt.so.4", "libmcrypt.4.dylib"])?)?))
}

impl Implementation for Api {
    fn name(&self) -> String {
        // SAFETY: given null, this returns the version.
        format!("libmcrypt {}", unsafe { text((self.mcrypt_check_version)(null())) })
    }

    fn prepare(&self, case: Case) -> Option<Job> {
        let algorithm = match (case.cipher.family, case.cipher.block) {
            (Family::Rijndael, 24) => c"rijndael-192",
            (Family::Rijndael, 32) => c"rijndael-256",
            _ => return None,
        };
        let mode = match case.op {
            Op::EcbEncrypt | Op::EcbDecrypt | Op::Rekey => c"ecb",
            Op::CbcEncrypt | Op::CbcDecrypt => c"cbc",
            Op::Ctr => c"ctr",
            _ => return None,
        };
        let (api, key, iv) = (*self, case.key(), case.iv());
        let crypt = if case.op.decrypts() { api.mdecrypt_generic } else { api.mcrypt_generic };
        // SAFETY: the job owns the module, the IV is one block, and the other pointers go with
        // their slices' lengths.
        unsafe {
            let module =
                (api.mcrypt_module_open)(algorithm.as_ptr(), null(), mode.as_ptr(), null());
            let module = Owned::new(module, api.mcrypt_generic_end)?;
            let set_key = move |module| {
                (api.mcrypt_generic_init)(module, key.as_ptr(), key.len() as c_int, iv.as_ptr())
            };
            set_key(module.get());
            Some(Box::new(move |data, _| {
                if case.op == Op::Rekey {
                    (api.mcrypt_generic_deinit)(module.get());
                    set_key(module.get());
                }
                crypt(module.get(), data.as_mut_ptr(), data.len() as c_int);
            }))
        }
    }
}
