//! Reading the values of options and written shapes.

use super::call::{Axis, Length, Lengths, Order};
use super::{MAX_RANK, OVERFLOW};
use crate::parse::ungroup;
use crate::plan;
use syn::{Error, Expr, ExprArray, Lit, Result, UnOp};

/// The value of an integer literal, or `None` for an expression that is no literal.
fn integer(expr: &Expr, what: &str) -> Result<Option<i128>> {
    match ungroup(expr) {
        Expr::Lit(literal) => match &literal.lit {
            Lit::Int(int) => int.base10_parse().map(Some).map_err(|_| Error::new_spanned(expr, OVERFLOW)),
            _ => Err(Error::new_spanned(expr, format!("{what} must be an integer"))),
        },
        Expr::Unary(unary) if matches!(unary.op, UnOp::Neg(_)) => {
            Ok(integer(&unary.expr, what)?.map(i128::saturating_neg))
        }
        Expr::Paren(inner) => integer(&inner.expr, what),
        Expr::Infer(_) => Err(Error::new_spanned(expr, format!("{what} cannot be `_`; write an integer"))),
        _ => Ok(None),
    }
}

fn list<'a>(expr: &'a Expr, example: &str) -> Result<&'a ExprArray> {
    match ungroup(expr) {
        Expr::Array(list) => Ok(list),
        _ => Err(Error::new_spanned(expr, format!("expected a list in square brackets, such as `{example}`"))),
    }
}

fn check_rank(list: &ExprArray) -> Result<()> {
    match list.elems.len() {
        1..=MAX_RANK => Ok(()),
        rank => {
            Err(Error::new_spanned(list, format!("this has rank {rank}, but the rank must be from 1 to {MAX_RANK}")))
        }
    }
}

fn lengths(list: &ExprArray) -> Result<Lengths> {
    let length = |expr: &Expr| {
        let literal = integer(expr, "a length")?.map(|len| {
            let problem = if len < 0 { "a length cannot be negative; write it out" } else { OVERFLOW };
            u64::try_from(len).map_err(|_| Error::new_spanned(expr, problem))
        });
        Ok(Length { expr: ungroup(expr).clone(), literal: literal.transpose()? })
    };
    Ok(Lengths { lens: list.elems.iter().map(length).collect::<Result<_>>()?, span: list.bracket_token.span.join() })
}

pub fn shape(expr: &Expr) -> Result<Lengths> {
    let list = list(expr, "[3, 4, 5]")?;
    check_rank(list)?;
    lengths(list)
}

pub fn sizes(expr: &Expr) -> Result<Lengths> {
    lengths(list(expr, "sizes = [2, 6]")?)
}

pub fn axis(expr: &Expr) -> Result<Axis> {
    Ok(match integer(expr, "the axis")? {
        Some(axis) => Axis::Literal(axis, crate::span::anchor(expr)),
        None => Axis::Constant(expr.clone()),
    })
}

/// A path or a tuple of paths, which can be emitted as a type.
pub fn names(expr: &Expr, example: &str) -> Result<Expr> {
    let is_path = |expr: &Expr| matches!(ungroup(expr), Expr::Path(_));
    match ungroup(expr) {
        Expr::Tuple(tuple) if tuple.elems.iter().all(is_path) => Ok(expr.clone()),
        path if is_path(path) => Ok(expr.clone()),
        _ => Err(Error::new_spanned(expr, format!("expected a name, such as `{example}`"))),
    }
}

pub fn axes(expr: &Expr) -> Result<Order> {
    let list = list(expr, "axes = [2, 0, 1]")?;
    check_rank(list)?;
    let (rank, mut order) = (list.elems.len(), Vec::new());
    for entry in &list.elems {
        let fail = |problem: String| Error::new_spanned(entry, problem);
        let axis =
            integer(entry, "an axis")?.ok_or_else(|| fail("each of `axes` must be an integer literal".into()))?;
        let position = plan::position(axis, rank).ok_or_else(|| {
            fail(format!("axis {axis} is out of range, as `axes` lists {rank}; list each of the operand's axes once"))
        })?;
        if order.contains(&position) {
            return Err(fail(format!("axis {position} is listed twice; list each of the operand's axes once")));
        }
        order.push(position);
    }
    Ok(Order::Axes(order, list.bracket_token.span.join()))
}

pub fn out(expr: &Expr) -> Result<Expr> {
    match ungroup(expr) {
        Expr::Reference(reference) if reference.mutability.is_none() => {
            Err(Error::new_spanned(expr, "`out` is a shared reference, but it is written to; borrow it with `&mut`"))
        }
        Expr::Tuple(_) | Expr::Infer(_) => {
            Err(Error::new_spanned(expr, "expected one destination, such as `&mut dst`"))
        }
        _ => Ok(expr.clone()),
    }
}
