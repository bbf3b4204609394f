//! The small derives.

use proc_macro2::TokenStream;
use quote::quote;
use syn::punctuated::Punctuated;
use syn::{Error, Ident, ItemEnum, ItemStruct, Token, Type};

/// As many as `cubecade::sim::Input` has room for.
const MOST_BUTTONS: usize = 16;

pub fn data(more: TokenStream, item: TokenStream) -> TokenStream {
    quote! {
        #[derive(Clone, Debug, PartialEq, ::cubecade::serde::Serialize, ::cubecade::serde::Deserialize, #more)]
        #[serde(crate = "::cubecade::serde")]
        #item
    }
}

pub fn world(ItemStruct { ident, fields, .. }: ItemStruct) -> syn::Result<TokenStream> {
    let is_core = |ty: &Type| matches!(ty, Type::Path(it) if it.path.segments.last().is_some_and(|last| last.ident == "Core"));
    let field = fields.iter().find(|field| is_core(&field.ty));
    let syn::Field { ident: core, ty, .. } = field.ok_or_else(|| {
        Error::new(ident.span(), "a world needs a field such as `core: Core<Timer, Event>`")
    })?;
    Ok(quote! {
        impl ::cubecade::sim::World for #ident {
            type Timer = <#ty as ::cubecade::sim::World>::Timer;
            type Event = <#ty as ::cubecade::sim::World>::Event;

            #[inline]
            fn core(&self) -> &#ty { &self.#core }
            #[inline]
            fn core_mut(&mut self) -> &mut #ty { &mut self.#core }
        }
    })
}

pub fn named(ItemEnum { ident, variants, .. }: &ItemEnum) -> syn::Result<TokenStream> {
    if let Some(variant) = variants.iter().find(|variant| !variant.fields.is_empty()) {
        return Err(Error::new_spanned(variant, "a variant that is only a name holds no data"));
    }
    let variants: Vec<_> = variants.iter().map(|variant| &variant.ident).collect();
    let indices = 0..variants.len();
    let names: Vec<_> = variants.iter().copied().map(snake_case).collect();
    Ok(quote! {
        impl ::cubecade::sim::Named for #ident {
            const ALL: &[Self] = &[#(Self::#variants),*];
            const NAMES: &[&str] = &[#(#names),*];

            fn name(self) -> &'static str { Self::name(self) }
            #[inline]
            fn index(self) -> usize { match self { #(Self::#variants => #indices),* } }
        }

        impl #ident {
            /// Its name in snake case.
            pub const fn name(self) -> &'static str {
                match self { #(Self::#variants => #names),* }
            }
        }
    })
}

pub fn sounds(item: &ItemEnum) -> syn::Result<TokenStream> {
    let (named, ident) = (named(item)?, &item.ident);
    Ok(quote! {
        #named

        impl From<#ident> for ::cubecade::games::kit::Sound {
            fn from(sound: #ident) -> Self { Self::Own(sound.name()) }
        }
    })
}

pub fn buttons(ItemEnum { ident, variants, .. }: &ItemEnum) -> syn::Result<TokenStream> {
    if let Some(extra) = variants.iter().nth(MOST_BUTTONS) {
        return Err(Error::new_spanned(
            extra,
            format!("a game has at most {MOST_BUTTONS} buttons of its own"),
        ));
    }
    let describe = |variant: &syn::Variant| {
        let keys = variant.attrs.iter().find(|attribute| attribute.path().is_ident("keys"));
        let keys =
            keys.ok_or_else(|| Error::new_spanned(variant, "give it keys, as in `#[keys(KeyE, PadWest)]`"))?;
        let keys = keys.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated)?;
        let (name, keys) = (snake_case(&variant.ident), keys.iter().map(Ident::to_string));
        Ok(quote!(::cubecade::sim::OwnButton { name: #name, keys: &[#(#keys),*] }))
    };
    let buttons = variants.iter().map(describe).collect::<syn::Result<Vec<_>>>()?;
    Ok(quote! {
        impl #ident {
            /// Each one's name and default keys, for `Info::buttons`.
            pub const ALL: &[::cubecade::sim::OwnButton] = &[#(#buttons),*];

            /// The button that it is, for a mode's `controls`.
            pub const fn button(self) -> ::cubecade::sim::Button { ::cubecade::sim::Button::Own(self as u8) }
        }

        impl From<#ident> for ::cubecade::sim::Button {
            fn from(own: #ident) -> Self { own.button() }
        }
    })
}

fn snake_case(ident: &Ident) -> String {
    let mut name = String::new();
    for letter in ident.to_string().chars() {
        name.extend((letter.is_uppercase() && !name.is_empty()).then_some('_'));
        name.extend(letter.to_lowercase());
    }
    name
}
