//! The body of the closure that is type-checked and never called: a chain of
//! calls into `tensorcat`'s `typecheck` module, ending in the type of the call.

mod chain;
mod terms;

pub use terms::argument;

use super::scope::Scope;
use crate::check::call::{Axis, Call, Operation, Order, Outcome, Part};
use chain::Chain;
use proc_macro2::TokenStream;
use quote::ToTokens;
use terms::{added, count, if_ok, len_of, nothing, resized, sum};

pub fn checks(scope: Scope, call: &Call) -> TokenStream {
    let mut chain = Chain { scope, operands: &call.operands, statements: TokenStream::new() };
    let (operation, value) = match &call.operation {
        Operation::Concat { axis, outcome } => chain.concat(axis, outcome),
        Operation::Stack { axis, outcome } => chain.stack(axis, outcome),
        Operation::Split { axis, parts, by_value, span } => chain.split(axis, parts, *by_value, scope.at(*span)),
        Operation::Permute { order, outcome } => chain.permute(order, outcome),
    };
    let here = chain.at_operand(0);
    let plan = if_ok(here, "plan", &[&operation, &here.local("desc0"), &here.local("result"), &value]);
    chain.statements.extend(plan);
    chain.statements
}

/// The operation, and the by-value result or `()`.
type Ending = (TokenStream, TokenStream);

impl Chain<'_> {
    fn concat(&mut self, axis: &Axis, outcome: &Outcome) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        self.rank_of_outcome(outcome);
        self.axis_and_operands(axis);
        for index in 1..self.operands.len() {
            let here = self.at_operand(index);
            let (desc, first) = (here.numbered("desc", index), here.local("desc0"));
            self.compare(here, "operand::element", index, &desc, &first);
            self.compare(here, "operand::names", index, &desc, &first);
            self.compare_lengths(here, "operand", index, &desc, &resized(here, &len_of(here, &desc)));
        }
        let total = self.total(axis, !matches!(outcome, Outcome::Inferred));
        self.bind(scope, &["total"], total);
        let total = scope.local("total");
        let value = self.outcome(outcome, |here, given| match (outcome, given) {
            (_, Some(given)) => resized(here, &here.call("or_len", &[&total, &len_of(here, given)])),
            _ => resized(here, &here.call("or_inferred", &[&total])),
        });
        if let Outcome::Inferred = outcome {
            self.check(scope, "known", &[&total]);
        }
        (self.joining(), value)
    }

    fn stack(&mut self, axis: &Axis, outcome: &Outcome) -> Ending {
        let (scope, first) = (self.scope, self.at_operand(0));
        self.rank_of_operands();
        self.bind(first, &["rank"], first.call("rank_above", &[&first.local("rank")]));
        self.rank_of_outcome(outcome);
        self.numbered_axis(axis);
        self.bind(scope, &["result_rank"], scope.local("rank"));
        self.bind(scope, &["ok", "rank"], if_ok(scope, "rank_below", &[&scope.local("rank")]));
        self.describe_operands("operand");
        for index in 0..self.operands.len() {
            let here = self.at_operand(index);
            let (desc, first) = (here.numbered("desc", index), here.local("desc0"));
            self.compare(here, "operand::element", index, &desc, &first);
            self.compare(here, "stacked::names", index, &desc, &first);
            self.compare_lengths(here, "stacked", index, &desc, &first);
        }
        self.bind(scope, &["rank"], scope.local("result_rank"));
        let operands = count(scope, "Len", self.operands.len());
        let result =
            scope.call("stack", &[&scope.local("desc0"), &scope.local("axis"), &operands, &scope.local("rank")]);
        (self.joining(), self.fixed_outcome(outcome, result))
    }

    fn split(&mut self, axis: &Axis, parts: &[Part], by_value: bool, list: Scope) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        for (index, _) in parts.iter().enumerate().filter(|(_, part)| part.out.is_some()) {
            self.or_rank(0, scope.numbered("found_out", index));
        }
        self.axis_and_operands(axis);
        let mut lens = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let len = |here: Scope| match &part.size {
                Some(size) => here.marker("Len", [argument(here, size)]),
                None => len_of(here, &here.numbered("out_desc", index)),
            };
            if let Some(out) = &part.out {
                self.destination(out, "part", index, |here, _| resized(here, &len(here)));
            }
            lens.push(len(scope));
        }
        let sizes: Option<Vec<_>> = parts.iter().map(|part| part.size.as_ref()).collect();
        let total = sizes.and_then(|sizes| sum(list, &sizes, true));
        let total = total.map_or_else(|| added(list, &lens), |total| list.marker("Len", [total]));
        let whole = list.local("desc0");
        let total = list.call("or_len", &[&total, &len_of(list, &whole)]);
        self.compare_lengths(list, "sizes", 0, &resized(list, &total), &whole);
        self.bind(scope, &["result"], whole);

        let values: Vec<_> = lens.iter().map(|len| if_ok(scope, "build", &[&resized(scope, len)])).collect();
        let value = if by_value { scope.tree("pair", &values) } else { nothing(scope) };
        (scope.call("splitting", &[&scope.local("axis"), &count(scope, "Len", parts.len())]), value)
    }

    fn permute(&mut self, order: &Order, outcome: &Outcome) -> Ending {
        let scope = self.scope;
        self.rank_of_operands();
        self.start();
        self.bind(scope, &["axis"], count(scope, "At", 0));
        let order = match order {
            Order::Axes(axes, span) => {
                self.bind(scope, &["rank"], scope.marker("Rank", [scope.number(axes.len() as u64), scope.number(1)]));
                self.describe_operand(scope.at(*span), "axes", 0);
                scope.marker("Order", axes.iter().map(|&axis| scope.number(axis as u64)))
            }
            Order::To(layout) => self.by_name("order_to", layout),
        };
        self.bind(scope, &["order"], order);
        let result = if_ok(scope, "permuted", &[&scope.local("desc0"), &scope.local("order")]);
        (scope.local("order").into_token_stream(), self.fixed_outcome(outcome, result))
    }

    fn joining(&self) -> TokenStream {
        self.scope.call("joining", &[&self.scope.local("axis"), &count(self.scope, "Len", self.operands.len())])
    }
}
