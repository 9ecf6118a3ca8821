//! Scalar arithmetic that is quick on small chips and gives the same bits on all of them.

/// The correctly rounded square root, from the FPU.
#[cfg(all(target_arch = "arm", target_os = "none", target_abi = "eabihf"))]
#[allow(unsafe_code)]
#[inline]
pub(crate) fn sqrt(mut value: f32) -> f32 {
    // SAFETY: a hard-float target has an FPU, and the code touches only the registers it names.
    unsafe {
        core::arch::asm!(
            "vmov s0, {value}",
            "vsqrt.f32 s0, s0",
            "vmov {value}, s0",
            value = inout(reg) value,
            out("s0") _,
            options(pure, nomem, nostack),
        );
    }
    value
}

/// The correctly rounded square root.
#[cfg(not(all(target_arch = "arm", target_os = "none", target_abi = "eabihf")))]
#[inline]
pub(crate) fn sqrt(value: f32) -> f32 {
    libm::sqrtf(value)
}
