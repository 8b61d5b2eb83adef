//! Prefetching memory before it is needed.

/// Starts to bring a value, or the first few cache lines of a large one, into cache, and does not wait for it.
#[inline(always)]
pub fn prefetch<T: ?Sized>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    if let Some(sse2) = fearless_simd::Level::baseline().as_sse2() {
        fearless_simd::kernel!(
            #[inline(always)]
            fn ask(_sse2: Sse2, address: *const i8) {
                std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address);
            }
        );
        let (start, size) = (std::ptr::from_ref(value).cast::<i8>(), size_of_val(value).min(320));
        (0..size).step_by(64).for_each(|offset| ask(sse2, start.wrapping_add(offset)));
        // Even a small value may end in another line.
        if size > align_of_val(value) {
            ask(sse2, start.wrapping_add(size - 1));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
