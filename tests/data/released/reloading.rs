/// The frames and animations of `"boot.png"`.
#[allow(dead_code, non_camel_case_types, unreachable_code, unreachable_pub)]
#[allow(clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
pub mod reloading {
    use ::tiny_atlas::__private::runtime;
    /// Marks this sheet's frames, sprites and textures, so that they mix with no other's.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Sheet;
    impl runtime::Sheet for Sheet {
        const PAGES: &'static [runtime::Page<'static>] = PAGES;
        const FRAME_COUNT: usize = 2;
        type Event = Event;
        const EVENTS: &'static [Event] = &Event::ALL;
        #[cfg(not(all()))]
        #[inline(always)]
        fn tables() -> runtime::Tables<'static> {
            TABLES
        }
        #[cfg(all())]
        fn tables() -> runtime::Tables<'static> {
            LIVE.tables()
        }
        #[cfg(all())]
        fn with_pages<R>(read: impl FnOnce(&[runtime::Page<'_>]) -> R) -> R {
            LIVE.with_pages(read)
        }
    }
    /// Each page's size and PNG bytes.
    pub const PAGES: &[runtime::Page<'static>] = &PAGE_FILES;
    /// The first page's width.
    pub const WIDTH: u32 = 9;
    /// The first page's height.
    pub const HEIGHT: u32 = 4;
    /// The first page's PNG bytes.
    pub const PNG: &[u8] = PAGE_FILES[0].png;
    /// Where each frame is.
    pub const FRAMES: &[runtime::FrameRow] = &FRAME_ROWS;
    const TABLES: runtime::Tables<'static> = runtime::Tables::new(
        &[[9, 4]],
        &FRAME_ROWS,
        &ANIM_ROWS,
        &SLICE_ROWS,
        &EVENT_ROWS,
        &BORDER_ROWS,
    );
    static PAGE_FILES: [runtime::Page<'static>; 1] = [
        runtime::Page::new(9, 4, ::core::include_bytes!("boot.png")),
    ];
    static FRAME_ROWS: [runtime::FrameRow; 2] = runtime::__private::decode(
        b"\x01\0\x01\0\x03\0\x02\0\x01\0\x01\0\x04\0\x03\0\0\0\0\0d\0\0\0\x06\0\x01\0\x02\0\x02\0\0\0\0\0\x04\0\x03\0\0\0\0\0d\0\0\0",
    );
    static ANIM_ROWS: [runtime::AnimRow; 1] = runtime::__private::decode(
        b"\0\0\x01\0\x04\0\x03\0\0\0\x04\0\0\xE1\xF5\x05\0\0\0\0",
    );
    static SLICE_ROWS: [runtime::__private::SliceRow; 0] = runtime::__private::decode(
        b"",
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
        /// `"boot"`: 4×3, 2 frames, 200 ms, loops
        Boot,
    }
    impl Anim {
        /// Every one, in order.
        pub const ALL: [Self; 1] = [Self::Boot];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "boot",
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
        const EVERY: &'static [Self] = &[Self::Boot];
    }
    impl ::core::fmt::Debug for Anim {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(
                runtime::__private::Names::new("Boot", b"\x04\0\0\0").get(*self as usize),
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
        /// `"boot_0"`: 4×3
        Boot0,
        /// `"boot_1"`: 4×3
        Boot1,
    }
    impl Frame {
        /// Every one, in order.
        pub const ALL: [Self; 2] = [Self::Boot0, Self::Boot1];
        const __NAMES: runtime::__private::Names = runtime::__private::Names::new(
            "boot_0boot_1",
            b"\x06\0\0\0\x0C\0\0\0",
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
        const EVERY: &'static [Self] = &[Self::Boot0, Self::Boot1];
    }
    impl ::core::fmt::Debug for Frame {
        fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
            f.pad(
                runtime::__private::Names::new("Boot0Boot1", b"\x05\0\0\0\n\0\0\0")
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
            #[cfg(all())] LIVE.note_use(frame.id().index());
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
    static COMPILED_PIXELS: [runtime::pixels::Rgba8; 1] = [
        runtime::pixels::Rgba8::compiled(
            b"\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\0\xFF\0\xFF\0\xFF\0\0\0\0\0\0\0\0\0\0\0\0\xFF\0\0\xFF\0\xFF\0\xFF\0\0\0\0\0\0\0\0\0\xFF\0\xFF\0\xFF\0\xFF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\xFF\xFF\0\0\xFF\xFF\xFF\0\0\xFF\xFF\0\0\xFF\xFF\0\0\xFF\xFF\0\0\xFF\0\0\xFF\xFF\0\0\0\0\0\0\0\0\0\0\xFF\xFF\0\0\xFF\xFF\xFF\0\0\xFF\xFF\0\0\xFF\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0",
            [9, 4],
        ),
    ];
    #[cfg(not(all()))]
    /// Every page as `rgba8`.
    pub static PIXELS_RGBA8: runtime::Texture<
        Sheet,
        runtime::pixels::Rgba8,
        [runtime::pixels::Rgba8; 1],
    > = runtime::Texture::from_array(COMPILED_PIXELS);
    #[cfg(all())]
    /// Every page as `rgba8`.
    pub static PIXELS_RGBA8: runtime::Texture<
        Sheet,
        ::tiny_atlas_reload::__private::LivePage,
        ::tiny_atlas_reload::__private::LivePixels,
    > = runtime::Texture::from_storage(
        ::tiny_atlas_reload::__private::LivePixels::new(&LIVE, &COMPILED_PIXELS),
    );
    #[allow(unused_imports)]
    pub use self::PIXELS_RGBA8 as PIXELS;
    #[cfg(all())]
    static LIVE: ::tiny_atlas_reload::__private::Live = {
        use ::tiny_atlas_reload::__private::{Compiled, Live, Origin};
        Live::new(Compiled {
            path: "boot.png",
            origin: Origin::Embedded,
            fps: None,
            tables: TABLES,
            pages: PAGES,
            frames: || {
                Frame::ALL.iter().map(|it| (it.name(), it.id().index())).collect()
            },
            animations: || Anim::ALL.iter().map(|it| it.name()).collect(),
            slices: || Slice::ALL.iter().map(|it| it.name()).collect(),
            events: || Event::ALL.iter().map(|it| it.name()).collect(),
        })
    };
    #[cfg(all())]
    impl ::tiny_atlas_reload::Reload for Sheet {
        fn live() -> &'static ::tiny_atlas_reload::__private::Live {
            &LIVE
        }
    }
    /// Takes up art that has been saved since the last call, and says whether there was any.
    /// Call it once a frame. Where the art is broken, it prints why and changes nothing.
    pub fn reload() -> bool {
        #[cfg(all())] return LIVE.poll_and_report();
        false
    }
}
