//! Key-dependent tables that only a vector kernel needs.

use zeroize::Zeroize;

/// Built on first use, without allocation, and wiped on drop if it was built. It takes no room
/// on targets that have no vector back end.
pub(crate) struct Lazy<T: Zeroize> {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    cell: spin::Once<T>,
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    cell: core::marker::PhantomData<T>,
}

impl<T: Zeroize> Lazy<T> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { cell: Default::default() }
    }

    /// The tables, or `None` on a target that has no vector back end.
    #[inline]
    pub(crate) fn get(&self, build: impl FnOnce() -> T) -> Option<&T> {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        return Some(self.cell.call_once(build));
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        {
            drop(build);
            None
        }
    }
}

impl<T: Zeroize + Clone> Clone for Lazy<T> {
    fn clone(&self) -> Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(tables) = self.cell.get() {
            return Self { cell: spin::Once::initialized(tables.clone()) };
        }
        Self::new()
    }
}

impl<T: Zeroize> Drop for Lazy<T> {
    fn drop(&mut self) {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if let Some(tables) = self.cell.get_mut() {
            tables.zeroize();
        }
    }
}
