//! OpenSSL's libcrypto, through EVP. Camellia's key setup goes through the older, leaner calls.

use super::{Loaded, Opaque, Owned, api, open, text};
use crate::case::{Case, Family, Implementation, Job, Op, TAG_LEN};
use std::ffi::{CString, c_char, c_int};
use std::ptr::{null, null_mut};

/// The size of a `CAMELLIA_KEY`.
type CamelliaKey = [u64; 35];

api! {
    fn OpenSSL_version(c_int) -> *const c_char;
    fn EVP_get_cipherbyname(*const c_char) -> Opaque;
    fn EVP_CIPHER_CTX_new() -> Opaque;
    fn EVP_CIPHER_CTX_free(Opaque);
    fn EVP_CIPHER_CTX_set_padding(Opaque, c_int) -> c_int;
    fn EVP_CipherInit_ex(Opaque, Opaque, Opaque, *const u8, *const u8, c_int) -> c_int;
    fn EVP_CipherUpdate(Opaque, *mut u8, *mut c_int, *const u8, c_int) -> c_int;
    fn EVP_CipherFinal_ex(Opaque, *mut u8, *mut c_int) -> c_int;
    fn EVP_CIPHER_CTX_ctrl(Opaque, c_int, c_int, *mut u8) -> c_int;
    fn CMAC_CTX_new() -> Opaque;
    fn CMAC_CTX_free(Opaque);
    fn CMAC_Init(Opaque, *const u8, usize, Opaque, Opaque) -> c_int;
    fn CMAC_Update(Opaque, *const u8, usize) -> c_int;
    fn CMAC_Final(Opaque, *mut u8, *mut usize) -> c_int;
    fn Camellia_set_key(*const u8, c_int, *mut CamelliaKey) -> c_int;
    fn Camellia_encrypt(*const u8, *mut u8, *const CamelliaKey);
}

const OPENSSL_VERSION_STRING: c_int = 6;
const EVP_CTRL_AEAD_GET_TAG: c_int = 0x10;
/// As the direction of `EVP_CipherInit_ex`: leave it as it is.
const UNCHANGED: c_int = -1;

pub fn load() -> Loaded {
    Ok(Box::new(Api::bind(open(&["libcrypto.so.3", "libcrypto.so.4", "libcrypto.3.dylib"])?)?))
}

impl Implementation for Api {
    fn name(&self) -> String {
        // SAFETY: the result is a static string.
        format!("OpenSSL {}", unsafe { text((self.OpenSSL_version)(OPENSSL_VERSION_STRING)) })
    }

    fn prepare(&self, case: Case) -> Option<Job> {
        let cipher = match (case.cipher.family, case.cipher.block) {
            (Family::Camellia, _) if case.op == Op::Rekey => return Some(rekey(*self, case)),
            (Family::Camellia, _) => "camellia",
            (Family::Rijndael, 16) => "aes",
            _ => return None,
        };
        let mode = match case.op {
            Op::EcbEncrypt | Op::EcbDecrypt | Op::Rekey => "ecb",
            Op::CbcEncrypt | Op::CbcDecrypt | Op::ManyCbc | Op::Cmac | Op::ManyCmac => "cbc",
            Op::CfbEncrypt | Op::CfbDecrypt => "cfb",
            Op::Ofb => "ofb",
            Op::Ctr => "ctr",
            Op::Gcm => "gcm",
            _ => return None,
        };
        let name = CString::new(format!("{cipher}-{}-{mode}", 8 * case.cipher.key)).ok()?;
        // SAFETY: `name` is a C string.
        let algorithm = unsafe { (self.EVP_get_cipherbyname)(name.as_ptr()) };
        match case.op {
            _ if algorithm.is_null() => None,
            Op::Cmac | Op::ManyCmac => cmac(*self, algorithm, case),
            _ => evp(*self, algorithm, case),
        }
    }
}

fn evp(api: Api, algorithm: Opaque, case: Case) -> Option<Job> {
    let (key, iv) = (case.key().as_ptr(), case.iv().as_ptr());
    // SAFETY: the job owns the context, the key and IV have the algorithm's lengths, and without
    // padding the output is as long as the input.
    unsafe {
        let context = Owned::new((api.EVP_CIPHER_CTX_new)(), api.EVP_CIPHER_CTX_free)?;
        let encrypt = c_int::from(!case.op.decrypts());
        (api.EVP_CipherInit_ex)(context.get(), algorithm, null_mut(), key, iv, encrypt);
        if case.op.decrypts() {
            (api.EVP_CIPHER_CTX_set_padding)(context.get(), 0);
        }
        Some(Box::new(move |data, tags| {
            let context = context.get();
            let restart = |key, iv| {
                (api.EVP_CipherInit_ex)(context, null_mut(), null_mut(), key, iv, UNCHANGED)
            };
            let update = |data: &mut [u8]| {
                let (bytes, len) = (data.as_mut_ptr(), data.len() as c_int);
                (api.EVP_CipherUpdate)(context, bytes, &mut 0, bytes, len)
            };
            match case.op {
                Op::Rekey => {
                    restart(key, null());
                    update(data);
                }
                Op::ManyCbc => {
                    for message in data.chunks_mut(case.message_len()) {
                        restart(null(), iv);
                        update(message);
                    }
                }
                Op::Gcm => {
                    let tag = tags[0].as_mut_ptr();
                    restart(null(), iv);
                    update(data);
                    (api.EVP_CipherFinal_ex)(context, tag, &mut 0);
                    (api.EVP_CIPHER_CTX_ctrl)(
                        context,
                        EVP_CTRL_AEAD_GET_TAG,
                        TAG_LEN as c_int,
                        tag,
                    );
                }
                _ => _ = update(data),
            }
        }))
    }
}

fn cmac(api: Api, algorithm: Opaque, case: Case) -> Option<Job> {
    let (key, message_len) = (case.key(), case.message_len());
    // SAFETY: the job owns the context, and a tag has room for a block.
    unsafe {
        let context = Owned::new((api.CMAC_CTX_new)(), api.CMAC_CTX_free)?;
        (api.CMAC_Init)(context.get(), key.as_ptr(), key.len(), algorithm, null_mut());
        Some(Box::new(move |data, tags| {
            for (message, tag) in data.chunks(message_len).zip(tags) {
                (api.CMAC_Init)(context.get(), null(), 0, null_mut(), null_mut());
                (api.CMAC_Update)(context.get(), message.as_ptr(), message.len());
                (api.CMAC_Final)(context.get(), tag.as_mut_ptr(), &mut 0);
            }
        }))
    }
}

fn rekey(api: Api, case: Case) -> Job {
    let (key, mut schedule) = (case.key(), [0; _]);
    Box::new(move |data, _| {
        let block = data[..16].as_mut_ptr();
        // SAFETY: the key has the stated length, and `block` leads to 16 bytes.
        unsafe {
            (api.Camellia_set_key)(key.as_ptr(), 8 * key.len() as c_int, &mut schedule);
            (api.Camellia_encrypt)(block, block, &schedule);
        }
    })
}
