//! The checks of `rearrange!`. Types cannot multiply, so a length that only a product or a
//! quotient would give is left to inference from `out` or `shape`, and then to the proof.

use super::chain::{Chain, Ending};
use super::terms::{argument, count};
use crate::check::call::{Factor, Length, Outcome, Pattern};
use crate::emit::scope::Scope;
use proc_macro2::TokenStream;
use quote::quote_spanned;

const MAX_RANK: usize = 6;

impl Chain<'_> {
    pub fn rearrange(&mut self, pattern: &Pattern, outcome: &Outcome) -> Ending {
        let (scope, here) = (self.scope, self.scope.at(pattern.span));
        self.start();
        self.bind(scope, &["axis"], count(scope, "At", 0));
        self.read_listed_operand("pattern", pattern.operand_rank, pattern.span);

        let own_len = |axis| scope.call("len", &[&scope.local("desc0"), &count(scope, "At", axis)]);
        let given = |axis| known_product(scope, pattern.of_operand(axis)).unwrap_or_else(|| own_len(axis));
        self.bind(
            scope,
            &["given"],
            scope.call("with_dims", &[&scope.local("desc0"), &dims(scope, pattern.operand_rank, given)]),
        );
        self.compare(here, "pattern", 0, "desc0", "given", &here.item("SAME_LEN"));

        let result_len = |axis| match (pattern.whole_axis(axis), known_product(scope, pattern.of_result(axis))) {
            (Some(from), _) => own_len(from),
            (_, Some(len)) => len,
            _ if matches!(outcome, Outcome::Inferred) => {
                let lens = pattern.of_result(axis).map(|factor| self.len_of_factor(pattern, factor));
                scope.marker("Len", [quote_spanned!(scope.span=> { 1 #(* #lens)* })])
            }
            _ => scope.call("ty", &[]),
        };
        let (rank, lens) = (pattern.result_rank, dims(scope, pattern.result_rank, result_len));
        self.bind(scope, &["model"], scope.call("stated", &[&scope.local("desc0"), &count(scope, "Own", rank), &lens]));
        self.bind(scope, &["rank"], scope.marker("Rank", [scope.number(rank as u64), scope.number(1)]));
        self.result(outcome, "model", None);
        let factors =
            pattern.factors.iter().rfold(quote_spanned!(scope.span=> ()), |rest, factor| link(scope, factor, &rest));
        self.ending(scope.marker("Rearrange", [factors]))
    }

    /// As a constant expression. Unless it is given, the operand's shape must be written.
    fn len_of_factor(&self, pattern: &Pattern, factor: &Factor) -> TokenStream {
        let (span, expr) = (self.scope.span, |len: &Length| len.expr.clone());
        let (None, Some(axis), Some(written)) = (&factor.len, factor.from, &self.operands[0].written) else {
            let len = factor.len.as_ref().map(expr);
            return quote_spanned!(span=> (#len));
        };
        let others = pattern.of_operand(axis).filter_map(|other| other.len.as_ref().map(expr));
        self.scope.call("share", &[&written.lens[axis].expr, &quote_spanned!(span=> 1 #(* (#others))*)])
    }
}

/// The product of the factors' lengths as a type, if it needs no arithmetic that a const parameter would forbid.
fn known_product<'a>(scope: Scope, factors: impl Iterator<Item = &'a Factor>) -> Option<TokenStream> {
    let len = match &factors.map(|factor| factor.len.as_ref()).collect::<Option<Vec<_>>>()?[..] {
        [len] => argument(scope, len),
        lens => scope.number(lens.iter().try_fold(1u64, |product, len| product.checked_mul(len.literal?))?),
    };
    Some(scope.marker("Len", [len]))
}

fn dims(scope: Scope, rank: usize, len: impl Fn(usize) -> TokenStream) -> TokenStream {
    let lens = (0..MAX_RANK).map(|axis| if axis < rank { len(axis) } else { count(scope, "Len", 1) });
    scope.call("dims", &[&quote_spanned!(scope.span=> (#(#lens),*))])
}

/// The type of a list of factors.
fn link(scope: Scope, factor: &Factor, rest: &TokenStream) -> TokenStream {
    let [link, new, given] = ["FactorOf", "NEW", "GivenLen"].map(|name| scope.item(name));
    let from = factor.from.map_or_else(|| quote_spanned!(scope.span=> { #new }), |axis| scope.number(axis as u64));
    let [place, to] = [factor.place, factor.to].map(|number| scope.number(number as u64));
    let len = match factor.len.as_ref().map(|len| argument(scope, len)) {
        Some(len) => quote_spanned!(scope.span=> #given<#len>),
        None => quote_spanned!(scope.span=> ()),
    };
    quote_spanned!(scope.span=> #link<#from, #place, #to, #len, #rest>)
}
