/// The frames and animations of `"dots.png"`.
#[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_pub)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
pub mod grid {
    use ::tiny_atlas::__private::runtime;
    /// Marks this sheet's frames, sprites and textures, so that they mix with no other's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Sheet;
    impl runtime::Sheet for Sheet {
        const PAGES: &'static [runtime::Page<'static>] = PAGES;
        const FRAME_COUNT: usize = 2;
        type Event = Event;
        const EVENTS: &'static [Event] = &Event::ALL;
        #[inline(always)]
        fn tables() -> runtime::Tables<'static> {
            TABLES
        }
    }
    /// Each page's size and PNG bytes.
    pub const PAGES: &[runtime::Page<'static>] = &PAGE_FILES;
    /// The first page's width.
    pub const WIDTH: u32 = 4;
    /// The first page's height.
    pub const HEIGHT: u32 = 2;
    /// The first page's PNG bytes.
    pub const PNG: &[u8] = PAGE_FILES[0].png;
    /// Where each frame is.
    pub const FRAMES: &[runtime::FrameRow] = &FRAME_ROWS;
    const TABLES: runtime::Tables<'static> = runtime::Tables::new(
        &[[4, 2]],
        &FRAME_ROWS,
        &ANIM_ROWS,
        &SLICE_ROWS,
        &EVENT_ROWS,
        &BORDER_ROWS,
    );
    static PAGE_FILES: [runtime::Page<'static>; 1] = [
        runtime::Page::new(4, 2, ::core::include_bytes!("dots.png")),
    ];
    static FRAME_ROWS: [runtime::FrameRow; 2] = runtime::__private::decode(
        b"\0\0\0\0\x02\0\x02\0\0\0\0\0\x02\0\x02\0\0\0\0\0d\0\0\0\x02\0\0\0\x02\0\x02\0\0\0\0\0\x02\0\x02\0\0\0\0\0d\0\0\0",
    );
    static ANIM_ROWS: [runtime::AnimRow; 0] = runtime::__private::decode(b"");
    static SLICE_ROWS: [runtime::__private::SliceRow; 0] = runtime::__private::decode(
        b"",
    );
    static EVENT_ROWS: [runtime::__private::EventRow; 0] = runtime::__private::decode(
        b"",
    );
    static BORDER_ROWS: [runtime::__private::BorderRow; 0] = runtime::__private::decode(
        b"",
    );
    /// The number of cells across.
    pub const COLUMNS: usize = 2;
    /// The number of cells down.
    pub const ROWS: usize = 1;
    /// The frame in a cell, counting from 0 at the top left.
    ///
    /// # Panics
    /// If the cell is outside the grid, which in a constant is a compile error.
    #[track_caller]
    pub const fn cell(column: usize, row: usize) -> runtime::FrameId<Sheet> {
        runtime::__private::cell(column, row, COLUMNS, ROWS)
    }
    /// The sheet's named animations.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Anim {}
    impl Anim {
        /// Every one, in order.
        pub const ALL: [Self; 0] = [];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "",
            b"",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Anim {
        const EVERY: &'static [Self] = &[];
    }
    impl ::core::fmt::Debug for Anim {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(runtime::__private::Names::new("", b"").get(*self as usize))
        }
    }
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
        /// The artist's text on it, which may be empty.
        pub const fn user_data(self) -> &'static str {
            runtime::__private::Names::new("", b"").get(self as usize)
        }
    }
    impl runtime::AnimKey for Anim {
        type Sheet = Sheet;
        #[inline]
        fn index(self) -> usize {
            self as usize
        }
    }
    /// The sheet's named frames.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Frame {}
    impl Frame {
        /// Every one, in order.
        pub const ALL: [Self; 0] = [];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "",
            b"",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Frame {
        const EVERY: &'static [Self] = &[];
    }
    impl ::core::fmt::Debug for Frame {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(runtime::__private::Names::new("", b"").get(*self as usize))
        }
    }
    impl Frame {
        /// Its row in [`FRAMES`], typed.
        pub const fn id(self) -> runtime::FrameId<Sheet> {
            runtime::__private::named_frame(b"", self as usize)
        }
        /// Where `slice` is on its untrimmed canvas, if it has that slice.
        pub fn slice(self, slice: Slice) -> Option<runtime::SliceArea> {
            runtime::FrameId::from(self).slice(slice)
        }
    }
    impl From<Frame> for runtime::FrameId<Sheet> {
        #[inline]
        fn from(frame: Frame) -> Self {
            frame.id()
        }
    }
    /// The sheet's named slices.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Slice {}
    impl Slice {
        /// Every one, in order.
        pub const ALL: [Self; 0] = [];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "",
            b"",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Slice {
        const EVERY: &'static [Self] = &[];
    }
    impl ::core::fmt::Debug for Slice {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(runtime::__private::Names::new("", b"").get(*self as usize))
        }
    }
    impl Slice {
        /// The artist's text on it, which may be empty.
        pub const fn user_data(self) -> &'static str {
            runtime::__private::Names::new("", b"").get(self as usize)
        }
    }
    impl runtime::SliceKey for Slice {
        type Sheet = Sheet;
        #[inline]
        fn index(self) -> usize {
            self as usize
        }
    }
    /// The sheet's named events.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Event {}
    impl Event {
        /// Every one, in order.
        pub const ALL: [Self; 0] = [];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "",
            b"",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Event {
        const EVERY: &'static [Self] = &[];
    }
    impl ::core::fmt::Debug for Event {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(runtime::__private::Names::new("", b"").get(*self as usize))
        }
    }
    /// Every page as `mono`.
    pub static PIXELS_MONO: runtime::Texture<
        Sheet,
        runtime::pixels::Indexed<'static, 1>,
        [runtime::pixels::Indexed<'static, 1>; 1],
    > = runtime::Texture::from_array({
        const PALETTE: &[runtime::Color] = &[
            runtime::Color::CLEAR,
            runtime::Color::rgb(255, 0, 0),
        ];
        [runtime::pixels::Indexed::compiled(b"\xB9", [4, 2], PALETTE)]
    });
    #[allow(unused_imports)]
    pub use self::PIXELS_MONO as PIXELS;
}
