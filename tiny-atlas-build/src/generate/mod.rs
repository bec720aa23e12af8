//! A sheet as Rust: the one generator behind the macro, `build.rs` and the command.

mod casts;
mod compass;
mod enums;
#[cfg(feature = "pack")]
mod expressions;
mod groups;
mod identifiers;
mod levels;
mod named_enum;
mod names;
mod pixels;
mod reload;
mod saved_frames;
mod tables;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use identifiers::variant_names;
pub use identifiers::{module_name, variant_name};
pub use levels::{field_names, level_variants};
pub use names::{EnumNames, RustNames};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use tiny_atlas_format::Tables;

use crate::support::error::{Error, Result, Warning};
use crate::support::limits::check_fps;
use crate::support::paths::{composed, relative, resolved, stem};
use crate::{PixelFormat, Sheet};

/// Writes the module that `include_atlas!` expands to.
///
/// ```no_run
/// use tiny_atlas_build::{Generator, PixelFormat, Sheet};
///
/// let generator = Generator::new().module("art").pixels(PixelFormat::Rgb565);
/// let (code, warnings) = generator.generate(&Sheet::open("sheet.png")?)?;
/// # Ok::<(), tiny_atlas_build::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Generator {
    module: Option<String>,
    pixels: Vec<PixelFormat>,
    fps: Option<f32>,
    renames: BTreeMap<String, String>,
    runtime: Option<String>,
    folder: Option<PathBuf>,
    serde: bool,
}

/// What the macro knows that text cannot carry: hygiene and spans.
#[derive(Debug)]
pub struct Site {
    /// The module's visibility, `mod` and name.
    pub head: TokenStream,
    /// The path of the runtime crate.
    pub runtime: TokenStream,
    /// The `cfg` predicate under which the sheet reloads.
    pub reload: Option<TokenStream>,
    /// What the module's documentation warns of.
    pub warnings: Vec<Warning>,
    /// Turns valid Rust into tokens.
    pub lex: fn(&str) -> TokenStream,
}

/// What some of a module's bytes are for, and how many they are.
type Part = (String, usize);

/// A module, with what its formats of pixels lose of the art, and where its bytes go.
struct Module {
    tokens: TokenStream,
    warnings: Vec<Warning>,
    parts: Vec<Part>,
}

/// Everything that the parts of the module are made from.
struct Context<'a> {
    options: &'a Generator,
    sheet: &'a Sheet,
    tables: Tables,
    names: RustNames<'a>,
    /// What tells numbered frames apart in a save, if the enums can be saved.
    frame_checksums: Vec<u8>,
    is_macro: bool,
    reload: Option<TokenStream>,
    lex: fn(&str) -> TokenStream,
}

impl Generator {
    /// A generator of a `pub mod` named after the sheet's file, without pixels.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the module.
    #[must_use]
    pub fn module(mut self, name: &str) -> Self {
        self.module = Some(name.into());
        self
    }

    /// Adds decoded pixels. The first format is also `PIXELS`.
    #[must_use]
    pub fn pixels(mut self, format: PixelFormat) -> Self {
        if !self.pixels.contains(&format) {
            self.pixels.push(format);
        }
        self
    }

    /// Sets the rate of frames that have no duration, which otherwise last 100 ms.
    #[must_use]
    pub fn fps(mut self, fps: f32) -> Self {
        self.fps = Some(fps);
        self
    }

    /// Gives whatever is called `name` a variant of your choosing.
    #[must_use]
    pub fn rename(mut self, name: &str, variant: &str) -> Self {
        self.renames.insert(name.into(), variant.into());
        self
    }

    /// Gives the enums `Serialize` and `Deserialize`, by name. The code then needs the feature `serde`
    /// of `tiny-atlas`.
    #[must_use]
    pub fn serde(self, serde: bool) -> Self {
        Self { serde, ..self }
    }

    /// Says what the `tiny-atlas` dependency is called, if it has been renamed.
    #[must_use]
    pub fn crate_name(mut self, name: &str) -> Self {
        self.runtime = Some(name.replace('-', "_"));
        self
    }

