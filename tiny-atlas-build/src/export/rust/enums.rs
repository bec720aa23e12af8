//! `Anim`, `Frame`, `Slice` and `Event`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tiny_atlas_format::rows::AnimRow;
use tiny_atlas_format::{Animation, Direction};

use super::names::{check_renames, name_table, named_enum};
use super::{Context, code_span};
use crate::support::error::Result;

pub(super) fn generate(context: &Context<'_>) -> Result<TokenStream> {
    let (document, tables) = (&context.sheet.document, &context.tables);
    let own_grid = super::groups::own_grid_name(context);
    let animations = document.animations.iter().zip(&tables.animations);
    let animations = Vec::from_iter(animations.map(|(it, row)| (&*it.name, describe(it, row))));
    let (mut frames, mut frame_rows) = (Vec::new(), Vec::new());
    for (row, frame) in (0..=u16::MAX).zip(&document.frames) {
        if let Some(name) = &frame.name {
            frames.push((&**name, format!(": {}×{}", frame.canvas[0], frame.canvas[1])));
            frame_rows.extend_from_slice(&row.to_le_bytes());
        }
    }
    let slice_note = |name: &String| document.slice_notes.get(name);
    let slices =
        Vec::from_iter(tables.slice_names.iter().map(|name| (&**name, noted(slice_note(name)))));
    let events = Vec::from_iter(tables.event_names.iter().map(|name| (&**name, String::new())));
    let members =
        document.casts.iter().flat_map(|it| [&it.actors, &it.states, &it.facings]).flatten();
    let groups =
        document.grids.iter().map(|it| &it.name).chain(document.fonts.iter().map(|it| &it.name));
    let names = [&animations, &frames, &slices, &events].into_iter().flatten().map(|it| it.0);
    check_renames(
        context,
        names.chain(own_grid.as_deref()).chain(members.chain(groups).map(String::as_str)),
    )?;

    let anim_notes = notes(document.animations.iter().map(|it| it.note.as_ref()));
    let slice_notes = notes(tables.slice_names.iter().map(slice_note));
    let frame_rows = Literal::byte_string(&frame_rows);
    let note_use = super::reload::note_use(context);
    let anim = named_enum(context, "Anim", ("sheet's named", "animations"), &animations)?;
    let frame = named_enum(context, "Frame", ("sheet's named", "frames"), &frames)?;
    let slice = named_enum(context, "Slice", ("sheet's named", "slices"), &slices)?;
    let event = named_enum(context, "Event", ("sheet's named", "events"), &events)?;
    Ok(quote! {
        #anim

        impl Anim {
            /// Its number of frames.
            pub const fn len(self) -> usize {
                ANIM_ROWS[self as usize].frame_count() as usize
            }

            /// Its frame `index`, counting from 0 and round again past the last.
            pub const fn frame(self, index: usize) -> runtime::FrameId<Sheet> {
                runtime::__private::animation_frame(&ANIM_ROWS[self as usize], index)
            }

            /// The frame that shows at `time` after its start.
            pub fn frame_at(self, time: ::core::time::Duration) -> runtime::FrameId<Sheet> {
                runtime::Player::frame_at(self, time)
            }

            #anim_notes
        }

        impl runtime::AnimKey for Anim {
            type Sheet = Sheet;

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        #frame

        impl Frame {
            /// Its row in [`FRAMES`], typed.
            pub const fn id(self) -> runtime::FrameId<Sheet> {
                runtime::__private::named_frame(#frame_rows, self as usize)
            }

            /// Where `slice` is on its untrimmed canvas, if it has that slice.
            pub fn slice(self, slice: Slice) -> Option<runtime::SliceArea> {
                runtime::FrameId::from(self).slice(slice)
            }
        }

        impl From<Frame> for runtime::FrameId<Sheet> {
            #[inline]
            fn from(frame: Frame) -> Self {
                #note_use
                frame.id()
            }
        }

        #slice

        impl Slice {
            #slice_notes
        }

        impl runtime::SliceKey for Slice {
            type Sheet = Sheet;

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        #event
    })
}

fn notes<'a>(notes: impl Iterator<Item = Option<&'a String>>) -> TokenStream {
    let table = name_table(notes.map(|note| note.map_or("", String::as_str)));
    quote! {
        /// The artist's text on it, which may be empty.
        pub const fn user_data(self) -> &'static str {
            #table.get(self as usize)
        }
    }
}

fn noted(note: Option<&String>) -> String {
    note.map(|note| format!(", noted {}", code_span(note))).unwrap_or_default()
}

fn describe(animation: &Animation, row: &AnimRow) -> String {
    let ([width, height], frames) = (animation.size, row.frame_count());
    let (plural, ms) =
        (if frames == 1 { "" } else { "s" }, (row.total_nanos() + 500_000) / 1_000_000);
    let direction = match animation.direction {
        Direction::Forward => String::new(),
        other => format!(", {}", other.name().replace('_', " ")),
    };
    let repeat = match animation.repeat {
        0 => "loops".into(),
        1 => "plays once".into(),
        passes => format!("makes {passes} passes"),
    };
    let note = noted(animation.note.as_ref());
    format!(": {width}×{height}, {frames} frame{plural}, {ms} ms{direction}, {repeat}{note}")
}
