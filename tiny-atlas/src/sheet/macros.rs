//! `include_atlas!`.

/// Turns a sheet into a module of const tables and typed names.
///
/// ```
/// use tiny_atlas::include_atlas;
///
/// include_atlas!("assets/hero.png"); // mod hero; the path starts at Cargo.toml's folder
/// include_atlas!(pub mod art, "assets/hero.png", pixels = rgba8, fps = 12);
///
/// const FIRST: tiny_atlas::FrameId<hero::Sheet> = hero::Anim::Run.frame(0);
/// # fn main() {}
/// ```
///
/// With the feature `aseprite` the file may be an Aseprite file, which is packed with the default
/// settings. It takes every option but `grid` and `metadata`. Warnings show in cargo's output, and
/// fail no build.
///
/// A path may start with `$OUT_DIR`, or be made with `concat!` and `env!`. Editing the sheet
/// rebuilds the crate, and what a program does not use costs it no bytes.
///
/// # Options
///
/// | option | effect |
/// |---|---|
/// | `pixels = rgba8` | adds `PIXELS`, decoded at compile time; also `rgb565`, `rgb565_be`, `runs`, `indexed8`, `indexed4`, `indexed2`, `banked4`, `mono`, `mono_masked`, `gba` and `wasm4` |
/// | `pixels = [rgba8, rgb565]` | adds `PIXELS_RGBA8` and `PIXELS_RGB565`; `PIXELS` is the first |
/// | `fps = 12` | the rate of frames that have no duration, which otherwise last 100 ms |
/// | `grid = (16, 16)` | cuts a plain PNG into unnamed cells, with any `margin = 1` and `spacing = 1`; pack it to name animations |
/// | `metadata = "ui.txt"` | takes the atlas from a text file |
/// | `rename = { "big-tree" => TallTree }` | chooses a name's variant |
/// | `allow_large` | lets a small file decode to very many pixels, as a large flat image does |
/// | `serde` | gives the enums `Serialize` and `Deserialize`, by name; needs the feature `serde` |
/// | `reload`, `reload = cfg(debug_assertions)` | adds `reload()`; needs the `tiny-atlas-reload` crate where the condition holds |
///
/// # The module
///
/// | item | what it is |
/// |---|---|
/// | `Sheet` | the marker that implements [`Sheet`](crate::Sheet) |
/// | `PAGES` | each [`Page`](crate::Page); `WIDTH`, `HEIGHT` and `PNG` are the first one's |
/// | `SCALE` | what the art was scaled by when it was packed, or else 1 |
/// | `BYTES` | the size of its tables, levels and pixels, for a `const` assertion; `tiny-atlas inspect --pixels` says where they go |
/// | `FRAMES` | a [`FrameRow`](crate::FrameRow) for each frame |
/// | `enum Anim` | the animations, with `len()`, `frame(i)`, `frame_at(time)` and `user_data()` |
/// | `enum Frame` | the named frames, with `id()` and `slice(slice)` |
/// | `enum Slice`, `enum Event` | the slices, with `user_data()`, and the events |
/// | `enum Grid` | any grids, with `columns()`, `rows()`, `cell_size()`, `cell(column, row)` and `get(index)` |
/// | `enum Font` | any fonts, with `covers(text)`, `line_height()` and `baseline()` |
/// | a module for each cast | `enum Actor`, with `anim`, `is_mirrored` and `character`; `enum State`; any `enum Facing`, with `from_vector` if all are directions; and its [`Character`](crate::Character) |
/// | `mod levels` | any [levels](crate::level): `Level`, `Layer`, `Kind`, `Tile` and the editors' own types |
/// | `COLUMNS`, `ROWS`, `cell(column, row)` | with `grid` |
///
/// Each enum has `ALL`, `name()` and `from_name()`, and `Display` and `FromStr` by the same names.
///
/// # Names
///
/// | name | variant | rule |
/// |---|---|---|
/// | `ui/coin`, `run-left`, `big tree` | `UiCoin`, `RunLeft`, `BigTree` | what is not a letter or a digit ends a word, and words are capitalised |
/// | `HP_bar`, `été`, `走る` | `HpBar`, `Été`, `走る` | ASCII capitals in a row are one word; other scripts stay |
/// | `tile_1_2` | `Tile1_2` | two numbers stay apart |
/// | `2nd-hit` | `_2ndHit` | a leading digit gets an underscore |
/// | `self`, `type` | `Self_`, `Type` | `Self` and `ALL` get one after |
/// | `+` | `U2B` | a name of symbols alone is spelt by code point |
/// | `a+` beside `a-` | `AU2B`, `AU2D` | so are the symbols of names that only a symbol tells apart |
/// | `card_1` beside `card1` | `Card_1`, `Card1_` | names that only a break before a number tells apart both show it |
///
/// Other names that give one variant, such as `big tree` and `big-tree`, are an error, which `rename`
/// settles. The module is named after the file, and a cast's after the cast: in snake case, with an
/// underscore before a digit or after a keyword.
#[macro_export]
macro_rules! include_atlas {
    ($($arguments:tt)*) => {
        $crate::__private::include_atlas! { $crate; $($arguments)* }
    };
}
