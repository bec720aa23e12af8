//! The command line, and its help.

use std::path::PathBuf;

use clap::builder::RangedI64ValueParser;
use clap::{ArgGroup, Args, Parser};
use tiny_atlas_build::__private::{
    DEFAULT_EXTRUDE, DEFAULT_MAX_SIZE, MAX_SIDE, MAX_SPACING, PADDING_WITHOUT_EXTRUSION,
};
use tiny_atlas_build::{Dither, ExportFormat, Grid, PixelFormat, Resample};
use tiny_atlas_format::{DEFAULT_FPS, MAX_COLORS};

/// Packs art into one PNG that carries its own atlas, and looks inside such sheets.
#[derive(Debug, Parser)]
#[command(
    name = "tiny-atlas",
    version,
    after_help = "\
Examples:
  tiny-atlas init art/
  tiny-atlas preview art/ --serve
  tiny-atlas pack art/ -o sheet.png
  tiny-atlas inspect sheet.png

The exit status is 0, 1 for bad input, or 2 for bad usage."
)]
pub(crate) enum Command {
    Init(Init),
    Pack(Pack),
    Embed(Embed),
    Inspect(Inspect),
    Unpack(Unpack),
    Preview(Preview),
    Generate(Generate),
    Export(Export),
}

/// Write a folder's first tiny-atlas.toml, with the grids, colour keys and fonts that its art seems to have
#[derive(Args, Debug)]
#[command(after_help = "\
Example:
  tiny-atlas init art/

If the folder has settings already, they are left alone, and what could be added is printed.")]
pub(crate) struct Init {
    /// The folder of art
    pub(crate) folder: PathBuf,
}

/// Pack any mix of art into a sheet
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  tiny-atlas pack art/ -o sheet.png
  tiny-atlas pack hero.aseprite ui.json -o sheet.png --rotate --max-size 1024
  tiny-atlas pack walk.png --grid 16x24 --fps 12 -o sheet.png
  tiny-atlas pack art/ -o sheet.png --watch

A tiny-atlas.toml at the top of an input folder is read too. These options override it.")]
pub(crate) struct Pack {
    /// Folders, images, Aseprite files, other packers' descriptors, sheets, levels, or TOML settings
    #[arg(required_unless_present_any = ["settings", "levels"], value_name = "INPUT")]
    pub(crate) inputs: Vec<PathBuf>,
    /// The sheet to write; further pages go beside it
    #[arg(short, long, value_name = "SHEET")]
    pub(crate) output: PathBuf,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE")]
    pub(crate) settings: Vec<PathBuf>,
    /// A Tiled map, an LDtk project, or a folder of them
    #[arg(long, value_name = "PATH")]
    pub(crate) levels: Vec<PathBuf>,
    /// Leave out this path below an input folder, which may be a glob
    #[arg(long, value_name = "PATTERN")]
    pub(crate) exclude: Vec<String>,
    /// Name each file's own animations after it, as in hero/idle
    #[arg(long)]
    pub(crate) prefix_animations: bool,
    /// Name each descriptor's frames after it, as in ui/menu/button
    #[arg(long)]
    pub(crate) prefix_frames: bool,
    #[arg(long, value_name = "N", value_parser = whole(0, MAX_SPACING))]
    #[arg(help = format!("Clear pixels between frames [default: 0, or {PADDING_WITHOUT_EXTRUSION} without extrusion]"))]
    pub(crate) padding: Option<u16>,
    #[arg(long, value_name = "N", value_parser = whole(0, MAX_SPACING))]
    #[arg(help = format!("Repeat each frame's edge outward [default: {DEFAULT_EXTRUDE}]"))]
    pub(crate) extrude: Option<u16>,
    /// Store frames turned where that packs tighter
    #[arg(long)]
    pub(crate) rotate: bool,
    #[arg(long, value_name = "N", value_parser = whole(1, MAX_SIDE))]
    #[arg(help = format!("The longest side of a page [default: {DEFAULT_MAX_SIZE}]"))]
    pub(crate) max_size: Option<u16>,
    /// Make each page's sides powers of two
    #[arg(long)]
    pub(crate) power_of_two: bool,
    /// Keep the clear pixels round each frame
    #[arg(long)]
    pub(crate) no_trim: bool,
    /// Leave clear pixels black, rather than give them their neighbours' colour
    #[arg(long)]
    pub(crate) no_bleed: bool,
    /// The rate of animations whose art has no durations
    #[arg(long, value_parser = rate)]
    pub(crate) fps: Option<f32>,
    /// Keep to the colours and the order of a .gpl, .pal, .hex or Aseprite file, an indexed image or a picture of swatches
    #[arg(long, value_name = "FILE")]
    pub(crate) palette: Option<PathBuf>,
    /// Reduce the art to this many colours, and clear
    #[arg(long, alias = "colours", value_name = "N", value_parser = whole(1, MAX_COLORS as u16))]
    pub(crate) colors: Option<u16>,
    /// Show lost colours by: none, ordered or diffusion [default: none]
    #[arg(long, value_name = "WAY")]
    pub(crate) dither: Option<Dither>,
    /// Scale the art, as in 0.5 for half the size
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    pub(crate) scale: Option<f32>,
    /// Scale it by: smooth, or nearest for pixel art [default: smooth]
    #[arg(long, value_name = "WAY")]
    pub(crate) resample: Option<Resample>,
    #[command(flatten)]
    pub(crate) cells: Cells,
    /// Let small files decode to very many pixels
    #[arg(long)]
    pub(crate) allow_large: bool,
    /// Pack again whenever the art changes, until interrupted
    #[arg(long)]
    pub(crate) watch: bool,
}

