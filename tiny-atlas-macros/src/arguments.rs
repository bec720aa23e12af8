//! The macro's arguments, each with the span to blame for it.

use std::path::Path;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{
    Error, Ident, Lit, LitBool, LitInt, LitStr, Result, Token, braced, bracketed, parenthesized,
    token,
};
use tiny_atlas_build::__private::module_name;
use tiny_atlas_build::{Generator, Grid};

use crate::path::PathArgument;

const OPTIONS: [&str; 10] = [
    "pixels",
    "fps",
    "grid",
    "margin",
    "spacing",
    "metadata",
    "rename",
    "reload",
    "allow_large",
    "serde",
];

pub(crate) struct Arguments {
    pub(crate) runtime: TokenTree,
    /// Attributes, visibility, `mod` and the name, if the call gives them.
    pub(crate) head: Option<TokenStream>,
    pub(crate) image: PathArgument,
    pub(crate) metadata: Option<PathArgument>,
    pub(crate) grid: Option<Grid>,
    pub(crate) reload: Option<TokenStream>,
    pub(crate) generator: Generator,
    pub(crate) allow_large: bool,
    spans: Vec<(String, Span)>,
    margin: u16,
    spacing: u16,
}

impl Parse for Arguments {
    fn parse(input: ParseStream<'_>) -> Result<Self> {
        let runtime = input.parse()?;
        input.parse::<Token![;]>()?;
        let mut arguments = Self {
            runtime,
            head: head(input)?,
            image: input.parse()?,
            metadata: None,
            grid: None,
            reload: None,
            generator: Generator::new(),
            allow_large: false,
            spans: Vec::new(),
            margin: 0,
            spacing: 0,
        };
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                arguments.option(input)?;
            }
        }
        arguments.check_combination()?;
        let Self { margin, spacing, .. } = arguments;
        arguments.grid = arguments.grid.map(|grid| grid.margin(margin).spacing(spacing));
        Ok(arguments)
    }
}

impl Arguments {
    /// Where `option` was given, if it was.
    pub(crate) fn span_of(&self, option: &str) -> Option<Span> {
        self.spans.iter().find(|(name, _)| name == option).map(|&(_, span)| span)
    }

    fn option(&mut self, input: ParseStream<'_>) -> Result<()> {
        let key = Ident::parse_any(input)?;
        let name = key.to_string();
        if !OPTIONS.contains(&name.as_str()) {
            let message =
                format!("unknown option `{name}`\nhelp: the options are {}", OPTIONS.join(", "));
            return Err(Error::new(key.span(), message));
        }
        if self.span_of(&name).is_some() {
            let help = if name == "pixels" {
                "list formats as `pixels = [rgba8, rgb565]`"
            } else {
                "remove one"
            };
            return Err(Error::new(key.span(), format!("`{name}` is given twice\nhelp: {help}")));
        }
        if name == "reload" && !input.peek(Token![=]) {
            self.reload = Some(quote!(all()));
            self.spans.push((name, key.span()));
            return Ok(());
        }
        if name == "allow_large" || name == "serde" {
            let is_on = switch(input)?;
            if name == "serde" {
                self.generator = std::mem::take(&mut self.generator).serde(is_on);
            } else {
                self.allow_large = is_on;
            }
            self.spans.push((name, key.span()));
            return Ok(());
        }
        input.parse::<Token![=]>()?;
        let span = input.span();
        let generator = std::mem::take(&mut self.generator);
        self.generator = match name.as_str() {
            "pixels" => pixels(input, generator)?,
            "fps" => generator.fps(rate(input)?),
            "rename" => renames(input, generator)?,
            other => {
                match other {
                    "grid" => self.grid = Some(grid(input)?),
                    "margin" => self.margin = pixel_count(input)?,
                    "spacing" => self.spacing = pixel_count(input)?,
                    "metadata" => self.metadata = Some(input.parse()?),
                    _ => self.reload = Some(condition(input)?),
                }
                generator
            }
        };
        self.spans.push((name, span));
        Ok(())
    }

    fn check_combination(&self) -> Result<()> {
        let (span, message) = match (self.span_of("grid"), self.span_of("metadata")) {
            (Some(span), Some(_)) => {
                (Some(span), "`grid` and `metadata` both say where the frames are\nhelp: keep one")
            }
            (None, _) => (
                self.span_of("margin").or(self.span_of("spacing")),
                "`margin` and `spacing` describe a grid\nhelp: add `grid = (width, height)`",
            ),
            _ => return Ok(()),
        };
        span.map_or(Ok(()), |span| Err(Error::new(span, message)))
    }
}

