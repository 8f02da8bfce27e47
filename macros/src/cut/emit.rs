//! A call to tokens, which hold no `unsafe`.

use super::parse::Call;
use super::terms::{self, item};
use super::{order, typecheck};
use crate::code::Code;
use crate::emit::mutable::exclusive_view;
use crate::emit::scope::Scope;
use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote_spanned;

pub fn emit(krate: &TokenTree, exclusive: bool, call: &Call) -> TokenStream {
    let scope = Scope::new(krate);
    let (mut view, method) = match exclusive {
        true => (exclusive_view(scope, &call.operand), "exclusive"),
        false => (shared_view(scope, &call.operand), "shared"),
    };
    let (parent, method) = (scope.local("view"), Ident::new(method, scope.span));
    // The operand is in no block, so its temporaries last as the caller's do.
    let mut derive = |checks: TokenStream, evidence: TokenStream| {
        let closure = quote_spanned!(scope.at(call.operand.anchor()).span=> || { #checks });
        let [new_pending, infer] = ["pending", "infer"].map(|name| item(scope, name));
        let [pending, checks, shape] = ["pending", "checks", "shape"].map(|name| scope.local(name));
        view = quote_spanned! {scope.span=>
            match #view {
                #parent => {
                    let #pending = #new_pending();
                    let #checks = #closure;
                    let #shape = #infer(&#checks);
                    const { #evidence }.#method(#parent, #shape)
                }
            }
        };
    };
    let [cut, by, derivation] = ["Cut", "By", "Derivation"].map(|name| item(scope, name));
    if !call.cuts.is_empty() {
        let takes = call.cuts.iter().map(|cut| terms::take(scope, &cut.take));
        let steps = call.cuts.iter().map(|cut| terms::step(scope, &cut.take));
        let evidence = quote_spanned!(scope.span=> #cut::<_, _, #by<#(#steps),*>>::check(&[#(#takes),*]));
        derive(typecheck::checks(scope, &parent, &call.cuts), evidence);
    }
    if let Some(order) = &call.order {
        derive(order::checks(scope, &parent, order), quote_spanned!(scope.span=> #derivation::check()));
    }
    view
}

fn shared_view(scope: Scope, operand: &Code) -> TokenStream {
    let here = scope.at(operand.anchor());
    let (borrowed, found) = (here.local("operand"), here.local("found"));
    let [reveal, behind] = ["reveal", "behind"].map(|name| item(here, name));
    quote_spanned! {here.span=>
        match &(#operand) {
            #borrowed => {
                let #found = #reveal(#borrowed);
                #behind(#found, #borrowed).view()
            }
        }
    }
}
