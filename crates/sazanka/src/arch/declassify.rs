//! The one way in which a value derived from secrets becomes public.
//!
//! Under Valgrind these mark the value as defined, so the constant-time check can run on the
//! very build that users get. On a real CPU they change nothing.

/// Declares that `value` may now decide branches and addresses: a tag's verdict, for instance.
#[inline(always)]
pub(crate) fn declassify<T: Copy>(mut value: T) -> T {
    mark_defined((&raw mut value).cast(), size_of::<T>());
    value
}

/// The same for bytes in memory.
#[inline(always)]
pub(crate) fn declassify_bytes(bytes: &mut [u8]) {
    mark_defined(bytes.as_mut_ptr(), bytes.len());
}

#[cfg(all(target_arch = "x86_64", target_os = "linux", not(miri)))]
#[inline(always)]
fn mark_defined(start: *mut u8, len: usize) {
    const MAKE_MEM_DEFINED: usize = 0x4d43_0002;
    let request = [MAKE_MEM_DEFINED, start.expose_provenance(), len, 0, 0, 0];
    // SAFETY: this is Valgrind's client request. The rotations add up to two full turns and the
    // exchange is of a register with itself, so only the flags and Valgrind's result, in rdx, change.
    unsafe {
        core::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") request.as_ptr(),
            inout("rdx") 0usize => _,
            options(nostack),
        );
    }
}

#[cfg(not(all(target_arch = "x86_64", target_os = "linux", not(miri))))]
#[inline(always)]
fn mark_defined(start: *mut u8, _len: usize) {
    // Keeps the compiler from turning the computation of the value into early exits.
    core::hint::black_box(start);
}
