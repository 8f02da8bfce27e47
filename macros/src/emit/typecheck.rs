//! The body of the closure that is type-checked and never called: a chain of
//! calls into `tensorcat`'s `typecheck` module, ending in the type of the call.

use super::scope::Scope;
use crate::check::call::{Axis, Call, Length, Lengths, Operand, Operation, Order, Outcome, Part};
use crate::plan;
use crate::span::anchor;
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::Expr;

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

/// A length as a const argument.
pub fn argument(scope: Scope, length: &Length) -> TokenStream {
    let expr = &length.expr;
    length.literal.map_or_else(|| quote_spanned!(scope.span=> { #expr }), |len| scope.number(len))
}

fn dims(scope: Scope, shape: &Lengths) -> TokenStream {
    scope.marker("Dims", shape.lens.iter().map(|len| argument(scope, len)))
}

fn count(scope: Scope, name: &str, count: usize) -> TokenStream {
    scope.marker(name, [scope.number(count as u64)])
}

/// The sum of `lens` as a const argument. It can be an expression only where no
/// length is generic, which tokens cannot show, so the caller decides.
fn sum(scope: Scope, lens: &[&Length], may_be_generic: bool) -> Option<TokenStream> {
    match lens.iter().map(|len| len.literal).collect::<Option<Vec<_>>>() {
        // The proof refuses a sum that overflows, if it is of the joined axis.
        Some(literals) => Some(scope.number(plan::sum(literals).unwrap_or(u64::MAX))),
        None if may_be_generic => None,
        None => {
            let exprs = lens.iter().map(|len| &len.expr);
            Some(quote_spanned!(scope.span=> { #((#exprs))+* }))
        }
    }
}

/// The statements bind these locals, each a `Type` value:
/// `ok`, the last check; `rank` and `axis`; `desc0..`, the operands;
/// `total`, the sum on the axis; and `result`.
struct Chain<'a> {
    scope: Scope<'a>,
    operands: &'a [Operand],
    statements: TokenStream,
}

/// The operation, and the by-value result or `()`.
type Ending = (TokenStream, TokenStream);

impl<'a> Chain<'a> {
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

    /// A written shape sets the rank. Failing that, the first tensor does.
    fn rank_of_operands(&mut self) {
        let scope = self.scope;
        let written = (1..).zip(self.operands).find_map(|(nth, operand)| Some((nth, operand.written.as_ref()?)));
        if let Some((nth, shape)) = written {
            return self.bind(
                scope,
                &["rank"],
                scope.marker("Rank", [scope.number(shape.lens.len() as u64), scope.number(nth)]),
            );
        }
        self.bind(scope, &["rank"], count(scope, "NoRank", 1));
        for index in 0..self.operands.len() {
            self.or_rank(index, scope.numbered("found", index));
        }
    }

    fn rank_of_outcome(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Out(_) => self.or_rank(0, self.scope.local("found_out0")),
            Outcome::Shape(shape) => self.or_rank(0, count(self.scope, "Own", shape.lens.len())),
            Outcome::Inferred | Outcome::FromContext => {}
        }
    }

    fn or_rank(&mut self, index: usize, ranked: impl ToTokens) {
        let scope = self.scope;
        self.bind(scope, &["rank"], scope.call("or_rank", &[&scope.local("rank"), &scope.nth(index), &ranked]));
    }

    fn axis_and_operands(&mut self, axis: &Axis) {
        if let Axis::Named(name) = axis {
            self.start();
            let axis = self.by_name("along", name);
            self.bind(self.scope, &["axis"], axis);
        } else {
            self.numbered_axis(axis);
            self.describe_operands("operand");
        }
    }

    fn start(&mut self) {
        self.bind(self.scope, &["ok"], self.scope.type_value(self.scope.item("Checked")));
    }

    fn numbered_axis(&mut self, axis: &Axis) {
        let (here, value) = match axis {
            Axis::Literal(axis, span) => (self.scope.at(*span), Literal::i128_unsuffixed(*axis).into_token_stream()),
            Axis::Constant(expr) | Axis::Named(expr) => {
                let here = self.scope.at(anchor(expr));
                let (integer, i128) = (here.call("integer", &[expr]), here.item("core::primitive::i128"));
                (here, quote_spanned!(here.span=> #integer as #i128))
            }
        };
        let signed = here.item("Signed");
        let signed = quote_spanned!(here.span=> #signed::<{ #value }>);
        self.bind(here, &["ok", "rank", "axis"], here.call("axis", &[&here.local("rank"), &signed]));
    }

    /// Describes the operands, and then looks `names` up in the first one's layout.
    fn by_name(&mut self, function: &str, names: &Expr) -> TokenStream {
        let here = self.scope.at(anchor(names));
        self.bind(here, &["rank"], here.call("at_least_rank", &[&here.local("rank")]));
        self.describe_operands("operand");
        if_ok(here, function, &[&here.type_value(names), &here.local("desc0")])
    }

    fn describe_operands(&mut self, role: &str) {
        for index in 0..self.operands.len() {
            self.describe_operand(self.at_operand(index), role, index);
        }
    }

    fn describe_operand(&mut self, here: Scope, role: &str, index: usize) {
        let Some(written) = &self.operands[index].written else {
            return self.describe(here, role, index, "found", "desc");
        };
        let here = here.at(written.span);
        self.describe(here, "written", index, "found", "desc");
        let desc = here.numbered("desc", index);
        let (needed, no_axis) = (here.call("with_dims", &[&desc, &dims(here, written)]), count(here, "At", 0));
        self.check(here, "written::lengths", &[&here.nth(index), &desc, &needed, &no_axis]);
    }

    fn describe(&mut self, here: Scope, role: &str, index: usize, found: &str, desc: &str) {
        let (nth, found, rank) = (here.nth(index), here.numbered(found, index), here.local("rank"));
        self.check(here, &format!("{role}::rank"), &[&nth, &found, &rank]);
        let described = if_ok(here, &format!("{role}::describe"), &[&nth, &found, &rank]);
        self.bind(here, &["ok", &format!("{desc}{index}")], described);
    }

    /// The joined length: from the written shapes if all operands have one, and
    /// otherwise from the types.
    fn total(&self, axis: &Axis, may_be_generic: bool) -> TokenStream {
        let scope = self.scope;
        let from_written = || {
            let shapes: Vec<_> = self.operands.iter().map(|operand| operand.written.as_ref()).collect::<Option<_>>()?;
            let rank = shapes[0].lens.len();
            let sum_on = |axis: usize| {
                sum(scope, &shapes.iter().map(|shape| &shape.lens[axis]).collect::<Vec<_>>(), may_be_generic)
            };
            if let Axis::Literal(axis, _) = axis {
                return Some(scope.marker("Len", [sum_on(plan::position(*axis, rank)?)?]));
            }
            let sums = scope.marker("Dims", (0..rank).map(sum_on).collect::<Option<Vec<_>>>()?);
            Some(len_of(scope, &scope.call("with_dims", &[&scope.local("desc0"), &sums])))
        };
        let lens: Vec<_> =
            (0..self.operands.len()).map(|index| len_of(scope, &scope.numbered("desc", index))).collect();
        (lens.len() > 1).then(from_written).flatten().unwrap_or_else(|| added(scope, &lens))
    }

    fn fixed_outcome(&mut self, outcome: &Outcome, result: TokenStream) -> TokenStream {
        self.bind(self.scope, &["result"], result);
        self.outcome(outcome, |here, _| here.local("result").into_token_stream())
    }

    /// Checks `out` or `shape` against the result, which `needed` gives from
    /// their description, if there is one.
    fn outcome(
        &mut self,
        outcome: &Outcome,
        needed: impl Fn(Scope, Option<&dyn ToTokens>) -> TokenStream,
    ) -> TokenStream {
        let scope = self.scope;
        match outcome {
            Outcome::Out(out) => {
                self.destination(out, "out", 0, |here, given| needed(here, Some(given)));
                return nothing(scope);
            }
            Outcome::Shape(shape) => {
                let here = scope.at(shape.span);
                self.check(
                    here,
                    "shape::rank",
                    &[&here.nth(0), &count(here, "Own", shape.lens.len()), &here.local("rank")],
                );
                let given = here.call("with_dims", &[&here.local("desc0"), &dims(here, shape)]);
                self.bind(here, &["result"], needed(here, Some(&given)));
                self.compare_lengths(here, "shape", 0, &given, &here.local("result"));
            }
            Outcome::Inferred | Outcome::FromContext => self.bind(scope, &["result"], needed(scope, None)),
        }
        if_ok(scope, "build", &[&scope.local("result")])
    }

    fn destination(
        &mut self,
        out: &Expr,
        role: &str,
        index: usize,
        needed: impl Fn(Scope, &dyn ToTokens) -> TokenStream,
    ) {
        let here = self.scope.at(anchor(out));
        self.describe(here, role, index, "found_out", "out_desc");
        let (given, result) = (here.numbered("out_desc", index), here.local("result"));
        self.bind(here, &["result"], needed(here, &given));
        self.compare(here, &format!("{role}::element"), index, &given, &result);
        self.compare(here, &format!("{role}::names"), index, &given, &result);
        self.compare_lengths(here, role, index, &given, &result);
    }

    fn compare(&mut self, here: Scope, function: &str, index: usize, found: &dyn ToTokens, needed: &dyn ToTokens) {
        self.check(here, function, &[&here.nth(index), found, needed]);
    }

    fn compare_lengths(&mut self, here: Scope, role: &str, index: usize, found: &dyn ToTokens, needed: &dyn ToTokens) {
        self.check(here, &format!("{role}::lengths"), &[&here.nth(index), found, needed, &here.local("axis")]);
    }

    /// Adds a link to the chain.
    fn check(&mut self, here: Scope, function: &str, arguments: &[&dyn ToTokens]) {
        self.bind(here, &["ok"], if_ok(here, function, arguments));
    }

    fn bind(&mut self, here: Scope, names: &[&str], value: impl ToTokens) {
        let names = names.iter().map(|name| here.local(name));
        self.statements.extend(match names.len() {
            1 => quote_spanned!(here.span=> let #(#names)* = #value;),
            _ => quote_spanned!(here.span=> let (#(#names),*) = #value;),
        });
    }

    fn at_operand(&self, index: usize) -> Scope<'a> {
        self.scope.at(anchor(&self.operands[index].expr))
    }
}

/// A call that the compiler resolves only if every check before it has passed.
fn if_ok(here: Scope, function: &str, arguments: &[&dyn ToTokens]) -> TokenStream {
    here.call(function, &[arguments, &[&here.local("ok")]].concat())
}

fn len_of(here: Scope, desc: &dyn ToTokens) -> TokenStream {
    here.call("len", &[desc, &here.local("axis")])
}

/// The first operand, with `len` on the axis.
fn resized(here: Scope, len: &dyn ToTokens) -> TokenStream {
    here.call("with_len", &[&here.local("desc0"), &here.local("axis"), len])
}

/// The sum of type-level lengths, which may be unknown.
fn added(here: Scope, lens: &[TokenStream]) -> TokenStream {
    if let [len] = lens {
        return len.clone();
    }
    let lens = here.call("lens", &[&here.tree("pair", lens)]);
    quote_spanned!(here.span=> #lens.total())
}

fn nothing(here: Scope) -> TokenStream {
    here.type_value(quote_spanned!(here.span=> ()))
}
