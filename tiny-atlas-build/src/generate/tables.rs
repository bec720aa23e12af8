//! The marker type, the pages and the rows.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{ToTokens, quote};
use tiny_atlas_format::rows::Row;

use super::{Context, number};
use crate::sheet::Origin;
use crate::support::error::Result;

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let tables = &context.tables;
    let mut pages = Vec::new();
    for (page, size) in context.sheet.pages.iter().zip(&tables.pages) {
        let png = match context.sheet.origin {
            Origin::Aseprite => Literal::byte_string(&page.png).into_token_stream(),
            _ => context
                .path_literal(&page.path)
                .map(|path| quote!(::core::include_bytes!(#path)))?,
        };
        let [width, height] = size.map(number);
        pages.push(quote!(runtime::Page::new(#width, #height, #png)));
    }
    let sizes = tables.pages.iter().map(|size| size.map(number)).map(|[w, h]| quote!([#w, #h]));
    let [width, height] = tables.pages[0].map(number);
    let scale = Literal::f32_unsuffixed(context.sheet.document.scale.unwrap_or(1.0));
    let (page_count, frame_count) = (number(pages.len()), number(tables.frames.len()));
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
    let origin = origin(context)?;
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

fn table(name: &str, row: TokenStream, rows: &[impl Row]) -> TokenStream {
    let mut bytes = Vec::with_capacity(size_of_val(rows));
    rows.iter().for_each(|row| row.encode(&mut bytes));
    let (name, len, bytes) =
        (Ident::new(name, Span::call_site()), number(rows.len()), Literal::byte_string(&bytes));
    quote!(static #name: [runtime::#row; #len] = runtime::__private::decode(#bytes);)
}

fn origin(context: &Context<'_>) -> Result<TokenStream> {
    // This makes cargo rebuild when the file changes, and adds no bytes.
    let watch = |path: Literal| {
        quote!(
            const _: &[u8] = ::core::include_bytes!(#path);
        )
    };
    Ok(match &context.sheet.origin {
        Origin::Embedded => quote!(),
        Origin::Metadata(path) => watch(context.path_literal(path)?),
        Origin::Aseprite => watch(context.path_literal(context.sheet.path())?),
        Origin::Grid(grid) => {
            let [columns, rows] = grid.shape(context.tables.pages[0])?.map(number);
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
