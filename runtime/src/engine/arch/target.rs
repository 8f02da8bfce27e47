//! What kind of target this is. A wrong guess costs speed, never soundness.
//!
//! `cargo xtask targets` expands this file alone for each target, so it needs
//! nothing from `core`, and its conditions are only those that stable Rust shows.

/// Keeps the first item if the condition holds, and the second if not.
macro_rules! either {
    ($condition:meta, $yes:item $no:item) => {
        #[cfg($condition)]
        $yes
        #[cfg(not($condition))]
        $no
    };
}
pub(crate) use either;

/// Keeps the first item on a target with no vectors and a slow `memcpy`, and the second on any other.
macro_rules! if_microcontroller {
    ($yes:item $no:item) => {
        $crate::engine::arch::either! {
            all(
                any(target_os = "none", target_os = "espidf", target_os = "nuttx"),
                target_pointer_width = "32",
                not(target_family = "wasm")
            ),
            $yes $no
        }
    };
}
pub(crate) use if_microcontroller;

if_microcontroller! {
    pub(super) const MICROCONTROLLER: bool = true;
    pub(super) const MICROCONTROLLER: bool = false;
}

// Of the Arm cores, only the M profile lacks 64-bit atomics, and only its main line has an FPU.
// Without one, a Cortex-M3 looks the same as a Cortex-M23, which faults on an unaligned word.
either! {
    all(target_arch = "arm", target_abi = "eabihf", not(target_has_atomic = "64")),
    /// Whether the core is known to load and store words at any address.
    pub(super) const UNALIGNED_WORDS: bool = true;
    pub(super) const UNALIGNED_WORDS: bool = false;
}

// With SSE2 alone, on 32-bit x86 and on WebAssembly, widened copies are faster.
either! {
    any(target_arch = "aarch64", target_arch = "arm", all(target_arch = "x86_64", target_feature = "ssse3")),
    /// Whether the optimiser may have shuffles of bytes.
    pub(super) const INTERLEAVES: bool = true;
    pub(super) const INTERLEAVES: bool = false;
}
