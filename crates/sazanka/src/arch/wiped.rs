//! Wiping all of a value's memory, not only its fields.

use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

/// A value whose bytes are all set to zero after it is dropped.
///
/// A move also copies padding and the unused part of an enum. Those hold whatever was on the
/// stack before, which is often a key schedule, and no field's own wiping reaches them.
#[derive(Clone)]
pub(crate) struct Wiped<T: ?Sized>(ManuallyDrop<T>);

impl<T> Wiped<T> {
    #[inline(always)]
    pub(crate) fn new(value: T) -> Self {
        Self(ManuallyDrop::new(value))
    }

    /// `Arc::new` would also copy the padding after its counts from the stack, out of our reach.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub(crate) fn shared(value: T) -> alloc::sync::Arc<Self> {
        use alloc::sync::Arc;
        let mut shared = Arc::new_uninit();
        Arc::get_mut(&mut shared).expect("it has no other owner").write(Self::new(value));
        // SAFETY: the line above initialised it.
        unsafe { shared.assume_init() }
    }
}

impl<T: ?Sized> Deref for Wiped<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: ?Sized> DerefMut for Wiped<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}

impl<T: ?Sized> Drop for Wiped<T> {
    fn drop(&mut self) {
        let len = size_of_val(&self.0);
        // SAFETY: the value is dropped once and never used again, so its `len` bytes, which are
        // borrowed exclusively, are plain memory.
        let bytes = unsafe {
            ManuallyDrop::drop(&mut self.0);
            let start = (&raw mut self.0).cast::<u8>();
            start.write_bytes(0, len);
            core::slice::from_raw_parts(start, len)
        };
        zeroize::optimization_barrier(bytes);
    }
}
