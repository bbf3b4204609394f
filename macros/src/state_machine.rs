//! `#[state_machine]`: reads the `match self` of `next`, in which each transition is written once as
//! `From if guard => To.because("reason")`, and writes the graph and the reasons from it.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{Parse, ParseStream};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, FnArg, Ident, ImplItem, ItemImpl, LitStr, Pat, Token, Type, parse_quote};

/// As many as a `Reason` holds.
const MOST_FIGURES: usize = 2;

/// Where the machine is kept, and perhaps its animator.
pub struct Places {
    machine: Expr,
    animator: Option<Expr>,
}

impl Parse for Places {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        if input.is_empty() {
            return Err(
                input.error("say where the machine is kept, as in `#[state_machine(game.guards[me].mind)]`")
            );
        }
        let (machine, mut animator) = (input.parse()?, None);
        if input.parse::<Option<Token![,]>>()?.is_some() && !input.is_empty() {
            let key: Ident = input.parse()?;
            if key != "animator" {
                return Err(Error::new(key.span(), "expected `animator = ...`"));
            }
            input.parse::<Token![=]>()?;
            animator = Some(input.parse()?);
        }
        Ok(Self { machine, animator })
    }
}

pub fn expand(Places { machine, animator }: Places, mut block: ItemImpl) -> syn::Result<TokenStream> {
    let wrong_next = Error::new_spanned(
        &block.self_ty,
        "a state machine needs `fn next(self, game: &Game, me: Owner, state: Progress) -> Option<Change<Self>>`",
    );
    let next = block.items.iter_mut().find_map(|item| match item {
        ImplItem::Fn(function) if function.sig.ident == "next" => Some(function),
        _ => None,
    });
    let next = next.ok_or_else(|| wrong_next.clone())?;
    let mut transitions = Transitions::default();
    transitions.visit_block_mut(&mut next.block);
    let Transitions { edges, reasons, mut states, error, .. } = transitions;
    error.map_or(Ok(()), Err)?;

    let [_, FnArg::Typed(game), FnArg::Typed(me), _] = Vec::from_iter(&next.sig.inputs)[..] else {
        return Err(wrong_next);
    };
    let Type::Reference(syn::TypeReference { elem: world, .. }) = &*game.ty else { return Err(wrong_next) };
    let (game, me) = (&game.pat, &me.pat);
    let animator = animator.map(|animator| {
        quote! {
            fn animator(#game: &mut #world, #me: sim::Owner) -> Option<&mut sim::animator::Parameters> {
                Some(&mut #animator.parameters)
            }
        }
    });
    states.sort();
    states.dedup();
    let (names, labels) = (states.iter().map(Ident::to_string), reasons.iter().map(|reason| &reason.label));
    let explanations = (0u16..).zip(&reasons).map(|(number, Reason { text, figures, .. })| {
        let places = 0..figures.len();
        quote!(#number => write!(f, #text, #(#figures = figures[#places]),*))
    });
    let written = quote! {
        type World = #world;
        const GRAPH: &[sim::fsm::Edge] = &[#(#edges),*];
        const REASONS: &[&str] = &[#(#labels),*];

        #[inline]
        fn machine(#game: &#world, #me: sim::Owner) -> &sim::fsm::Machine<Self> { &#machine }
        #[inline]
        fn machine_mut(#game: &mut #world, #me: sim::Owner) -> &mut sim::fsm::Machine<Self> { &mut #machine }
        #animator

        fn name(self) -> &'static str {
            match self { #(Self::#states { .. } => #names,)* _ => "Start" }
        }

        fn explain(number: u16, figures: [f32; 2], f: &mut ::std::fmt::Formatter) -> ::std::fmt::Result {
            match number { #(#explanations,)* _ => Ok(()) }
        }
    };
    let written: ItemImpl = parse_quote!(impl X { #written });
    block.items.extend(written.items.into_iter().map(|mut item| {
        if let ImplItem::Fn(function) = &mut item {
            function.attrs.push(parse_quote!(#[allow(unused_variables, unreachable_patterns)]));
        }
        item
    }));
    Ok(quote!(const _: () = { use ::cubecade::sim; #block };))
}

struct Reason {
    text: LitStr,
    /// The text without its figures, for the graph.
    label: String,
    figures: Vec<Ident>,
}

impl Reason {
    fn parse(text: LitStr) -> syn::Result<Self> {
        let (whole, mut label, mut figures) = (text.value(), Vec::new(), Vec::new());
        for (index, part) in whole.split(['{', '}']).enumerate() {
            if index % 2 == 0 {
                label.extend(part.split_whitespace());
                continue;
            }
            let name = part.split(':').next().unwrap_or_default();
            let unnamed =
                |_| Error::new(text.span(), "name a local number between the braces, as in `{distance:.1}`");
            figures
                .push(Ident::new(&syn::parse_str::<Ident>(name).map_err(unnamed)?.to_string(), text.span()));
        }
        figures.dedup();
        if figures.len() > MOST_FIGURES {
            return Err(Error::new(text.span(), format!("a reason holds at most {MOST_FIGURES} numbers")));
        }
        Ok(Self { label: label.join(" "), figures, text })
    }
}

#[derive(Default)]
struct Transitions {
    /// The states of the arm that is being read, if one is.
    sources: Option<Vec<Option<Ident>>>,
    states: Vec<Ident>,
    edges: Vec<TokenStream>,
    reasons: Vec<Reason>,
    error: Option<Error>,
}

impl Transitions {
    /// Notes `To.because("reason")`, and gives the change that it stands for.
    fn transition(&mut self, call: &syn::ExprMethodCall) -> syn::Result<Expr> {
        let fault = |cause| Error::new_spanned(call, cause);
        let sources =
            self.sources.as_ref().ok_or_else(|| fault("a transition belongs in an arm of `match self`"))?;
        let path = match &*call.receiver {
            Expr::Call(syn::ExprCall { func, .. }) if let Expr::Path(it) = &**func => Some(&it.path),
            Expr::Path(it) => Some(&it.path),
            Expr::Struct(it) => Some(&it.path),
            _ => None,
        };
        let target = path
            .and_then(variant)
            .ok_or_else(|| fault("name the next state here, as in `Chase.because(..)`"))?;
        let text = syn::parse2(call.args.to_token_stream())
            .map_err(|_| fault("give the reason as a string literal"))?;
        let (reason, number) = (Reason::parse(text)?, self.reasons.len() as u16);
        for source in sources {
            let from =
                source.as_ref().map_or(quote!(sim::fsm::ANY), |name| name.to_string().into_token_stream());
            let (to, label) = (target.to_string(), &reason.label);
            self.edges.push(quote!(sim::fsm::Edge { from: #from, to: #to, reason: #label }));
        }
        let given = reason.figures.iter().map(|name| quote!(sim::fsm::figure(#name)));
        let figures: Vec<_> = given.chain(std::iter::repeat(quote!(0.0))).take(MOST_FIGURES).collect();
        let next = &call.receiver;
        self.states.push(target);
        self.reasons.push(reason);
        Ok(parse_quote!(Some(sim::fsm::Change::new(#next, #number, [#(#figures),*]))))
    }
}

impl VisitMut for Transitions {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(it) if matches!(&*it.expr, Expr::Path(on) if on.path.is_ident("self")) => {
                for arm in &mut it.arms {
                    let sources = sources(&arm.pat);
                    self.states.extend(sources.iter().flatten().cloned());
                    let outer = self.sources.replace(sources);
                    self.visit_expr_mut(&mut arm.body);
                    self.sources = outer;
                }
            }
            Expr::MethodCall(call) if call.method == "because" => match self.transition(call) {
                Ok(change) => *expr = change,
                Err(error) => _ = self.error.get_or_insert(error),
            },
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }
}

/// The states that a pattern names. `None` stands for any.
fn sources(pattern: &Pat) -> Vec<Option<Ident>> {
    match pattern {
        Pat::Or(it) => it.cases.iter().flat_map(sources).collect(),
        Pat::Paren(syn::PatParen { pat, .. }) | Pat::Guard(syn::PatGuard { pat, .. }) => sources(pat),
        Pat::Ident(it) if let Some((_, inner)) = &it.subpat => sources(inner),
        Pat::Ident(it) => vec![variant(&it.ident.clone().into())],
        Pat::Path(syn::ExprPath { path, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { path, .. })
        | Pat::Struct(syn::PatStruct { path, .. }) => vec![variant(path)],
        _ => vec![None],
    }
}

/// The last part of a path, if it begins with a capital as a variant does.
fn variant(path: &syn::Path) -> Option<Ident> {
    let last = &path.segments.last()?.ident;
    last.to_string().starts_with(char::is_uppercase).then(|| last.clone())
}
