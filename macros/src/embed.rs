//! `embed!`: every file below a folder, by its name there.

use std::io;
use std::path::{Path, PathBuf};

use proc_macro2::TokenStream;
use quote::quote;
use syn::LitStr;

pub fn expand(folder: &LitStr) -> syn::Result<TokenStream> {
    let whole =
        PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default()).join(folder.value());
    let mut files = Vec::new();
    list(&whole, "", &mut files).map_err(|error| {
        syn::Error::new(folder.span(), format!("cannot read {}: {error}", whole.display()))
    })?;
    files.sort();
    let files = files.iter().map(|(name, path)| quote!((#name, include_bytes!(#path))));
    Ok(quote!({
        static FILES: &[(&str, &[u8])] = &[#(#files),*];
        ::cubecade::source::Embedded { folder: #folder, files: FILES }
    }))
}

/// Hidden files, which editors leave beside the ones being edited, are left out.
fn list(folder: &Path, prefix: &str, files: &mut Vec<(String, String)>) -> io::Result<()> {
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if name.starts_with('.') {
            continue;
        } else if path.is_dir() {
            list(&path, &format!("{prefix}{name}/"), files)?;
        } else {
            files.push((format!("{prefix}{name}"), path.display().to_string()));
        }
    }
    Ok(())
}