/// Everything up to the first comma, if `mod` is in it. The compiler checks the rest.
pub(crate) fn head(input: ParseStream<'_>) -> Result<Option<TokenStream>> {
    let ahead = input.fork();
    let mut count = 0;
    while !ahead.peek(Token![mod]) {
        if ahead.is_empty() || ahead.peek(Token![,]) {
            return Ok(None);
        }
        ahead.parse::<TokenTree>()?;
        count += 1;
    }
    let before: TokenStream =
        (0..count).map(|_| input.parse::<TokenTree>()).collect::<Result<_>>()?;
    let (keyword, name): (Token![mod], Ident) = (input.parse()?, input.parse()?);
    input.parse::<Token![,]>()?;
    Ok(Some(quote!(#before #keyword #name)))
}

/// The head of a module that is named after its file.
pub(crate) fn default_head(path: &Path, span: Span) -> TokenStream {
    let name =
        Ident::new(&module_name(&path.file_stem().unwrap_or_default().to_string_lossy()), span);
    quote!(mod #name)
}

fn pixels(input: ParseStream<'_>, generator: Generator) -> Result<Generator> {
    let names = if input.peek(token::Bracket) {
        let inside;
        bracketed!(inside in input);
        Vec::from_iter(inside.parse_terminated(Ident::parse, Token![,])?)
    } else {
        vec![input.parse().map_err(|error| {
            Error::new(error.span(), "expected a pixel format, such as `rgba8`")
        })?]
    };
    names.iter().try_fold(generator, |generator, name| {
        let format = name.to_string().parse().map_err(|error| Error::new(name.span(), error))?;
        Ok(generator.pixels(format))
    })
}

/// What follows an option that is on or off: nothing, `= true` or `= false`.
fn switch(input: ParseStream<'_>) -> Result<bool> {
    match input.parse::<Option<Token![=]>>()? {
        Some(_) => Ok(input.parse::<LitBool>()?.value),
        None => Ok(true),
    }
}

fn rate(input: ParseStream<'_>) -> Result<f32> {
    let expected = input.error("expected frames a second, such as `12` or `7.5`");
    match input.parse() {
        Ok(Lit::Int(number)) => number.base10_parse(),
        Ok(Lit::Float(number)) => number.base10_parse(),
        _ => Err(expected),
    }
}

fn pixel_count(input: ParseStream<'_>) -> Result<u16> {
    let expected = input.error("expected a whole number of pixels, from 0 to 65535");
    input.parse::<LitInt>().and_then(|number| number.base10_parse()).map_err(|_| expected)
}

fn grid(input: ParseStream<'_>) -> Result<Grid> {
    let expected = input.error("expected a cell's width and height, such as `(16, 16)`");
    if !input.peek(token::Paren) {
        return Err(expected);
    }
    let inside;
    parenthesized!(inside in input);
    match Vec::from_iter(inside.parse_terminated(pixel_count, Token![,])?)[..] {
        [width, height] => Ok(Grid::new(width, height)),
        _ => Err(expected),
    }
}

fn renames(input: ParseStream<'_>, mut generator: Generator) -> Result<Generator> {
    if !input.peek(token::Brace) {
        return Err(
            input.error("expected names and variants, such as `{ \"big-tree\" => TallTree }`")
        );
    }
    let inside;
    braced!(inside in input);
    let pair = |input: ParseStream<'_>| {
        Ok((input.parse::<LitStr>()?, input.parse::<Token![=>]>()?, input.parse::<Ident>()?))
    };
    for (name, _, variant) in inside.parse_terminated(pair, Token![,])? {
        generator = generator.rename(&name.value(), &variant.to_string());
    }
    Ok(generator)
}

fn condition(input: ParseStream<'_>) -> Result<TokenStream> {
    let expected = input.error("expected a condition, such as `cfg(debug_assertions)`");
    if !(input.parse::<Ident>().is_ok_and(|word| word == "cfg") && input.peek(token::Paren)) {
        return Err(expected);
    }
    let inside;
    parenthesized!(inside in input);
    inside.parse()
}
