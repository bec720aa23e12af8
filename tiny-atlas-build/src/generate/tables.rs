//! The marker type, the pages and the rows.

use std::path::PathBuf;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use tiny_atlas_format::rows::Row;

use super::{Context, Part, absolute_literal, number};
use crate::image::png::Outline;
use crate::sheet::{Origin, SheetPage};
use crate::support::error::{Error, Result};

pub(super) fn generate(context: &Context<'_>, parts: &mut Vec<Part>) -> Result<TokenStream> {
    let tables = &context.tables;
    let mut pages = Vec::new();
    for (page, size) in context.sheet.pages.iter().zip(&tables.pages) {
        let png = page_bytes(context, page)?;
        let [width, height] = size.map(number);
        pages.push(quote!(runtime::Page::new(#width, #height, #png)));
    }
    let sizes = tables.pages.iter().map(|size| size.map(number)).map(|[w, h]| quote!([#w, #h]));
    let [width, height] = tables.pages[0].map(number);
    let scale = Literal::f32_unsuffixed(context.sheet.document.scale.unwrap_or(1.0));
    let page_count = number(pages.len());
    let frame_count = number(tables.frames.len());
    let rows = [
        table("FRAME_ROWS", quote!(FrameRow), &tables.frames),
        table("ANIM_ROWS", quote!(AnimRow), &tables.animations),
        table("SLICE_ROWS", quote!(__private::SliceRow), &tables.slices),
        table("EVENT_ROWS", quote!(__private::EventRow), &tables.events),
        table("BORDER_ROWS", quote!(__private::BorderRow), &tables.borders),
    ];
    let [casts, grids, fonts] = [&tables.casts, &tables.grids, &tables.fonts].map(|tables| {
        let tables = tables.iter().map(|bytes| Literal::byte_string(bytes));
        quote!(&[#(#tables),*])
    });
    let bytes = |tables: &[Vec<u8>]| tables.iter().map(Vec::len).sum::<usize>();
    parts.extend(
        [
            ("frames", size_of_val(&*tables.frames)),
            ("animations", size_of_val(&*tables.animations)),
            (
                "slices, events and borders",
                size_of_val(&*tables.slices)
                    + size_of_val(&*tables.events)
                    + size_of_val(&*tables.borders),
            ),
            (
                "casts, grids and fonts",
                bytes(&tables.casts) + bytes(&tables.grids) + bytes(&tables.fonts),
            ),
        ]
        .map(|(what, bytes)| (what.into(), bytes)),
    );
    let origin = origin(context)?;
    let visits = visits(context);
    let redirected = super::reload::sheet_items(context);
    Ok(quote! {
        /// Marks this sheet's frames, sprites and textures, so that they mix with no other's.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub struct Sheet;

        impl runtime::Sheet for Sheet {
            const PAGES: &'static [runtime::Page<'static>] = PAGES;
            const FRAME_COUNT: usize = #frame_count;
            type Event = Event;
            const EVENTS: &'static [Event] = &Event::ALL;
            #redirected

            fn visit_keys(visitor: &mut impl runtime::__private::KeyVisitor<Self>) {
                #visits
            }
        }

        /// Each page's size and PNG bytes.
        pub const PAGES: &[runtime::Page<'static>] = &PAGE_FILES;
        /// The first page's width.
        pub const WIDTH: u32 = #width;
        /// The first page's height.
        pub const HEIGHT: u32 = #height;
        /// The sheet's pixels to one of the art as it was drawn.
        pub const SCALE: f32 = #scale;
        /// The first page's PNG bytes.
        pub const PNG: &[u8] = PAGE_FILES[0].png;
        /// Where each frame is.
        pub const FRAMES: &[runtime::FrameRow] = &FRAME_ROWS;

        const TABLES: runtime::Tables<'static> = runtime::Tables::new(
            &[#(#sizes),*], &FRAME_ROWS, &ANIM_ROWS, &SLICE_ROWS, &EVENT_ROWS, &BORDER_ROWS,
            [#casts, #grids, #fonts],
        );
        static PAGE_FILES: [runtime::Page<'static>; #page_count] = [#(#pages),*];
        #(#rows)*
        #origin
    })
}

/// A call for each of the sheet's enums.
fn visits(context: &Context<'_>) -> TokenStream {
    let names = &context.names;
    let grids = (!names.grids.names.is_empty()).then(|| quote!(visitor.grid::<Grid>();));
    let fonts = (!names.fonts.names.is_empty()).then(|| quote!(visitor.font::<Font>();));
    let casts = names.casts.iter().map(|it| Ident::new(&it.module, Span::call_site()));
    let levels = (!context.sheet.levels().is_empty())
        .then(|| quote!(visitor.level::<self::levels::Level>();));
    quote! {
        visitor.frame::<Frame>();
        visitor.anim::<Anim>();
        visitor.slice::<Slice>();
        #grids
        #fonts
        #(visitor.actor::<self::#casts::Actor>();)*
        #levels
    }
}

fn table(name: &str, row: TokenStream, rows: &[impl Row]) -> TokenStream {
    let mut bytes = Vec::with_capacity(size_of_val(rows));
    rows.iter().for_each(|row| row.encode(&mut bytes));
    let name = Ident::new(name, Span::call_site());
    let len = number(rows.len());
    let bytes = Literal::byte_string(&bytes);
    quote!(static #name: [runtime::#row; #len] = runtime::__private::decode(#bytes);)
}

/// An expression for a page's file.
fn page_bytes(context: &Context<'_>, page: &SheetPage) -> Result<TokenStream> {
    let is_on_disk = !matches!(context.sheet.origin, Origin::Aseprite);
    let Some(path) = context.path_literal(&page.path)?.filter(|_| is_on_disk) else {
        return Ok(Literal::byte_string(&page.png).into_token_stream());
    };
    if context.is_macro {
        return Ok(quote!(::core::include_bytes!(#path)));
    }
    // Saved code must not draw a later sheet with the tables or the pixels of this one.
    let checksums = Outline::read(&page.png)?.checksums(!context.options.pixels.is_empty());
    let checksums = checksums
        .into_iter()
        .map(|(at, crc)| [number(at), number(crc)])
        .map(|[at, crc]| quote!((#at, #crc)));
    Ok(quote!(runtime::__private::unchanged(::core::include_bytes!(#path), &[#(#checksums),*])))
}

fn origin(context: &Context<'_>) -> Result<TokenStream> {
    // This makes cargo expand the macro again when one of the files changes, and adds no bytes.
    let watch = |paths: &[PathBuf]| {
        let watched = paths.iter().filter(|_| context.is_macro).map(|path| absolute_literal(path));
        let watched = watched.collect::<Result<Vec<_>>>()?;
        Ok::<_, Error>(quote!(#(const _: &[u8] = ::core::include_bytes!(#watched);)*))
    };
    Ok(match &context.sheet.origin {
        Origin::Embedded => quote!(),
        Origin::Metadata(path) => watch(std::slice::from_ref(path))?,
        Origin::Aseprite => watch(&context.sheet.sources)?,
        Origin::Grid(grid) => {
            let [columns, rows] = grid.shape.map(number);
            quote! {
                /// The number of cells across.
                pub const COLUMNS: usize = #columns;
                /// The number of cells down.
                pub const ROWS: usize = #rows;

                /// The frame in a cell, counting from 0 at the top left.
                ///
                /// # Panics
                /// If the cell is outside the grid, which in a constant is a compile error.
                #[track_caller]
                pub const fn cell(column: usize, row: usize) -> runtime::FrameId<Sheet> {
                    runtime::__private::cell(column, row, COLUMNS, ROWS)
                }
            }
        }
    })
}
