//! Opens the sheet, calls the generator, and pins each error on an argument.

use std::path::Path;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use tiny_atlas_build::__private::Site;
use tiny_atlas_build::{Error, OpenOptions};

use crate::arguments::{Arguments, default_head};
use crate::path::crate_folder;

pub(crate) fn expand(arguments: Arguments) -> syn::Result<TokenStream> {
    generate(&arguments).map_err(|error| {
        let metadata = arguments.metadata.as_ref().filter(|it| error.path() == Some(&it.path));
        let option = error.option().and_then(|option| arguments.span_of(option));
        let span = option.or(metadata.map(|it| it.span)).unwrap_or(arguments.image.span);
        let is_output =
            |path: &Path| std::env::var_os("OUT_DIR").is_some_and(|it| path.starts_with(it));
        let hint = match error.path().filter(|path| !path.exists()) {
            Some(path) if is_output(path) => ": the file is named after `Builder::new` in build.rs",
            Some(_) => ", which starts at the folder of Cargo.toml",
            None => "",
        };
        syn::Error::new(span, format!("{}{hint}", error.relative_to(&crate_folder())))
    })
}

fn generate(arguments: &Arguments) -> Result<TokenStream, Error> {
    let Arguments { runtime, image, generator, reload, .. } = arguments;
    let mut options = OpenOptions::new().allow_large(arguments.allow_large);
    if let Some(metadata) = &arguments.metadata {
        options = options.metadata(&metadata.path);
    }
    if let Some(grid) = &arguments.grid {
        options = options.grid(grid.clone());
    }
    let sheet = options.open(&image.path)?;
    let head = arguments.head.clone().unwrap_or_else(|| default_head(&image.path, image.span));
    // The compiler's own lexer is optimised, unlike any that is built with this macro.
    let lex = |code: &str| {
        code.parse::<proc_macro::TokenStream>().expect("the names are identifiers").into()
    };
    let site = Site {
        head,
        runtime: runtime.to_token_stream(),
        reload: reload.clone(),
        // Unlike what a macro prints, its documentation shows in an editor.
        warnings: sheet.warnings().to_vec(),
        lex,
    };
    let (module, warnings) = generator.expand(&sheet, site)?;
    // A macro has no way to raise a warning, but cargo shows what it prints.
    for warning in warnings {
        eprintln!("warning: {warning}");
    }
    // Reading them here too makes cargo rebuild when one changes.
    let variables = arguments.metadata.iter().chain([image]).flat_map(|it| &it.variables);
    Ok(quote!(#module #(const _: &str = ::core::env!(#variables);)*))
}
