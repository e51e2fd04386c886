//! How handles are made, and how they keep threads apart.

use crate::status::{Failure, Outcome, SAZANKA_ERROR_BUSY, Status, guard, required};
use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

/// Runs the body of a function that makes a handle.
pub(crate) fn create<T>(result: Option<&mut *mut T>, make: impl FnOnce() -> Outcome<T>) -> Status {
    guard(|| {
        let result = required(result, "result")?;
        *result = std::ptr::null_mut();
        *result = Box::into_raw(Box::new(make()?));
        Ok(())
    })
}

/// State that refuses a second caller. Waiting instead would hang a callback that re-enters, and
/// would hide the caller's race.
pub(crate) struct Exclusive<T>(RwLock<T>);

impl<T> Exclusive<T> {
    pub(crate) fn new(state: T) -> Self {
        Self(RwLock::new(state))
    }

    pub(crate) fn inspect(&self) -> Outcome<RwLockReadGuard<'_, T>> {
        self.0.try_read().map_err(refusal)
    }

    pub(crate) fn change(&self) -> Outcome<RwLockWriteGuard<'_, T>> {
        self.0.try_write().map_err(refusal)
    }

    pub(crate) fn duplicate(&self) -> Outcome<Self>
    where
        T: Clone,
    {
        Ok(Self::new(self.inspect()?.clone()))
    }
}

fn refusal<G>(error: TryLockError<G>) -> Failure {
    match error {
        TryLockError::WouldBlock => {
            Failure::new(SAZANKA_ERROR_BUSY, "another call is using this handle")
        }
        TryLockError::Poisoned(_) => Failure::internal(),
    }
}
