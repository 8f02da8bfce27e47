//! One file for each processor family. Each defines a `Path`: the ways to run
//! a task there, with `best`, `rows` and `transpose`.
//!
//! Miri cannot run `asm!`, and an SGX enclave cannot run `cpuid`.

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)))]
mod neon;
pub(super) mod portable;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri), not(target_env = "sgx")))]
mod x86;

#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little", not(miri)))]
pub(super) use neon::Path;
#[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(miri), not(target_env = "sgx")))]
pub(super) use x86::Path;

// A glob gives way to either import above.
#[allow(unused_imports)]
pub(super) use portable::*;
