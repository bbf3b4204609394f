//! What a routine's code says of its variables: which a pattern binds, and which are still used.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Ident, Pat, PatIdent, Stmt};

/// The variables that a pattern binds.
pub fn bound_by(pattern: &Pat) -> Vec<PatIdent> {
    struct Bound(Vec<PatIdent>);

    impl Visit<'_> for Bound {
        fn visit_pat_ident(&mut self, binding: &PatIdent) {
            // With a capital it is a variant or a constant.
            if !binding.ident.to_string().starts_with(char::is_uppercase) {
                self.0.push(binding.clone());
            }
            visit::visit_pat_ident(self, binding);
        }
    }

    let mut bound = Bound(Vec::new());
    bound.visit_pat(pattern);
    bound.0
}

/// Whether some statements use a variable, before a `let` gives its name to another.
pub fn is_used(name: &Ident, statements: &[&Stmt]) -> bool {
    let mut search = Search { name, is_found: false };
    search.in_order(statements.iter().copied());
    search.is_found
}

struct Search<'a> {
    name: &'a Ident,
    is_found: bool,
}

impl Search<'_> {
    fn in_order<'s>(&mut self, statements: impl Iterator<Item = &'s Stmt>) {
        for statement in statements {
            self.visit_stmt(statement);
            if matches!(statement, Stmt::Local(it) if bound_by(&it.pat).iter().any(|new| new.ident == *self.name))
            {
                return;
            }
        }
    }

    /// A macro's arguments are only tokens. A name after a dot is a field's, and one in braces within a
    /// string is used by `format!`.
    fn in_tokens(&mut self, tokens: TokenStream) {
        let mut dots = 0;
        for token in tokens {
            match &token {
                TokenTree::Ident(ident) => self.is_found |= ident == self.name && dots != 1,
                TokenTree::Group(group) => self.in_tokens(group.stream()),
                TokenTree::Literal(text) => {
                    let is_in = |end| text.to_string().contains(&format!("{{{}{end}", self.name));
                    self.is_found |= is_in('}') || is_in(':');
                }
                TokenTree::Punct(_) => {}
            }
            dots =
                if matches!(token, TokenTree::Punct(sign) if sign.as_char() == '.') { dots + 1 } else { 0 };
        }
    }
}

impl Visit<'_> for Search<'_> {
    fn visit_block(&mut self, block: &syn::Block) {
        self.in_order(block.stmts.iter());
    }

    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.is_found |= path.path.is_ident(self.name);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.in_tokens(call.tokens.clone());
    }
}