/// Attach atlas text to a PNG, and leave its pixel data byte for byte
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  tiny-atlas embed ui.png ui.txt -o sheet.png")]
pub(crate) struct Embed {
    /// The PNG that the text describes
    pub(crate) image: PathBuf,
    /// The Tiny Atlas text
    #[arg(value_name = "TEXT_FILE")]
    pub(crate) text: PathBuf,
    /// The sheet to write, which may be the image itself
    #[arg(short, long, value_name = "SHEET")]
    pub(crate) output: PathBuf,
}

/// List a sheet's pages, animations and frames
#[derive(Args, Debug)]
#[command(
    after_help = "Examples:\n  tiny-atlas inspect sheet.png\n  tiny-atlas inspect sheet.png --json"
)]
pub(crate) struct Inspect {
    #[command(flatten)]
    pub(crate) sheet: Source,
    /// Print JSON
    #[arg(long)]
    pub(crate) json: bool,
    /// Print each page's Tiny Atlas text
    #[arg(long, conflicts_with = "json")]
    pub(crate) text: bool,
    /// Say where the bytes of a program go with this format of pixels, or with several
    #[arg(long, value_name = "FORMAT", value_delimiter = ',', conflicts_with = "text")]
    pub(crate) pixels: Vec<PixelFormat>,
}

/// Write each frame as an upright, untrimmed PNG
#[derive(Args, Debug)]
#[command(after_help = "Example:\n  tiny-atlas unpack sheet.png -o frames/")]
pub(crate) struct Unpack {
    #[command(flatten)]
    pub(crate) sheet: Source,
    /// The folder to write into; a file in the way is kept as NAME.bak
    #[arg(short, long, value_name = "DIR")]
    pub(crate) output: PathBuf,
}

/// Show a sheet, or art, in one HTML page that plays it and has the Rust names
#[derive(Args, Debug)]
#[command(
    group = ArgGroup::new("destination").args(["output", "serve"]).required(true),
    mut_arg("path", |it| it.help("A sheet, or art: a folder, an Aseprite file, a descriptor or TOML settings")),
    after_help = "\
Examples:
  tiny-atlas preview sheet.png -o sheet.html
  tiny-atlas preview art/ --serve"
)]
pub(crate) struct Preview {
    #[command(flatten)]
    pub(crate) sheet: Source,
    /// A Tiled map, an LDtk project, or a folder of them, to show with the art
    #[arg(long, value_name = "PATH")]
    pub(crate) levels: Vec<PathBuf>,
    /// The page to write
    #[arg(short, long, value_name = "PAGE")]
    pub(crate) output: Option<PathBuf>,
    /// Serve the page to this machine instead, and update it at each save
    #[arg(long)]
    pub(crate) serve: bool,
    /// The port to serve on; 0 is any [default: 7477, or else any]
    #[arg(long, value_name = "N", conflicts_with = "output")]
    pub(crate) port: Option<u16>,
    /// The module that the Rust names are in [default: after the file or folder]
    #[arg(long, value_name = "NAME", value_parser = module)]
    pub(crate) module: Option<String>,
}

/// Print the Rust that include_atlas! expands to
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  tiny-atlas generate sheet.png
  tiny-atlas generate sheet.png --pixels rgb565 --module art -o src/art.rs")]
