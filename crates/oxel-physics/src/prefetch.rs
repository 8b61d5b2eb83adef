//! Asking for memory before it is needed.

/// Starts to bring the beginning of a value into cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    // A frame of 100,000 moving colliders spends most of its time waiting for memory without this.
    #[cfg(target_arch = "x86_64")]
    #[expect(unsafe_code, reason = "the standard library has no safe form of it yet")]
    // SAFETY: every x86-64 processor has the instruction, and it has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
