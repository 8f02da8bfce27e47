//! The body of the closure that is type-checked and never called: a chain of
//! calls into `tensorcat`'s `typecheck` module, ending in the type of the call.

mod chain;
mod pad_shift_roll;
mod rearrange;
mod terms;

pub use terms::argument;

use super::scope::Scope;
use crate::check::call::{Axis, Call, Operation, Order, Outcome, Part};
use chain::{Chain, Ending};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Expr;
use terms::{added, count, counted, if_ok, len_of, nothing, resized, sum};

pub fn checks(scope: Scope, call: &Call) -> TokenStream {
    let mut chain = Chain { scope, operands: &call.operands, statements: TokenStream::new(), descs: Vec::new() };
    let (operation, results) = match &call.operation {
        Operation::Concat { axis, outcome } => chain.concat(axis, outcome),
        Operation::Stack { axis, outcome } => chain.stack(axis, outcome),
        Operation::Split { axis, parts, by_value, span } => {
            let is_mutable =
                matches!(&call.operands[0].expr.syntax, Expr::Reference(borrow) if borrow.mutability.is_some());
            if is_mutable && *by_value {
                chain.statement(chain.at_operand(0).call("split_of_a_mutable_borrow", &[]));
            }
            chain.split(axis, parts, *by_value, scope.at(*span))
        }
        Operation::Permute { order, outcome } => chain.permute(order, outcome),
        Operation::Rearrange { pattern, outcome } => chain.rearrange(pattern, outcome),
        Operation::Pad { widths, border, outcome } => chain.pad(widths, border, outcome),
        Operation::Shift { axis, window } => chain.shift(axis, window),
        Operation::Roll { axis, outcome, .. } => chain.roll(axis, outcome),
    };
    let values: Vec<_> = results.iter().map(|result| if_ok(scope, "build", &[result])).collect();
    let value = if call.boxed {
        values.iter().enumerate().for_each(|(index, value)| chain.hand_out(index, value));
        nothing(scope)
    } else if call.fills_tuple() {
        scope.call("tuple", &[&quote_spanned!(scope.span=> (#(#values,)*))])
    } else if call.operation.outs().is_empty() {
        scope.tree("pair", &values)
    } else {
        nothing(scope)
    };

    let here = chain.at_operand(0);
    let descs = scope.tuples(&[scope.tuples(&chain.descs), scope.local("pending").into_token_stream()]);
    let call_type =
        if_ok(here, "call_type", &[&operation, &here.local("desc0"), &here.local("result"), &value, &descs]);
    let statements = chain.statements;
    quote_spanned!(scope.span=> #statements #call_type)
}

/// The checks for `split_mut!` of the local `view`, and the number of parts.
pub fn partition(scope: Scope, call: &Call, view: &Ident) -> (TokenStream, usize) {
    let Operation::Split { axis, parts, span, .. } = &call.operation else { unreachable!("it is checked as a split") };
    let mut chain = Chain { scope, operands: &call.operands, statements: TokenStream::new(), descs: Vec::new() };
    let tensor = scope.call("cut::tensor_of", &[&quote_spanned!(scope.span=> &#view), &scope.local("pending")]);
    chain.bind(scope, &["found0"], scope.call("reveal_operand", &[&scope.nth(0), &tensor]));
    let (_, descs) = chain.split(axis, parts, true, scope.at(*span));
    let types: Vec<_> = descs.iter().map(|desc| if_ok(scope, "build", &[desc])).collect();
    let partition = scope.call("cut::partition", &[&scope.local("axis"), &scope.tree("cut::both", &types)]);
    let statements = chain.statements;
    (quote_spanned!(scope.span=> #statements #partition), parts.len())
}

impl Chain<'_> {
    fn concat(&mut self, axis: &Axis, outcome: &Outcome) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        self.rank_of_outcome(outcome);
        self.axis_and_first_operand(axis);
        for index in 1..self.operands.len() {
            self.read_operand(index);
            self.compare_operand("operand", index, "ANY_LEN");
        }
        self.bind(scope, &["total"], self.total(axis, !matches!(outcome, Outcome::Inferred)));
        let total = scope.local("total").into_token_stream();
        self.result(outcome, "desc0", Some(&total));
        if let Outcome::Inferred = outcome {
            self.check(scope, "known", &[&total]);
        }
        self.ending(self.joining())
    }

    fn stack(&mut self, axis: &Axis, outcome: &Outcome) -> Ending {
        let (scope, first) = (self.scope, self.at_operand(0));
        self.rank_of_operands();
        self.bind(first, &["rank"], first.call("rank_above", &[&first.local("rank")]));
        self.rank_of_outcome(outcome);
        self.numbered_axis(axis);
        self.bind(scope, &["result_rank"], scope.local("rank"));
        self.bind(scope, &["ok", "rank"], if_ok(scope, "rank_below", &[&scope.local("rank")]));
        for index in 0..self.operands.len() {
            self.read_operand(index);
            self.compare_operand("stacked", index, "SAME_LEN");
        }
        self.bind(scope, &["rank"], scope.local("result_rank"));
        let operands = count(scope, "Len", self.operands.len());
        let model =
            scope.call("stack", &[&scope.local("desc0"), &scope.local("axis"), &operands, &scope.local("rank")]);
        self.bind(scope, &["model"], model);
        self.result(outcome, "model", None);
        self.ending(self.joining())
    }

    fn split(&mut self, axis: &Axis, parts: &[Part], by_value: bool, list: Scope) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        for (index, _) in parts.iter().enumerate().filter(|(_, part)| part.out.is_some()) {
            self.or_rank(0, scope.numbered("out_found", index));
        }
        self.axis_and_first_operand(axis);
        let mut lens = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let size = part.size.as_ref().map(|size| scope.marker("Len", [argument(scope, size)]));
            if let Some(out) = &part.out {
                self.destination(out, "part", index, "desc0", &size.clone().unwrap_or_else(|| scope.item("ANY_LEN")));
            }
            if !part.is_rest() {
                lens.push(size.unwrap_or_else(|| len_of(scope, &scope.numbered("out_desc", index))));
            }
        }
        if let Some(index) = parts.iter().position(Part::is_rest) {
            self.rest(list, &lens, by_value);
            lens.insert(index, scope.local("rest").into_token_stream());
        }
        let sizes: Option<Vec<_>> = parts.iter().map(|part| part.size.as_ref()).collect();
        let total = sizes.and_then(|sizes| sum(list, &sizes, true));
        let total = total.map_or_else(|| added(list, &lens), |total| list.marker("Len", [total]));
        self.check(list, "sizes::add_up", &[&total, &len_of(list, &list.local("desc0")), &list.local("axis")]);
        self.bind(scope, &["result"], scope.local("desc0"));

        let operation = scope.call("splitting", &[&scope.local("axis"), &count(scope, "Len", parts.len())]);
        (operation, lens.iter().map(|len| resized(scope, len)).collect())
    }

    /// Binds `rest`, the length that `others` leave of the operand.
    fn rest(&mut self, here: Scope, others: &[TokenStream], by_value: bool) {
        let whole = len_of(here, &here.local("desc0"));
        let (exact, counted) = if others.is_empty() {
            (whole.clone(), whole)
        } else {
            let rest = here.call("rest", &[&whole, &here.tree("pair", others)]);
            (rest.clone(), counted(here, &rest))
        };
        self.bind(here, &["rest"], counted);
        if by_value {
            self.bind(here, &["ok", "rest"], if_ok(here, "known_rest", &[&here.local("rest")]));
        } else {
            self.hand_out(0, &exact);
        }
    }

    fn permute(&mut self, order: &Order, outcome: &Outcome) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        self.start();
        self.bind(scope, &["axis"], count(scope, "At", 0));
        let order = match order {
            Order::Axes(axes, span) => {
                self.read_listed_operand("axes", axes.len(), *span);
                scope.marker("Order", axes.iter().map(|&axis| scope.number(axis as u64)))
            }
            Order::To(layout) => self.by_name("order_to", layout),
        };
        self.bind(scope, &["order"], order);
        self.bind(scope, &["model"], if_ok(scope, "permuted", &[&scope.local("desc0"), &scope.local("order")]));
        self.result(outcome, "model", None);
        self.ending(scope.local("order").into_token_stream())
    }

    fn joining(&self) -> TokenStream {
        self.scope.call("joining", &[&self.scope.local("axis"), &count(self.scope, "Len", self.operands.len())])
    }
}
