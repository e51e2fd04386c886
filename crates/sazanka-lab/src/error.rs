//! What can go wrong, and the exit status that it earns.

pub enum Error {
    /// The options contradict each other or the cipher.
    Usage(String),
    /// A file is bad, a search is too large, or the output cannot be written.
    Failure(String),
}

pub type Result<T> = std::result::Result<T, Error>;

pub fn usage<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Usage(message.into()))
}

pub fn failure<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Failure(message.into()))
}

pub fn too_large<T>(cause: impl std::fmt::Display) -> Result<T> {
    failure(format!("the search is too large to finish: {cause}"))
}
