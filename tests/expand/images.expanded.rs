#![feature(prelude_import)]
extern crate std;
#[prelude_import]
use std::prelude::rust_2024::*;
use tensorcat::{Tensor3, concat};
pub fn join(
    a: &Tensor3<f64, 3, 4, 5>,
    b: &Tensor3<f64, 3, 4, 5>,
) -> Tensor3<f64, 3, 8, 5> {
    match (&(a), &(b)) {
        (__tensorcat_operand0, __tensorcat_operand1) => {
            let __tensorcat_found0 = ::tensorcat::__private::reveal_operand(
                ::tensorcat::__private::Nth::<1>,
                __tensorcat_operand0,
            );
            let __tensorcat_found1 = ::tensorcat::__private::reveal_operand(
                ::tensorcat::__private::Nth::<2>,
                __tensorcat_operand1,
            );
            let __tensorcat_plan = ::tensorcat::__private::infer(
                &move || {
                    let __tensorcat_rank = ::tensorcat::__private::ty::<
                        ::tensorcat::__private::Rank<3, 1>,
                    >();
                    let (__tensorcat_ok, __tensorcat_rank, __tensorcat_axis) = ::tensorcat::__private::axis(
                        __tensorcat_rank,
                        ::tensorcat::__private::Signed::<{ 1 }>,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::written::rank(
                        ::tensorcat::__private::Nth::<1>,
                        __tensorcat_found0,
                        __tensorcat_rank,
                        __tensorcat_ok,
                    );
                    let (__tensorcat_ok, __tensorcat_desc0) = ::tensorcat::__private::written::describe(
                        ::tensorcat::__private::Nth::<1>,
                        __tensorcat_found0,
                        __tensorcat_rank,
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::written::lengths(
                        ::tensorcat::__private::Nth::<1>,
                        __tensorcat_desc0,
                        ::tensorcat::__private::with_dims(
                            __tensorcat_desc0,
                            ::tensorcat::__private::ty::<
                                ::tensorcat::__private::Dims<3, 4, 5>,
                            >(),
                        ),
                        ::tensorcat::__private::ty::<::tensorcat::__private::At<0>>(),
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::written::rank(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_found1,
                        __tensorcat_rank,
                        __tensorcat_ok,
                    );
                    let (__tensorcat_ok, __tensorcat_desc1) = ::tensorcat::__private::written::describe(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_found1,
                        __tensorcat_rank,
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::written::lengths(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_desc1,
                        ::tensorcat::__private::with_dims(
                            __tensorcat_desc1,
                            ::tensorcat::__private::ty::<
                                ::tensorcat::__private::Dims<3, 4, 5>,
                            >(),
                        ),
                        ::tensorcat::__private::ty::<::tensorcat::__private::At<0>>(),
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::operand::element(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_desc1,
                        __tensorcat_desc0,
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::operand::names(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_desc1,
                        __tensorcat_desc0,
                        __tensorcat_ok,
                    );
                    let __tensorcat_ok = ::tensorcat::__private::operand::lengths(
                        ::tensorcat::__private::Nth::<2>,
                        __tensorcat_desc1,
                        ::tensorcat::__private::with_len(
                            __tensorcat_desc0,
                            __tensorcat_axis,
                            ::tensorcat::__private::len(
                                __tensorcat_desc1,
                                __tensorcat_axis,
                            ),
                        ),
                        __tensorcat_axis,
                        __tensorcat_ok,
                    );
                    let __tensorcat_total = ::tensorcat::__private::ty::<
                        ::tensorcat::__private::Len<8>,
                    >();
                    let __tensorcat_result = ::tensorcat::__private::with_len(
                        __tensorcat_desc0,
                        __tensorcat_axis,
                        ::tensorcat::__private::or_inferred(__tensorcat_total),
                    );
                    let __tensorcat_ok = ::tensorcat::__private::known(
                        __tensorcat_total,
                        __tensorcat_ok,
                    );
                    ::tensorcat::__private::plan(
                        ::tensorcat::__private::joining(
                            __tensorcat_axis,
                            ::tensorcat::__private::ty::<
                                ::tensorcat::__private::Len<2>,
                            >(),
                        ),
                        __tensorcat_desc0,
                        __tensorcat_result,
                        ::tensorcat::__private::build(
                            __tensorcat_result,
                            __tensorcat_ok,
                        ),
                        __tensorcat_ok,
                    )
                },
            );
            let __tensorcat_sources = ::tensorcat::__private::Pair(
                ::tensorcat::__private::source(__tensorcat_found0, __tensorcat_operand0),
                ::tensorcat::__private::source(__tensorcat_found1, __tensorcat_operand1),
            );
            let __tensorcat_value = {
                enum __TensorcatCopies {}
                impl ::tensorcat::__private::Listed for __TensorcatCopies {
                    const COPIES: &'static [::tensorcat::__private::ListedCopy] = &[
                        ::tensorcat::__private::ListedCopy {
                            part: 0,
                            read: 0,
                            write: 0,
                            len: 20,
                        },
                        ::tensorcat::__private::ListedCopy {
                            part: 1,
                            read: 0,
                            write: 20,
                            len: 20,
                        },
                        ::tensorcat::__private::ListedCopy {
                            part: 0,
                            read: 20,
                            write: 40,
                            len: 20,
                        },
                        ::tensorcat::__private::ListedCopy {
                            part: 1,
                            read: 20,
                            write: 60,
                            len: 20,
                        },
                        ::tensorcat::__private::ListedCopy {
                            part: 0,
                            read: 40,
                            write: 80,
                            len: 20,
                        },
                        ::tensorcat::__private::ListedCopy {
                            part: 1,
                            read: 40,
                            write: 100,
                            len: 20,
                        },
                    ];
                }
                #[inline(always)]
                const fn __tensorcat_fill<
                    C,
                    S: ::tensorcat::__private::core::marker::Copy,
                    V,
                    const __TENSORCAT_N: ::tensorcat::__private::core::primitive::usize,
                >(
                    __tensorcat_proof: ::tensorcat::__private::ListedProof<
                        C,
                        S,
                        V,
                        ::tensorcat::__private::Owned,
                        __TENSORCAT_N,
                    >,
                    __tensorcat_sources: S,
                    __tensorcat_value: &mut ::tensorcat::__private::core::mem::MaybeUninit<
                        V,
                    >,
                )
                where
                    C: ::tensorcat::__private::Plan<
                        S,
                        V,
                        ::tensorcat::__private::Owned,
                        __TENSORCAT_N,
                    >,
                {
                    let __tensorcat_at = &::tensorcat::__private::addresses_by_value(
                        __tensorcat_proof,
                        __tensorcat_sources,
                        __tensorcat_value,
                    );
                    unsafe {
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(0).add(0),
                            __tensorcat_at.target(0).add(0),
                            20,
                        );
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(1).add(0),
                            __tensorcat_at.target(1).add(20),
                            20,
                        );
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(0).add(20),
                            __tensorcat_at.target(0).add(40),
                            20,
                        );
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(1).add(20),
                            __tensorcat_at.target(1).add(60),
                            20,
                        );
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(0).add(40),
                            __tensorcat_at.target(0).add(80),
                            20,
                        );
                        ::tensorcat::__private::ptr::copy_nonoverlapping(
                            __tensorcat_at.source(1).add(40),
                            __tensorcat_at.target(1).add(100),
                            20,
                        );
                    }
                }
                #[inline(never)]
                const fn __tensorcat_fill_out_of_line<
                    C,
                    S: ::tensorcat::__private::core::marker::Copy,
                    V,
                    const __TENSORCAT_N: ::tensorcat::__private::core::primitive::usize,
                >(
                    __tensorcat_proof: ::tensorcat::__private::ListedProof<
                        C,
                        S,
                        V,
                        ::tensorcat::__private::Owned,
                        __TENSORCAT_N,
                    >,
                    __tensorcat_sources: S,
                    __tensorcat_value: &mut ::tensorcat::__private::core::mem::MaybeUninit<
                        V,
                    >,
                )
                where
                    C: ::tensorcat::__private::Plan<
                        S,
                        V,
                        ::tensorcat::__private::Owned,
                        __TENSORCAT_N,
                    >,
                {
                    __tensorcat_fill(
                        __tensorcat_proof,
                        __tensorcat_sources,
                        __tensorcat_value,
                    );
                }
                let __tensorcat_proof = const {
                    ::tensorcat::__private::prove_listed::<
                        __TensorcatCopies,
                        _,
                        _,
                        _,
                        _,
                        _,
                    >()
                };
                let mut __tensorcat_value = ::tensorcat::__private::uninit(
                    &__tensorcat_proof,
                    __tensorcat_plan,
                );
                if ::tensorcat::__private::is_small(&__tensorcat_value) {
                    __tensorcat_fill(
                        __tensorcat_proof,
                        __tensorcat_sources,
                        &mut __tensorcat_value,
                    );
                } else {
                    __tensorcat_fill_out_of_line(
                        __tensorcat_proof,
                        __tensorcat_sources,
                        &mut __tensorcat_value,
                    );
                }
                unsafe { __tensorcat_value.assume_init() }
            };
            __tensorcat_value
        }
    }
}
