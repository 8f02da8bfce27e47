//! What a job is, and how it is run and checked. Nothing here formats.

use core::mem::MaybeUninit;
use core::{ptr, slice};

/// The operand number that outputs are filled as, so that a stray write shows.
const OUTPUT_OPERAND: usize = 99;
const CACHE_LINE: usize = 64;

/// Where a job's inputs and then its outputs are. Those left over are unused.
pub type Addresses = [*mut u8; 4];

/// A job's code, which takes its [`Addresses`] in registers.
pub type Function = unsafe fn(*mut u8, *mut u8, *mut u8, *mut u8);

/// An input or an output.
pub struct Buffer {
    /// Its size.
    pub bytes: usize,
    /// Writes the test data of an operand number to an address.
    pub fill: unsafe fn(*mut u8, usize),
}

/// One piece of work, done in two ways.
pub struct Job {
    /// Unique in its table.
    pub name: &'static str,
    /// The tensors that it reads.
    pub inputs: &'static [Buffer],
    /// The tensors that it writes.
    pub outputs: &'static [Buffer],
    /// The CRC-32 of NumPy 2.4's outputs, one after another, little-endian.
    pub crc32: u32,
    /// The job done with tensorcat.
    pub statement: Function,
    /// The job done in plain, safe Rust. A job that is only a test has none.
    pub plain_loop: Option<Function>,
    /// A `memcpy` of this many bytes makes the same memory traffic.
    pub memcpy_bytes: usize,
}

impl Job {
    /// The memory that [`Self::place`] needs.
    pub fn bytes(&self) -> usize {
        CACHE_LINE + self.buffers().map(|buffer| buffer.bytes.next_multiple_of(CACHE_LINE)).sum::<usize>()
    }

    /// Gives each buffer its own cache lines of `memory`, if they fit.
    pub fn place(&self, memory: &mut [MaybeUninit<u8>]) -> Option<Addresses> {
        let start = memory.get_mut(..self.bytes())?.as_mut_ptr().cast::<u8>();
        let mut next = start.wrapping_add(start.addr().wrapping_neg() % CACHE_LINE);
        let mut addresses = [ptr::null_mut(); 4];
        for (address, buffer) in addresses.iter_mut().zip(self.buffers()) {
            *address = next;
            next = next.wrapping_add(buffer.bytes.next_multiple_of(CACHE_LINE));
        }
        Some(addresses)
    }

    /// Fills the buffers, calls `run`, and says whether the outputs are NumPy's.
    ///
    /// # Safety
    ///
    /// The addresses must be of aligned, disjoint buffers of this job's sizes,
    /// which nothing but `run` uses, and `run` must leave them initialised.
    pub unsafe fn is_done_by(&self, addresses: Addresses, run: impl FnOnce()) -> bool {
        for (nth, (buffer, address)) in self.buffers().zip(addresses).enumerate() {
            // SAFETY: the caller vouches for this buffer's size, alignment and exclusive use.
            unsafe { (buffer.fill)(address, if nth < self.inputs.len() { nth } else { OUTPUT_OPERAND }) };
        }
        run();
        let mut checksum = crc32fast::Hasher::new();
        for (buffer, address) in self.buffers().zip(addresses).skip(self.inputs.len()) {
            // SAFETY: the buffer has this size, and holds initialised numbers, which have no padding.
            checksum.update(unsafe { slice::from_raw_parts(address, buffer.bytes) });
        }
        checksum.finalize() == self.crc32
    }

