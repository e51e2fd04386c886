//! Crypto++, through the C interface of `bench/cryptopp.cpp`.

use super::{Loaded, Opaque, Owned, api, open};
use crate::case::{Case, Implementation, Job};
use std::ffi::{CString, c_char, c_int};
use std::path::PathBuf;

api! {
    fn shim_version() -> c_int;
    fn shim_open(*const c_char, *const c_char, *const u8, usize, *const u8, usize) -> Opaque;
    fn shim_run(Opaque, *mut u8, usize, *mut u8);
    fn shim_close(Opaque);
}

pub fn load(path: PathBuf) -> Loaded {
    Ok(Box::new(Api::bind(open(&[path])?)?))
}

impl Implementation for Api {
    fn name(&self) -> String {
        // SAFETY: this only returns a number.
        let version = unsafe { (self.shim_version)() };
        format!("Crypto++ {}.{}", version / 100, version / 10 % 10)
    }

    fn prepare(&self, case: Case) -> Option<Job> {
        let cipher = CString::new(case.cipher.to_string()).ok()?;
        let op = CString::new(case.op.to_string()).ok()?;
        let (api, key, iv) = (*self, case.key(), case.iv());
        // SAFETY: the job owns the object, the key and IV are static, a tag has room for a block,
        // and the other pointers go with their slices' lengths.
        unsafe {
            let (cipher, op) = (cipher.as_ptr(), op.as_ptr());
            let object =
                (api.shim_open)(cipher, op, key.as_ptr(), key.len(), iv.as_ptr(), iv.len());
            let object = Owned::new(object, api.shim_close)?;
            Some(Box::new(move |data, tags| {
                (api.shim_run)(object.get(), data.as_mut_ptr(), data.len(), tags[0].as_mut_ptr());
            }))
        }
    }
}