pub(crate) struct Generate {
    #[command(flatten)]
    pub(crate) sheet: Source,
    /// Write it to a file, which names the sheet by a relative path; printed, it holds the sheet's bytes
    #[arg(short, long, value_name = "FILE")]
    pub(crate) output: Option<PathBuf>,
    /// The module's name [default: after the sheet's file]
    #[arg(long, value_name = "NAME")]
    pub(crate) module: Option<String>,
    /// Add pixels: rgba8, rgb565, rgb565_be, runs, indexed8, indexed4, indexed2, banked4, mono, mono_masked, gba or wasm4
    #[arg(long, value_name = "FORMAT", value_delimiter = ',')]
    pub(crate) pixels: Vec<PixelFormat>,
    #[arg(long, value_parser = rate)]
    #[arg(help = format!("The rate of frames that have no duration [default: {DEFAULT_FPS}]"))]
    pub(crate) fps: Option<f32>,
    /// Choose a name's variant
    #[arg(long, value_name = "NAME=VARIANT", value_parser = rename)]
    pub(crate) rename: Vec<(String, String)>,
    /// Give the enums Serialize and Deserialize, by name
    #[arg(long)]
    pub(crate) serde: bool,
    /// What the tiny-atlas dependency is called, if it has been renamed
    #[arg(long, value_name = "NAME")]
    pub(crate) crate_name: Option<String>,
}

/// Write a sheet for another engine, with pages of its own
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  tiny-atlas export sheet.png --format pixi -o web/
  tiny-atlas export sheet.png --format c --pixels rgb565 -o src/")]
pub(crate) struct Export {
    #[command(flatten)]
    pub(crate) sheet: Source,
    /// pixi, phaser, starling, libgdx, cocos or c
    #[arg(long)]
    pub(crate) format: ExportFormat,
    /// The folder to write into; a file in the way is kept as NAME.bak
    #[arg(short, long, value_name = "DIR")]
    pub(crate) output: PathBuf,
    /// What the files are called [default: after the sheet's]
    #[arg(long)]
    pub(crate) name: Option<String>,
    /// For c: any format of pixels that `generate` takes [default: rgba8]
    #[arg(long, value_name = "FORMAT")]
    pub(crate) pixels: Option<PixelFormat>,
}

/// A sheet in any of the forms that the macro takes.
#[derive(Args, Debug)]
pub(crate) struct Source {
    /// The sheet, its first page, or an Aseprite file
    #[arg(value_name = "SHEET")]
    pub(crate) path: PathBuf,
    /// Take the atlas from a text file
    #[arg(long, value_name = "FILE", conflicts_with = "grid")]
    pub(crate) metadata: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) cells: Cells,
    /// Let small files decode to very many pixels
    #[arg(long)]
    pub(crate) allow_large: bool,
}

#[derive(Args, Debug)]
pub(crate) struct Cells {
    /// Cut plain images into cells of this size, such as 16x24
    #[arg(long, value_name = "WxH", value_parser = size)]
    grid: Option<[u16; 2]>,
    /// Pixels between an image's edges and its cells
    #[arg(long, value_name = "N", requires = "grid")]
    margin: Option<u16>,
    /// Pixels between one cell and the next
    #[arg(long, value_name = "N", requires = "grid")]
    spacing: Option<u16>,
}

impl Cells {
    pub(crate) fn grid(&self) -> Option<Grid> {
        let [width, height] = self.grid?;
        let mut grid = Grid::new(width, height);
        if let Some(margin) = self.margin {
            grid = grid.margin(margin);
        }
        if let Some(spacing) = self.spacing {
            grid = grid.spacing(spacing);
        }
        Some(grid)
    }
}

fn size(text: &str) -> Result<[u16; 2], &'static str> {
    let (width, height) = text.split_once(['x', 'X', '×', ',']).unwrap_or((text, text));
    match [width, height].map(|side| side.trim().parse()) {
        [Ok(width @ 1..), Ok(height @ 1..)] => Ok([width, height]),
        _ => Err("write a width and a height, such as 16x24"),
    }
}

fn whole(least: u16, most: u16) -> RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(i64::from(least)..=most.into())
}

fn rate(text: &str) -> Result<f32, String> {
    number_in(text, tiny_atlas_format::FPS_RANGE)
}

fn scale(text: &str) -> Result<f32, String> {
    number_in(text, tiny_atlas_format::SCALE_RANGE)
}

fn number_in(text: &str, range: std::ops::RangeInclusive<f32>) -> Result<f32, String> {
    let number = text.parse().ok().filter(|it| range.contains(it));
    number.ok_or_else(|| format!("write a number from {} to {}", range.start(), range.end()))
}

fn module(text: &str) -> Result<String, &'static str> {
    syn::parse_str::<syn::Ident>(text)
        .map(|_| text.into())
        .map_err(|_| "write a name that Rust takes, such as sprites")
}

fn rename(text: &str) -> Result<(String, String), &'static str> {
    let (name, variant) = text.rsplit_once('=').ok_or("write it like big-tree=TallTree")?;
    Ok((name.into(), variant.into()))
}
