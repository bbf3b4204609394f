//! `#[routine]`: makes a function that can stop at a wait, and later carry on from there.
//!
//! The function keeps its shape. Its waits are numbered in order, and each saves the variables that
//! are in scope and returns. To carry on, the function is called again and *seeks* that number: it
//! skips plain statements, loads each variable where its `let` stands, and takes the branches that
//! lead to the wait. From there it runs as usual. So the compiler sees the user's own code, with the
//! user's own lines, and infers the type of all that is saved.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::visit::Visit;
use syn::{Error, Expr, FnArg, Ident, ItemFn, Macro, Pat, Stmt, Type, parse_quote};

use crate::locals::{bound_by, is_used};

const WAITS: [&str; 4] = ["wait", "next_tick", "until", "call"];
const SIGNATURE: &str =
    "a routine is `fn name(game: &mut Game, me: Owner, ...)`, with no generics and no result";

pub fn expand(ItemFn { attrs, vis, sig, block, .. }: ItemFn) -> syn::Result<TokenStream> {
    let typed = |input: &FnArg| if let FnArg::Typed(typed) = input { Some(typed.clone()) } else { None };
    let mut inputs: Vec<_> = sig.inputs.iter().map(typed).collect::<Option<_>>().unwrap_or_default();
    let is_plain = sig.generics.params.is_empty() && matches!(sig.output, syn::ReturnType::Default);
    let world = match inputs.first().map(|game| (*game.ty).clone()) {
        Some(Type::Reference(world)) if world.mutability.is_some() && is_plain => world.elem,
        _ => return Err(Error::new_spanned(&sig, SIGNATURE)),
    };
    let game = inputs.remove(0);
    let has_me =
        inputs.first().is_some_and(|input| matches!(&*input.pat, Pat::Ident(it) if it.ident == "me"));
    let me = if has_me { inputs.remove(0) } else { parse_quote!(_: ::cubecade::sim::Owner) };
    let name_of = |input: &syn::PatType| match &*input.pat {
        Pat::Ident(it) => Ok(it.ident.clone()),
        other => Err(Error::new_spanned(other, "give a routine's argument a plain name")),
    };
    let arguments = inputs.iter().map(name_of).collect::<syn::Result<Vec<_>>>()?;
    let types = inputs.iter().map(|input| &input.ty);
    let loads = inputs.iter().map(|input| quote_spanned!(input.span()=> let #input = __resume.load();));

    let mut writer = Writer { game: (*game.pat).clone(), waits: Vec::new(), scope: arguments.clone() };
    let body = writer.block(&block.stmts)?;
    let (name, waits) = (&sig.ident, writer.waits);
    let line = quote_spanned!(name.span()=> line!());
    Ok(quote! {
        #(#attrs)*
        #vis fn #name(#(#arguments: #types),*) -> ::cubecade::sim::routine::Routine<#world> {
            ::cubecade::sim::routine::Routine::new::<#name>(&(#(#arguments,)*))
        }

        #[doc(hidden)]
        #[allow(non_camel_case_types, dead_code)]
        #vis struct #name {}

        const _: () = {
            use ::cubecade::sim::routine::expansion as __routine;

            #[allow(unreachable_code, unused_mut, unused_parens, clippy::all)]
            fn __body(#game, #me, __resume: &mut __routine::Resume) {
                #(#loads)*
                #body
            }

            static CODE: __routine::Code = __routine::Code {
                path: concat!(module_path!(), "::", stringify!(#name), ":", #line),
                name: stringify!(#name),
                waits: &[#(#waits),*],
                body: |world, me, resume| __body(__routine::downcast(world), me, resume),
            };
            __routine::inventory::submit!(__routine::Registered(&CODE));

            impl ::cubecade::sim::routine::Name for #name {
                fn code() -> &'static __routine::Code { &CODE }
            }
        };
    })
}

struct Writer {
    /// The name of the routine's first argument.
    game: Pat,
    /// What the inspector says of each wait so far. They are numbered from 1.
    waits: Vec<String>,
    /// The variables that a wait here has to save, in the order of their `let`s.
    scope: Vec<Ident>,
}

impl Writer {
    /// A block is runs of plain statements, each up to a statement that waits, and then a plain tail.
    fn block(&mut self, statements: &[Stmt]) -> syn::Result<TokenStream> {
        let (items, statements): (Vec<_>, Vec<_>) =
            statements.iter().partition(|it| matches!(it, Stmt::Item(_)));
        let (outer, mut code, mut rest) = (self.scope.len(), quote!(#(#items)*), &statements[..]);
        while let Some(index) = rest.iter().position(|statement| first_wait(statement).is_some()) {
            let (plain, waiting, later) = (&rest[..index], rest[index], &rest[index + 1..]);
            // The argument of a wait or a call is worked out once, with the plain statements before it.
            let plan = as_wait(waiting).map(|call| plan(call, &self.game)).transpose()?.flatten();
            let users = if plan.is_some() { later } else { &rest[index..] };
            let mut kept = Vec::new();
            for statement in plain {
                if let Stmt::Local(local) = statement {
                    let new = bound_by(&local.pat);
                    kept.retain(|old: &syn::PatIdent| new.iter().all(|it| it.ident != old.ident));
                    kept.extend(new.into_iter().filter(|it| is_used(&it.ident, users)));
                }
            }
            let (names, mutable): (Vec<_>, Vec<_>) =
                kept.into_iter().map(|it| (it.ident, it.mutability)).unzip();
            let loads = names.iter().map(|name| quote_spanned!(name.span()=> __resume.load()));
            code.extend(quote! {
                let (#(#mutable #names,)*) =
                    if __resume.is_running() { #(#plain)* #plan (#(#names,)*) } else { (#(#loads,)*) };
            });
            self.refuse_shadowing(&names)?;
            self.scope.extend(names);
            code.extend(self.waiting(waiting)?);
            rest = later;
        }
        self.scope.truncate(outer);
        Ok(quote!({ #code #(#rest)* }))
    }

    /// A statement that is a wait, or has one somewhere inside.
    fn waiting(&mut self, statement: &Stmt) -> syn::Result<TokenStream> {
        if let Some(call) = as_wait(statement) {
            let (argument, span) = (&call.tokens, call.span());
            if !call.path.is_ident("until") {
                let (number, suspend) = self.suspension(String::new());
                return Ok(quote!(if __resume.stops_at(#number) { #suspend }));
            }
            let written =
                call.delimiter.span().join().source_text().unwrap_or_else(|| format!("({argument})"));
            let words = Vec::from_iter(written[1..written.len() - 1].split_whitespace()).join(" ");
            let (number, suspend) = self.suspension(format!("until {words}"));
            let fails = quote_spanned!(span=> { let holds: bool = #argument; !holds });
            return Ok(
                quote!(if match __resume.until(#number) { Some(stops) => stops, None => #fails } { __resume.retry_at(#number); #suspend }),
            );
        }
        let first = self.next_number();
        let code = match statement {
            Stmt::Expr(Expr::Block(it), _) => {
                let (label, body) = (&it.label, self.block(&it.block.stmts)?);
                quote!(#label #body)
            }
            Stmt::Expr(Expr::If(it), _) => self.branch(it)?,
            Stmt::Expr(Expr::Match(it), _) => self.choice(it)?,
            Stmt::Expr(Expr::Loop(it), _) => self.repeat(&it.label, None, &it.body)?,
            Stmt::Expr(Expr::While(it), _) if let Expr::Let(syn::ExprLet { pat, expr, .. }) = &*it.cond => {
                let body = &it.body;
                self.repeat(&it.label, None, &parse_quote!({ match #expr { #pat => #body, _ => break } }))?
            }
            Stmt::Expr(Expr::While(it), _) => self.repeat(&it.label, Some(&it.cond), &it.body)?,
            Stmt::Expr(Expr::ForLoop(it), _) => self.each(it)?,
            _ => return Err(misplaced(first_wait(statement).unwrap_or(statement.span()))),
        };
        let end = self.next_number();
        Ok(quote!(if __resume.is_running() || __resume.seeks(#first..#end) { #code }))
    }

    fn branch(
        &mut self,
        syn::ExprIf { cond, then_branch, else_branch, .. }: &syn::ExprIf,
    ) -> syn::Result<TokenStream> {
        let other = else_branch.as_ref().map_or(parse_quote!({}), |(_, other)| (**other).clone());
        if let Expr::Let(syn::ExprLet { pat, expr, .. }) = &**cond {
            return self.choice(&parse_quote!(match #expr { #pat => #then_branch, _ => #other }));
        }
        let first = self.next_number();
        let then = self.block(&then_branch.stmts)?;
        let test = self.test(cond, first)?;
        let other = self.block(&[Stmt::Expr(other, None)])?;
        Ok(quote!(if #test #then else #other))
    }

    /// The value is saved, so that seeking comes to the same arm and binds the same variables.
    fn choice(&mut self, syn::ExprMatch { expr, arms, .. }: &syn::ExprMatch) -> syn::Result<TokenStream> {
        let (value, keep) = self.keep("matched", copied(expr)?);
        let mut written = Vec::new();
        for syn::Arm { pat, body, .. } in arms {
            let (pat, guard) = match pat {
                Pat::Guard(guarded) => (&*guarded.pat, Some(&guarded.guard)),
                plain => (plain, None),
            };
            let (first, body) = (self.next_number(), Stmt::Expr((**body).clone(), None));
            self.check_pattern(pat, first_wait(&body).is_some())?;
            let body = self.block(&[body])?;
            let guard = guard.map(|guard| self.test(guard, first)).transpose()?.into_iter();
            written.push(quote!(#pat #(if #guard)* => #body));
        }
        self.scope.pop();
        Ok(quote!(#keep match #value.clone() { #(#written)* }))
    }

    fn repeat(
        &mut self,
        label: &Option<syn::Label>,
        cond: Option<&Expr>,
        body: &syn::Block,
    ) -> syn::Result<TokenStream> {
        let (turn, keep) = self.keep("turn", quote!(None::<u32>));
        let exit = cond.map(plain).transpose()?.map(|cond| quote!(if !(#cond) { break; }));
        let guard = self.loop_guard(&turn, exit);
        let body = self.block(&body.stmts)?;
        self.scope.pop();
        Ok(quote!(#keep #label loop { #guard #body }))
    }

    /// Few iterators can be saved. So this saves what is iterated over and a count, and makes the
    /// iterator anew for each turn.
    fn each(
        &mut self,
        syn::ExprForLoop { label, pat, expr, body, .. }: &syn::ExprForLoop,
    ) -> syn::Result<TokenStream> {
        let (mut base, mut adapters, mut is_endless) = (&**expr, TokenStream::new(), false);
        loop {
            base = match base {
                Expr::Paren(it) => &it.expr,
                Expr::MethodCall(syn::ExprMethodCall { receiver, method, args, .. })
                    if ["rev", "enumerate", "cycle", "into_iter", "step_by"]
                        .iter()
                        .any(|name| method == name)
                        && args.iter().all(|argument| matches!(argument, Expr::Lit(_))) =>
                {
                    (adapters, is_endless) =
                        (quote!(.#method(#args) #adapters), is_endless || method == "cycle");
                    receiver
                }
                _ => break,
            };
        }
        is_endless |= matches!(base, Expr::Range(range) if range.end.is_none());
        self.check_pattern(pat, true)?;
        let outer = self.scope.len();
        let (items, keep_items) = self.keep("items", copied(base)?);
        let (count, keep_count) = self.keep("count", quote!(0usize));
        let (turn, keep_turn) = self.keep("turn", quote!(None::<u32>));
        let guard = is_endless.then(|| self.loop_guard(&turn, None));
        let body = self.block(&body.stmts)?;
        self.scope.truncate(outer);
        let item = quote_spanned!(expr.span()=> #items.clone().into_iter()#adapters.nth(#count - 1));
        Ok(quote! {
            #keep_items #keep_count #keep_turn
            #label loop {
                #guard
                #count += usize::from(__resume.is_running());
                let Some(#pat) = #item else { break };
                #body
            }
        })
    }

    /// The head of a loop: after a turn that did not wait at all it waits a tick, so no loop hangs the game.
    fn loop_guard(&mut self, turn: &Ident, exit: Option<TokenStream>) -> TokenStream {
        let (number, suspend) = self.suspension(String::new());
        quote! {
            if __resume.arrives_at(#number) {
                #exit
                if __resume.has_not_waited(&mut #turn) { __resume.retry_at(#number); #suspend }
            }
        }
    }

    /// A condition while running. While seeking, whether the wait is among those from `first` on.
    fn test(&self, cond: &Expr, first: u16) -> syn::Result<TokenStream> {
        let (cond, end) = (plain(cond)?, self.next_number());
        Ok(quote!((if __resume.is_running() { #cond } else { __resume.seeks(#first..#end) })))
    }

    /// Declares a variable of our own that is saved like the user's.
    fn keep(&mut self, purpose: &str, value: TokenStream) -> (Ident, TokenStream) {
        let name = format_ident!("__{purpose}_{}", self.scope.len(), span = value.span());
        self.scope.push(name.clone());
        let load = quote_spanned!(value.span()=> __resume.load());
        (name.clone(), quote!(let mut #name = if __resume.is_running() { #value } else { #load };))
    }

    /// Numbers a wait, and gives the code that saves the scope and returns.
    fn suspension(&mut self, words: String) -> (u16, TokenStream) {
        let number = self.next_number();
        self.waits.push(words);
        let saves = self.scope.iter().map(|name| quote_spanned!(name.span()=> __resume.save(&#name);));
        (number, quote!(#(#saves)* return;))
    }

    fn next_number(&self) -> u16 {
        self.waits.len() as u16 + 1
    }

    fn check_pattern(&self, pattern: &Pat, has_waits: bool) -> syn::Result<()> {
        let bound = if has_waits { bound_by(pattern) } else { Vec::new() };
        if let Some(mutable) = bound.iter().find(|it| it.mutability.is_some()) {
            return Err(Error::new_spanned(
                mutable,
                "a change to this would be lost at a wait: copy it with `let mut`",
            ));
        }
        self.refuse_shadowing(&Vec::from_iter(bound.into_iter().map(|it| it.ident)))
    }

    fn refuse_shadowing(&self, names: &[Ident]) -> syn::Result<()> {
        names.iter().find(|name| self.scope.contains(name)).map_or(Ok(()), |name| {
            Err(Error::new(
                name.span(),
                format!("an earlier `{name}` has to be saved at a wait too: rename this one"),
            ))
        })
    }
}

/// The statement that says how long a wait is or what it calls. An `until!` has none.
fn plan(call: &Macro, game: &Pat) -> syn::Result<Option<TokenStream>> {
    let argument = || call.parse_body::<Expr>().and_then(|argument| plain(&argument));
    Ok(match call.path.to_token_stream().to_string().as_str() {
        "until" => argument().map(|_| None)?,
        "next_tick" => call
            .parse_body::<syn::parse::Nothing>()
            .map(|_| Some(quote!(__resume.wait(::cubecade::sim::Ticks(1));)))?,
        "call" => argument().map(|it| {
            Some(quote_spanned!(call.span()=> let __called = #it; __resume.call(&*#game, __called);))
        })?,
        _ => argument().map(|time| Some(quote_spanned!(call.span()=> __resume.wait(#time);)))?,
    })
}

/// An expression that has to be worked out in one go.
fn plain(expr: &Expr) -> syn::Result<TokenStream> {
    fn has_let(expr: &Expr) -> bool {
        matches!(expr, Expr::Let(_))
            || matches!(expr, Expr::Binary(it) if has_let(&it.left) || has_let(&it.right))
    }
    match first_wait(&Stmt::Expr(expr.clone(), None)) {
        Some(span) => Err(misplaced(span)),
        None if has_let(expr) => {
            Err(Error::new_spanned(expr, "round a wait, give each `let` an `if let` of its own"))
        }
        None => Ok(expr.to_token_stream()),
    }
}

/// A value to save. A variable or a field is cloned, since it has to stay where it is too.
fn copied(expr: &Expr) -> syn::Result<TokenStream> {
    let clone =
        matches!(expr, Expr::Path(_) | Expr::Field(_)).then(|| quote_spanned!(expr.span()=> .clone()));
    plain(expr).map(|value| quote!(#value #clone))
}

fn misplaced(span: Span) -> Error {
    Error::new(
        span,
        "a wait is a statement of its own: it cannot stand in a `let`, a closure or an expression",
    )
}

fn as_wait(statement: &Stmt) -> Option<&Macro> {
    match statement {
        Stmt::Macro(syn::StmtMacro { mac, .. }) | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _) => {
            WAITS.iter().any(|name| mac.path.is_ident(name)).then_some(mac)
        }
        _ => None,
    }
}

fn first_wait(statement: &Stmt) -> Option<Span> {
    struct First(Option<Span>);

    impl Visit<'_> for First {
        fn visit_macro(&mut self, call: &Macro) {
            self.0 = self.0.or(WAITS.iter().any(|name| call.path.is_ident(name)).then(|| call.span()));
        }
    }

    let mut first = First(None);
    first.visit_stmt(statement);
    first.0
}