    /// Which of the statement and the plain loop give a wrong result in `memory`, which must have [`Self::bytes`].
    pub fn wrong_form(&self, memory: &mut [MaybeUninit<u8>]) -> Option<&'static str> {
        let addresses = self.place(memory).expect("the job fits the memory");
        // SAFETY: `place` gave the job's buffers, in memory that is borrowed exclusively.
        let is_wrong = |function| !unsafe { self.check(function, addresses) };
        let forms = [("statement", Some(self.statement)), ("plain loop", self.plain_loop)];
        forms.into_iter().find(|(_, function)| function.is_some_and(is_wrong)).map(|(form, _)| form)
    }

    /// Whether one call of `function` gives NumPy's outputs.
    ///
    /// # Safety
    ///
    /// As for [`Self::is_done_by`], and `function` must be one of this job's.
    pub unsafe fn check(&self, function: Function, addresses: Addresses) -> bool {
        let [a, b, c, d] = addresses;
        // SAFETY: the caller vouches for the buffers, which are filled before the call.
        unsafe { self.is_done_by(addresses, || function(a, b, c, d)) }
    }

    fn buffers(&self) -> impl Iterator<Item = &Buffer> {
        self.inputs.iter().chain(self.outputs)
    }
}

/// Writes the test data of an operand number.
///
/// # Safety
///
/// `address` must be aligned for `T`, and valid for writes of `LEN` of them.
pub unsafe fn fill<T: oracle::Sample, const LEN: usize>(address: *mut u8, operand: usize) {
    for position in 0..LEN {
        // SAFETY: the caller vouches for these places.
        unsafe { address.cast::<T>().add(position).write(oracle::sample(operand, position)) };
    }
}

/// Each input is a `&` to a tensor, and each output a `&mut`. In the code,
/// `black_box` marks what a real program would know only at run time.
#[macro_export]
macro_rules! job {
    (
        $name:literal: $($input:ident $I:ident $from:tt),* => $($output:ident $O:ident $to:tt),+;
        crc32: $crc32:literal,
        statement: $statement:block,
        $(plain_loop: $plain_loop:block, memcpy_bytes: $memcpy_bytes:literal,)?
    ) => {
        job!(@with [$($input: &oracle::tensor!($I, $from),)* $($output: &mut oracle::tensor!($O, $to),)+]
            $name, [$($I $from)*], [$($O $to)+], $crc32, $statement $(, $plain_loop, $memcpy_bytes)?)
    };
    (@with $parameters:tt $name:literal, $inputs:tt, $outputs:tt, $crc32:literal, $statement:block) => {
        $crate::Job {
            name: $name,
            inputs: job!(@buffers $inputs),
            outputs: job!(@buffers $outputs),
            crc32: $crc32,
            statement: job!(@function $parameters $statement),
            plain_loop: None,
            memcpy_bytes: 0,
        }
    };
    (@with $parameters:tt $name:literal, $inputs:tt, $outputs:tt, $crc32:literal, $statement:block, $plain_loop:block, $bytes:literal) => {
        $crate::Job {
            plain_loop: Some(job!(@function $parameters $plain_loop)),
            memcpy_bytes: $bytes,
            ..job!(@with $parameters $name, $inputs, $outputs, $crc32, $statement)
        }
    };
    (@buffers [$($T:ident $shape:tt)*]) => {
        &[$($crate::Buffer {
            bytes: size_of::<oracle::tensor!($T, $shape)>(),
            fill: $crate::fill::<$T, { <oracle::tensor!($T, $shape)>::LEN }>,
        }),*]
    };
    // The function takes references and is never inlined, as a user's would be.
    // Unused parameters make it a `Function` with no wrapper to be measured.
    (@function [$a:tt: $A:ty, $b:tt: $B:ty, $c:tt: $C:ty, $d:tt: $D:ty,] $body:block) => {{
        #[inline(never)]
        fn function($a: $A, $b: $B, $c: $C, $d: $D) $body
        // SAFETY: references to sized types are ABI-compatible with raw pointers,
        // and the caller of a `Function` vouches for what they point to.
        unsafe { core::mem::transmute::<fn($A, $B, $C, $D), $crate::Function>(function) }
    }};
    (@function [$($parameter:tt: $Type:ty,)+] $body:block) => {
        job!(@function [$($parameter: $Type,)+ _: *mut u8,] $body)
    };
}
