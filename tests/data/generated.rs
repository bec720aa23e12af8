/// The frames and animations of `"slice.png"`.
#[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_pub)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
pub mod slice {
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
    pub const WIDTH: u32 = 64;
    /// The first page's height.
    pub const HEIGHT: u32 = 64;
    /// The first page's PNG bytes.
    pub const PNG: &[u8] = PAGE_FILES[0].png;
    /// Where each frame is.
    pub const FRAMES: &[runtime::FrameRow] = &FRAME_ROWS;
    const TABLES: runtime::Tables<'static> = runtime::Tables::new(
        &[[64, 64]],
        &FRAME_ROWS,
        &ANIM_ROWS,
        &SLICE_ROWS,
        &EVENT_ROWS,
        &BORDER_ROWS,
    );
    static PAGE_FILES: [runtime::Page<'static>; 1] = [
        runtime::Page::new(64, 64, ::core::include_bytes!("sheets/slice.png")),
    ];
    static FRAME_ROWS: [runtime::FrameRow; 2] = runtime::__private::decode(
        b"\0\0\0\0\x08\0\x08\0\0\0\0\0\x08\0\x08\0\0\0\0\0d\0\0\0\x08\0\0\0\x06\0\x04\0\x01\0\x02\0\x08\0\x08\0\0\0\0\0d\0\0\x01",
    );
    static ANIM_ROWS: [runtime::AnimRow; 1] = runtime::__private::decode(
        b"\0\0\x01\0\x08\0\x08\0\0\0\x04\0\0\xE1\xF5\x05\0\0\0\0",
    );
    static SLICE_ROWS: [runtime::__private::SliceRow; 1] = runtime::__private::decode(
        b"\0\0\0\0\x01\0\x03\0\xFF\xFF\x02\0\x07\0\x08\0\x02\0\x02\0\x04\0\x04\0\x01\0\x07\0",
    );
    static EVENT_ROWS: [runtime::__private::EventRow; 0] = runtime::__private::decode(
        b"",
    );
    static BORDER_ROWS: [runtime::__private::BorderRow; 0] = runtime::__private::decode(
        b"",
    );
    /// The sheet's named animations.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
    pub enum Anim {
        /// `"both"`: 8×8, 2 frames, 200 ms, loops
        Both,
    }
    impl Anim {
        /// Every one, in order.
        pub const ALL: [Self; 1] = [Self::Both];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "both",
            b"\x04\0\0\0",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"\0\0", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Anim {
        const EVERY: &'static [Self] = &[Self::Both];
    }
    impl ::core::fmt::Debug for Anim {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(
                runtime::__private::Names::new("Both", b"\x04\0\0\0").get(*self as usize),
            )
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
            runtime::__private::Names::new("", b"\0\0\0\0").get(self as usize)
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
    pub enum Frame {
        /// `"one"`: 8×8
        One,
        /// `"two"`: 8×8
        Two,
    }
    impl Frame {
        /// Every one, in order.
        pub const ALL: [Self; 2] = [Self::One, Self::Two];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "onetwo",
            b"\x03\0\0\0\x06\0\0\0",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"\0\0\x01\0", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Frame {
        const EVERY: &'static [Self] = &[Self::One, Self::Two];
    }
    impl ::core::fmt::Debug for Frame {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(
                runtime::__private::Names::new("OneTwo", b"\x03\0\0\0\x06\0\0\0")
                    .get(*self as usize),
            )
        }
    }
    impl Frame {
        /// Its row in [`FRAMES`], typed.
        pub const fn id(self) -> runtime::FrameId<Sheet> {
            runtime::__private::named_frame(b"\0\0\x01\0", self as usize)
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
    pub enum Slice {
        /// `"panel"`
        Panel,
    }
    impl Slice {
        /// Every one, in order.
        pub const ALL: [Self; 1] = [Self::Panel];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "panel",
            b"\x05\0\0\0",
        );
        /// Its name in the sheet.
        pub const fn name(self) -> &'static str {
            Self::__NAMES.get(self as usize)
        }
        /// The one that has this name in the sheet.
        pub const fn from_name(name: &str) -> Option<Self> {
            match Self::__NAMES.find(b"\0\0", name) {
                Some(index) => Some(runtime::__private::variant(index)),
                None => None,
            }
        }
    }
    impl runtime::__private::Variants for Slice {
        const EVERY: &'static [Self] = &[Self::Panel];
    }
    impl ::core::fmt::Debug for Slice {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(
                runtime::__private::Names::new("Panel", b"\x05\0\0\0")
                    .get(*self as usize),
            )
        }
    }
    impl Slice {
        /// The artist's text on it, which may be empty.
        pub const fn user_data(self) -> &'static str {
            runtime::__private::Names::new("", b"\0\0\0\0").get(self as usize)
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
    /// Every page as `indexed8`.
    pub static PIXELS_INDEXED8: runtime::Texture<
        Sheet,
        runtime::pixels::Indexed<'static, 8>,
        [runtime::pixels::Indexed<'static, 8>; 1],
    > = runtime::Texture::from_array({
        const PALETTE: &[runtime::Color] = &[
            runtime::Color::rgb(0, 0, 128),
            runtime::Color::rgb(16, 0, 128),
            runtime::Color::rgb(32, 0, 128),
            runtime::Color::rgb(48, 0, 128),
            runtime::Color::rgb(0, 32, 128),
            runtime::Color::rgb(64, 0, 128),
            runtime::Color::rgb(16, 32, 128),
            runtime::Color::rgb(80, 0, 128),
            runtime::Color::rgb(32, 32, 128),
            runtime::Color::rgb(96, 0, 128),
            runtime::Color::rgb(48, 32, 128),
            runtime::Color::rgb(112, 0, 128),
            runtime::Color::rgb(0, 64, 128),
            runtime::Color::rgb(64, 32, 128),
            runtime::Color::rgb(128, 0, 128),
            runtime::Color::rgb(16, 64, 128),
            runtime::Color::rgb(80, 32, 128),
            runtime::Color::rgb(144, 0, 128),
            runtime::Color::rgb(32, 64, 128),
            runtime::Color::rgb(96, 32, 128),
            runtime::Color::rgb(160, 0, 128),
            runtime::Color::rgb(48, 64, 128),
            runtime::Color::rgb(112, 32, 128),
            runtime::Color::rgb(176, 0, 128),
            runtime::Color::rgb(0, 96, 128),
            runtime::Color::rgb(64, 64, 128),
            runtime::Color::rgb(128, 32, 128),
            runtime::Color::rgb(16, 96, 128),
            runtime::Color::rgb(80, 64, 128),
            runtime::Color::rgb(144, 32, 128),
            runtime::Color::rgb(32, 96, 128),
            runtime::Color::rgb(96, 64, 128),
            runtime::Color::rgb(160, 32, 128),
            runtime::Color::rgb(48, 96, 128),
            runtime::Color::rgb(112, 64, 128),
            runtime::Color::rgb(176, 32, 128),
            runtime::Color::rgb(0, 128, 128),
            runtime::Color::rgb(64, 96, 128),
            runtime::Color::rgb(128, 64, 128),
            runtime::Color::rgb(16, 128, 128),
            runtime::Color::rgb(80, 96, 128),
            runtime::Color::rgb(144, 64, 128),
            runtime::Color::rgb(32, 128, 128),
            runtime::Color::rgb(96, 96, 128),
            runtime::Color::rgb(160, 64, 128),
            runtime::Color::rgb(48, 128, 128),
            runtime::Color::rgb(112, 96, 128),
            runtime::Color::rgb(176, 64, 128),
            runtime::Color::rgb(0, 160, 128),
            runtime::Color::rgb(64, 128, 128),
            runtime::Color::rgb(128, 96, 128),
            runtime::Color::rgb(16, 160, 128),
            runtime::Color::rgb(80, 128, 128),
            runtime::Color::rgb(144, 96, 128),
            runtime::Color::rgb(32, 160, 128),
            runtime::Color::rgb(96, 128, 128),
            runtime::Color::rgb(160, 96, 128),
            runtime::Color::rgb(48, 160, 128),
            runtime::Color::rgb(112, 128, 128),
            runtime::Color::rgb(176, 96, 128),
            runtime::Color::rgb(0, 192, 128),
            runtime::Color::rgb(64, 160, 128),
            runtime::Color::rgb(128, 128, 128),
            runtime::Color::rgb(16, 192, 128),
            runtime::Color::rgb(80, 160, 128),
            runtime::Color::rgb(144, 128, 128),
            runtime::Color::rgb(32, 192, 128),
            runtime::Color::rgb(96, 160, 128),
            runtime::Color::rgb(160, 128, 128),
            runtime::Color::rgb(48, 192, 128),
            runtime::Color::rgb(112, 160, 128),
            runtime::Color::rgb(176, 128, 128),
            runtime::Color::rgb(0, 224, 128),
            runtime::Color::rgb(64, 192, 128),
            runtime::Color::rgb(128, 160, 128),
            runtime::Color::rgb(16, 224, 128),
            runtime::Color::rgb(80, 192, 128),
            runtime::Color::rgb(144, 160, 128),
            runtime::Color::rgb(32, 224, 128),
            runtime::Color::rgb(96, 192, 128),
            runtime::Color::rgb(160, 160, 128),
            runtime::Color::rgb(48, 224, 128),
            runtime::Color::rgb(112, 192, 128),
            runtime::Color::rgb(176, 160, 128),
            runtime::Color::rgb(64, 224, 128),
            runtime::Color::rgb(80, 224, 128),
            runtime::Color::rgb(96, 224, 128),
            runtime::Color::rgb(112, 224, 128),
        ];
        [
            runtime::pixels::Indexed::compiled(
                b"\0\x01\x02\x03\x05\x07\t\x0B\x0E\x11\x14\x17\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x04\x06\x08\n\r\x10\x13\x16\x1A\x1D #\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x0C\x0F\x12\x15\x19\x1C\x1F\"&),/\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x18\x1B\x1E!%(+.258;\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0$'*-147:>ADG\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x000369=@CFJMPS\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0<?BEILOR\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0HKNQTUVW\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
                [64, 64],
                PALETTE,
            ),
        ]
    });
    #[allow(unused_imports)]
    pub use self::PIXELS_INDEXED8 as PIXELS;
}
