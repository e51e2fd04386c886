//! The data of PHP's mcrypt and of .NET.

use crate::buffer::{Input, run};
use crate::convert::{Raise, Size, invalid, parse};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use sazanka::compat::dotnet::{
    Derivation, PasswordDeriveBytes, Rfc2898DeriveBytes, RijndaelManaged, Salt,
};
use sazanka::compat::mcrypt::Mcrypt;
use sazanka::compat::{self, Format, Iv, Secret};
use zeroize::Zeroizing;

type Outcome = Result<Zeroizing<Vec<u8>>, compat::Error>;

fn apply(format: &impl Format, encrypt: bool, data: &[u8]) -> Outcome {
    if encrypt { format.encrypt(data) } else { format.decrypt(data) }.map(Zeroizing::new)
}

/// An IV, or the name of the place where it is kept.
fn locate_iv(iv: Option<Bound<'_, PyAny>>) -> PyResult<Iv> {
    let Some(iv) = iv else { return Ok(Iv::Default) };
    match iv.extract::<&str>() {
        Ok("prefix") => Ok(Iv::Prefix),
        Ok("suffix") => Ok(Iv::Suffix),
        Ok(_) => Err(invalid("an IV is bytes, or one of the places 'prefix' and 'suffix'")),
        Err(_) => Ok(Iv::Given(iv.extract::<Input<'_>>()?.to_vec())),
    }
}

/// PHP's `mcrypt_encrypt` or `mcrypt_decrypt`.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are PHP's arguments")]
pub(crate) fn mcrypt<'py>(
    py: Python<'py>,
    encrypt: bool,
    algorithm: &str,
    key: Input<'py>,
    data: Input<'py>,
    mode: &str,
    iv: Option<Bound<'py, PyAny>>,
    trim_zeros: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut settings = compat::mcrypt::Settings::new(parse(algorithm)?, parse(mode)?);
    settings.iv = locate_iv(iv)?;
    settings.trim_zeros = trim_zeros;
    let format = Mcrypt::new(&settings, &Secret::key(&key)).map_err(Raise::raise)?;
    let data = &*data;
    let result = run(py, data.len(), || apply(&format, encrypt, data));
    Ok(PyBytes::new(py, &result.map_err(Raise::raise)?))
}

/// .NET's `RijndaelManaged`.
#[pyfunction]
#[allow(clippy::too_many_arguments, reason = "they are the properties of .NET's class")]
pub(crate) fn dotnet<'py>(
    py: Python<'py>,
    encrypt: bool,
    data: Input<'py>,
    key: Input<'py>,
    iv: Option<Bound<'py, PyAny>>,
    block_bits: Size,
    mode: &str,
    padding: &str,
    feedback_bits: Size,
    pad_to_block: bool,
    trim_zeros: bool,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut settings = compat::dotnet::Settings::default();
    settings.iv = locate_iv(iv)?;
    settings.block_bits = block_bits.0;
    settings.mode = parse(mode)?;
    settings.padding = parse(padding)?;
    settings.feedback_bits = feedback_bits.0;
    settings.pad_to_block = pad_to_block;
    settings.trim_zeros = trim_zeros;
    let format = RijndaelManaged::new(&settings, &Secret::key(&key)).map_err(Raise::raise)?;
    let data = &*data;
    let result = run(py, data.len(), || apply(&format, encrypt, data));
    Ok(PyBytes::new(py, &result.map_err(Raise::raise)?))
}

/// The layout of salt, IV and CBC under a password, each part a block long.
#[pyfunction]
pub(crate) fn dotnet_envelope<'py>(
    py: Python<'py>,
    encrypt: bool,
    data: Input<'py>,
    password: Input<'py>,
    block_bits: Size,
    iterations: Size,
) -> PyResult<Bound<'py, PyBytes>> {
    let mut settings = compat::dotnet::Settings::envelope();
    settings.block_bits = block_bits.0;
    settings.key_bits = Some(block_bits.0);
    settings.salt = Salt::Prefix(block_bits.0 / 8);
    settings.derivation = Derivation::Rfc2898(compat::Digest::Sha1, iterations.saturated());
    let (data, secret) = (&*data, Secret::passphrase(&password));
    let result = py.detach(|| apply(&RijndaelManaged::new(&settings, &secret)?, encrypt, data));
    Ok(PyBytes::new(py, &result.map_err(Raise::raise)?))
}

/// The results of successive `GetBytes` calls on `Rfc2898DeriveBytes` or `PasswordDeriveBytes`.
#[pyfunction]
pub(crate) fn derive_bytes<'py>(
    py: Python<'py>,
    rfc2898: bool,
    password: Input<'py>,
    salt: Input<'py>,
    lengths: Vec<Size>,
    digest: &str,
    iterations: Size,
) -> PyResult<Vec<Bound<'py, PyBytes>>> {
    let (password, salt, digest) = (&*password, &*salt, parse(digest)?);
    let parts: Result<Vec<_>, compat::Error> = py.detach(|| {
        if rfc2898 {
            let mut calls =
                Rfc2898DeriveBytes::new(password, salt, digest, iterations.saturated())?;
            lengths.iter().map(|len| calls.get_bytes(len.0).map(Zeroizing::new)).collect()
        } else {
            let mut calls =
                PasswordDeriveBytes::new(password, salt, digest, iterations.saturated())?;
            lengths.iter().map(|len| calls.get_bytes(len.0).map(Zeroizing::new)).collect()
        }
    });
    Ok(parts.map_err(Raise::raise)?.iter().map(|part| PyBytes::new(py, part)).collect())
}
