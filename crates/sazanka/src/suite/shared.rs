//! Keys on the heap.

use crate::arch::Wiped;
use alloc::sync::Arc;
use core::ops::Deref;

/// An `Arc` whose last owner wipes all of the value's memory.
pub(super) struct Shared<T: ?Sized>(pub(super) Arc<Wiped<T>>);

impl<T> Shared<T> {
    #[inline(always)]
    pub(super) fn new(value: T) -> Self {
        Self(Wiped::shared(value))
    }
}

impl<T: ?Sized> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}
