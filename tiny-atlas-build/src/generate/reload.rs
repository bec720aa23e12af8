//! The hooks for `tiny-atlas-reload`, which exist only where the macro's `reload` asks for them.

use proc_macro2::TokenStream;
use quote::quote;
use tiny_atlas_format::{Document, Frame, MAX_FRAMES};

use super::{Context, PixelFormat, absolute_literal, number};
use crate::sheet::Origin;
use crate::support::error::{Error, Result};
use crate::support::limits::Limits;
use crate::{Cast, Sheet};

/// The sheet with copies of the rows that two animations, or an animation and a grid, would share.
///
/// A constant such as `Anim::Run.frame(0)` is a row, and a reload may move one of its users but not the other.
pub(super) fn with_own_rows(sheet: &Sheet) -> Result<Sheet> {
    let mut sheet = sheet.clone();
    let Document { frames, animations, grids, .. } = &mut sheet.document;
    let mut is_taken = vec![false; frames.len()];
    let mut copy = |row: usize| {
        if frames.len() == MAX_FRAMES {
            let cause =
                format!("with a row for each use of a frame, it is over the limit of {MAX_FRAMES}");
            return Err(Error::limit(cause, "split it up while you reload").of_option("reload"));
        }
        let mut frame: Frame = frames[row].clone();
        frame.name = None;
        frames.push(frame);
        Ok((frames.len() - 1) as u16)
    };
    // A frame's name stays with the innermost animation.
    let mut inner_first = Vec::from_iter(animations);
    inner_first.sort_by_key(|animation| animation.frames().count());
    for animation in inner_first {
        if is_taken[animation.frames()].contains(&true) {
            let rows = animation.frames().map(&mut copy).collect::<Result<Vec<_>>>()?;
            animation.start = rows[0];
            animation.end = rows[rows.len() - 1];
        } else {
            is_taken[animation.frames()].fill(true);
        }
    }
    for cell in grids.iter_mut().flat_map(|grid| &mut grid.cells) {
        if std::mem::replace(&mut is_taken[usize::from(*cell)], true) {
            *cell = copy(usize::from(*cell))?;
        }
    }
    Ok(sheet)
}

/// The functions of `Sheet` that a reload redirects.
pub(super) fn sheet_items(context: &Context<'_>) -> TokenStream {
    let compiled = quote! {
        #[inline(always)]
        fn tables() -> runtime::Tables<'static> {
            TABLES
        }
    };
    let Some(condition) = &context.reload else { return compiled };
    quote! {
        #[cfg(not(#condition))]
        #compiled

        #[cfg(#condition)]
        fn tables() -> runtime::Tables<'static> {
            LIVE.tables()
        }

        #[cfg(#condition)]
        fn with_pages<R>(read: impl FnOnce(&[runtime::Page<'_>]) -> R) -> R {
            LIVE.with_pages(read)
        }
    }
}

/// Tells a reload that the program has used `frame`, so that it may not go.
pub(super) fn note_use(context: &Context<'_>) -> Option<TokenStream> {
    let condition = context.reload.as_ref()?;
    Some(quote! {
        #[cfg(#condition)]
        LIVE.note_use(frame.id().index());
    })
}

/// The body of a function that gives the levels' words, which are `compiled` until the sheet reloads.
pub(super) fn level_words(context: &Context<'_>, compiled: &TokenStream) -> TokenStream {
    let Some(condition) = &context.reload else { return compiled.clone() };
    quote! {
        #[cfg(#condition)]
        if let Some(words) = super::LIVE.level_words() {
            return runtime::__private::Words(words);
        }
        #compiled
    }
}

/// A static of RGBA pixels, and the type and value that it has while the sheet reloads.
pub(super) fn live_pixels(compiled: &TokenStream) -> (TokenStream, TokenStream) {
    let pixels = quote!(::tiny_atlas_reload::__private::LivePixels);
    let kind = quote!(runtime::Texture<Sheet, ::tiny_atlas_reload::__private::LivePage, #pixels>);
    (kind, quote!(runtime::Texture::from_storage(#pixels::new(&LIVE, &#compiled))))
}

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let Some(condition) = &context.reload else { return Ok(quote!()) };
    if let Some(format) =
        context.options.pixels.iter().find(|&&format| format != PixelFormat::Rgba8)
    {
        let cause = format!("`{format}` pixels are made at compile time, so cannot reload");
        return Err(Error::new(cause, "use `pixels = rgba8` while you reload").of_option("reload"));
    }
    let path = absolute_literal(context.sheet.path())?;
    let origin = match &context.sheet.origin {
        Origin::Embedded | Origin::Aseprite => quote!(Embedded),
        Origin::Metadata(path) => {
            let path = absolute_literal(path)?;
            quote!(Metadata(#path))
        }
        Origin::Grid(grid) => {
            let numbers = [grid.cell[0], grid.cell[1], grid.margin, grid.spacing].map(number);
            quote!(Grid([#(#numbers),*]))
        }
    };
    let fps = context.options.fps.map_or(quote!(None), |fps| quote!(Some(#fps)));
    let allow_large = context.sheet.limits == Limits::AllowLarge;
    let grids = &context.names.grids.names;
    let fonts = &context.names.fonts.names;
    let casts = context.sheet.document.casts.iter().map(|cast| {
        let Cast { name, actors, states, facings, .. } = cast;
        quote!(CompiledCast { name: #name, actors: &[#(#actors),*], states: &[#(#states),*], facings: &[#(#facings),*] })
    });
    Ok(quote! {
        #[cfg(#condition)]
        static LIVE: ::tiny_atlas_reload::__private::Live = {
            #[allow(unused_imports)]
            use ::tiny_atlas_reload::__private::{Compiled, CompiledCast, Live, Origin};
            Live::new(Compiled {
                path: #path,
                origin: Origin::#origin,
                allow_large: #allow_large,
                fps: #fps,
                tables: TABLES,
                pages: PAGES,
                frames: || Frame::ALL.iter().map(|it| (it.name(), it.id().index())).collect(),
                animations: || Anim::ALL.iter().map(|it| it.name()).collect(),
                slices: || Slice::ALL.iter().map(|it| it.name()).collect(),
                events: || Event::ALL.iter().map(|it| it.name()).collect(),
                casts: &[#(#casts),*],
                grids: &[#(#grids),*],
                fonts: &[#(#fonts),*],
            })
        };

        #[cfg(#condition)]
        impl ::tiny_atlas_reload::Reload for Sheet {
            fn live() -> &'static ::tiny_atlas_reload::__private::Live {
                &LIVE
            }
        }

        /// Takes up art that has been saved since the last call, and says whether there was any.
        /// Call it once a frame. Where the art is broken, it prints why and changes nothing.
        pub fn reload() -> bool {
            #[cfg(#condition)]
            return LIVE.poll_and_report();
            false
        }
    })
}
