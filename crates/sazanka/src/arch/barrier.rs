//! Limits on what the compiler may assume.

/// Sets `bytes` to zero even if nothing reads them again. Unlike `zeroize`, which stores byte by
/// byte, this runs at the speed of `memset`.
#[inline(always)]
pub(crate) fn wipe(bytes: &mut [u8]) {
    bytes.fill(0);
    zeroize::optimization_barrier(bytes);
}

/// The same value, but the compiler cannot reason about it.
#[inline(always)]
pub(crate) fn opaque(value: u32) -> u32 {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    {
        let mut register = u64::from(value);
        // SAFETY: the assembly is empty.
        unsafe {
            core::arch::asm!("/* {} */", inout(reg) register, options(pure, nomem, nostack, preserves_flags));
        }
        register as u32
    }
    #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
    core::hint::black_box(value)
}

/// Makes the compiler assume that `value` was read and rewritten here, so that it lives in memory
/// across this point and leaves the registers to the work on either side.
#[inline(always)]
pub(crate) fn in_memory<T>(value: &mut T) {
    #[cfg(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri)))]
    // SAFETY: the assembly is empty.
    unsafe {
        core::arch::asm!("/* {} */", in(reg) core::ptr::from_mut(value).cast::<u8>(), options(nostack, preserves_flags));
    }
    #[cfg(not(all(any(target_arch = "x86_64", target_arch = "aarch64"), not(miri))))]
    let _ = value;
}