    /// Says which folder the code will be in, so that it names the sheet by a relative path.
    /// Otherwise it holds the sheet's bytes, since no path would be right on another machine.
    #[must_use]
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folder = Some(folder.into());
        self
    }

    /// The module for `sheet` as unformatted Rust, and what its formats of pixels lose of the art.
    ///
    /// # Errors
    /// If two names would be one variant, an option does not fit the sheet, or a format of pixels
    /// cannot hold the art.
    pub fn generate(&self, sheet: &Sheet) -> Result<(String, Vec<Warning>)> {
        self.saved_module(sheet).map(|it| (it.tokens.to_string(), it.warnings))
    }

    /// Where the module's `BYTES` go.
    #[doc(hidden)]
    pub fn bytes(&self, sheet: &Sheet) -> Result<Vec<(String, usize)>> {
        self.saved_module(sheet).map(|it| it.parts)
    }

    fn saved_module(&self, sheet: &Sheet) -> Result<Module> {
        let stem = stem(sheet.path());
        let module = identifier(&self.module.clone().unwrap_or_else(|| module_name(&stem)))?;
        let runtime = identifier(self.runtime.as_deref().unwrap_or("tiny_atlas"))?;
        let site = Site {
            head: quote!(pub mod #module),
            runtime: quote!(::#runtime),
            reload: None,
            warnings: Vec::new(),
            lex: |code| code.parse().expect("the names are identifiers"),
        };
        self.module_tokens(sheet, site, false).map_err(|error| error.in_file(sheet.path()))
    }

    /// The module, for the macro.
    #[doc(hidden)]
    pub fn expand(&self, sheet: &Sheet, site: Site) -> Result<(TokenStream, Vec<Warning>)> {
        let module =
            self.module_tokens(sheet, site, true).map_err(|error| error.in_file(sheet.path()))?;
        Ok((module.tokens, module.warnings))
    }

    fn module_tokens(&self, sheet: &Sheet, site: Site, is_macro: bool) -> Result<Module> {
        let Site { head, runtime, reload, mut warnings, lex } = site;
        if let Some(fps) = self.fps {
            check_fps(fps)?;
        }
        let file = composed(sheet.path().file_name().unwrap_or_default());
        let mut doc = format!(" The frames and animations of {}.", code_span(&file));
        for warning in &warnings {
            doc += &format!("\n\n Warning: {}", code_span(warning.message()));
        }
        let with_own_rows = reload.as_ref().map(|_| reload::with_own_rows(sheet)).transpose()?;
        let sheet = with_own_rows.as_ref().unwrap_or(sheet);
        let names = RustNames::checked(&sheet.document, &self.renames)?;
        let tables = sheet.document.tables(self.fps);
        let frame_checksums = if self.serde { saved_frames::checksums(sheet)? } else { Vec::new() };
        let context =
            Context { options: self, sheet, tables, names, frame_checksums, is_macro, reload, lex };
        let mut parts = Vec::new();
        let tables = tables::generate(&context, &mut parts)?;
        let enums = enums::generate(&context);
        let groups = groups::generate(&context);
        let casts = casts::generate(&context);
        let levels = levels::generate(&context, &mut parts)?;
        let pixels = pixels::generate(&context, &mut warnings, &mut parts)?;
        let reload = reload::generate(&context)?;
        parts.retain(|&(_, bytes)| bytes > 0);
        let bytes = number(parts.iter().map(|(_, bytes)| bytes).sum::<usize>());
        let tokens = quote! {
            #[doc = #doc]
            #[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_pub)]
            #[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
            #head {
                use #runtime::__private::version_0_2_or_generate_this_file_again as runtime;
                // The crate may be `no_implicit_prelude`.
                #[allow(unused_imports)]
                use ::core::prelude::v1::*;

                /// The bytes of its tables, its levels and its pixels, or without those of its PNG files. Names are not
                /// counted, and a program links only what it uses.
                pub const BYTES: usize = #bytes;

                #tables
                #enums
                #groups
                #casts
                #levels
                #pixels
                #reload
            }
        };
        Ok(Module { tokens, warnings, parts })
    }
}

impl Context<'_> {
    /// How the generated code names the file at `path`, unless that would tell where it is on this machine.
    fn path_literal(&self, path: &Path) -> Result<Option<Literal>> {
        if self.is_macro {
            return absolute_literal(path).map(Some);
        }
        let Some(folder) = &self.options.folder else { return Ok(None) };
        let [path, folder] = [path, folder].map(resolved);
        let shares_a_folder =
            folder.ancestors().any(|it| it.parent().is_some() && path.starts_with(it));
        Ok(relative(&path, &folder).filter(|_| shares_a_folder).map(|it| Literal::string(&it)))
    }
}

/// For code that the macro expands to, which is never saved.
fn absolute_literal(path: &Path) -> Result<Literal> {
    let absolute = std::path::absolute(path).map_err(|error| Error::io("find", path, error))?;
    let not_unicode = || Error::new("its path is not Unicode", "rename the file or its folder");
    Ok(Literal::string(absolute.to_str().ok_or_else(not_unicode)?))
}

fn identifier(name: &str) -> Result<Ident> {
    identifiers::check_identifier(name)?;
    Ok(Ident::new(name, Span::call_site()))
}

/// Users' text for a doc comment, where it can be neither markup nor a doctest.
fn code_span(text: &str) -> String {
    format!("`{}`", format!("{text:?}").replace('`', "\\u{60}"))
}

fn number(value: impl TryInto<u64>) -> Literal {
    Literal::u64_unsuffixed(value.try_into().unwrap_or(u64::MAX))
}
