//! `Anim`, `Frame`, `Slice` and `Event`.

use proc_macro2::{Literal, TokenStream};
use quote::quote;
use tiny_atlas_format::rows::AnimRow;
use tiny_atlas_format::{Animation, Direction};

use super::named_enum::{name_table, named_enum};
use super::{Context, code_span};

pub(super) fn generate(context: &Context<'_>) -> TokenStream {
    let Context { names, tables, .. } = context;
    let document = &context.sheet.document;
    let mut canvases = Vec::new();
    let mut frame_rows = Vec::new();
    for (row, frame) in (0..=u16::MAX).zip(&document.frames) {
        if frame.name.is_some() {
            canvases.push(frame.canvas);
            frame_rows.extend_from_slice(&row.to_le_bytes());
        }
    }
    let frame_rows = Literal::byte_string(&frame_rows);
    let slice_note = |name: &str| document.slice_notes.get(name);
    let anim_notes = notes(document.animations.iter().map(|it| it.note.as_ref()));
    let slice_notes = notes(names.slices.names.iter().copied().map(slice_note));
    let note_use = super::reload::note_use(context);

    let anim = named_enum(context, &names.animations, |at| {
        describe(&document.animations[at], &tables.animations[at])
    });
    let frame = named_enum(context, &names.frames, |at| {
        format!(": {}×{}", canvases[at][0], canvases[at][1])
    });
    let slice = named_enum(context, &names.slices, |at| noted(slice_note(names.slices.names[at])));
    let event = named_enum(context, &names.events, |_| String::new());
    quote! {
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

        impl runtime::generic::AnimKey for Anim {
            type Sheet = Sheet;
            type Frame = runtime::FrameId<Sheet>;

            #[inline]
            fn show(self, frame: runtime::FrameId<Sheet>) -> runtime::FrameId<Sheet> {
                frame
            }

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

        impl runtime::generic::SliceKey for Slice {
            type Sheet = Sheet;

            #[inline]
            fn index(self) -> usize {
                self as usize
            }
        }

        #event
    }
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
    let [width, height] = animation.size;
    let frames = row.frame_count();
    let plural = if frames == 1 { "" } else { "s" };
    let ms = (row.total_nanos() + 500_000) / 1_000_000;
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
