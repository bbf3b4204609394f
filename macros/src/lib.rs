//! The procedural macros of Cubecade. Each is documented where that crate re-exports it.

mod derives;
mod embed;
mod locals;
mod routine;
mod state_machine;

use proc_macro::TokenStream;
use syn::parse_macro_input;

fn finish(result: syn::Result<proc_macro2::TokenStream>) -> TokenStream {
    result.unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Turns a function with waits into a routine.
#[proc_macro_attribute]
pub fn routine(_: TokenStream, item: TokenStream) -> TokenStream {
    finish(routine::expand(parse_macro_input!(item)))
}

/// Derives a state machine's graph and reasons from its `match`.
#[proc_macro_attribute]
pub fn state_machine(places: TokenStream, item: TokenStream) -> TokenStream {
    finish(state_machine::expand(parse_macro_input!(places), parse_macro_input!(item)))
}

/// Makes a type plain data: it derives `Clone`, `Debug`, `PartialEq`, `Serialize` and `Deserialize`, and
/// whatever else is listed, as in `#[data(Copy)]`.
#[proc_macro_attribute]
pub fn data(more: TokenStream, item: TokenStream) -> TokenStream {
    derives::data(more.into(), item.into()).into()
}

/// Implements `World` for a struct that has a field of type `Core`.
#[proc_macro_derive(World)]
pub fn world(item: TokenStream) -> TokenStream {
    finish(derives::world(parse_macro_input!(item)))
}

/// Names each variant of an enum in snake case: for modes and clips.
#[proc_macro_derive(Named)]
pub fn named(item: TokenStream) -> TokenStream {
    finish(derives::named(&parse_macro_input!(item)))
}

/// Makes each variant of an enum a sound, which has a key of its name in `assets/sound/GAME.toml`.
#[proc_macro_derive(Sounds)]
pub fn sounds(item: TokenStream) -> TokenStream {
    finish(derives::sounds(&parse_macro_input!(item)))
}

/// Makes each variant of an enum a button, with the default keys that `#[keys(KeyE, PadWest)]` gives.
#[proc_macro_derive(Buttons, attributes(keys))]
pub fn buttons(item: TokenStream) -> TokenStream {
    finish(derives::buttons(&parse_macro_input!(item)))
}

/// Embeds a folder, given from the crate's `Cargo.toml`, in the program.
#[proc_macro]
pub fn embed(folder: TokenStream) -> TokenStream {
    finish(embed::expand(&parse_macro_input!(folder)))
}
