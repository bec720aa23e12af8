//! SDL's blits between surfaces. Its two versions share their symbols, so each is loaded at run time.

use std::ffi::{c_int, c_void};

use libloading::Library;

use super::Peer;
use crate::art::{Cut, Scene};

type Surface = *mut c_void;

const ARGB: u32 = 0x1636_2004;
const XRGB: u32 = 0x1616_1804;
const BLEND: u32 = 1;
const BLEND_PREMULTIPLIED: u32 = 0x10;
/// A colour that the art lacks.
const KEY: u32 = 0x00fe_01fd;

/// How the frames' surfaces are set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Blit,
    /// SDL 3 only.
    Premultiplied,
    Rle,
    /// For hard alpha only. A frame without clear pixels is a plain copy.
    KeyedRle,
}

pub struct Sdl {
    version: u8,
    library: Library,
}

/// Calls one of SDL's functions, with the type that each argument has in C.
macro_rules! call {
    ($sdl:expr, $name:expr, ($($argument:expr => $type:ty),*) -> $result:ty) => {
        // SAFETY: the types are those of SDL's headers, and each surface outlives its uses.
        unsafe { $sdl.library.get::<unsafe extern "C" fn($($type),*) -> $result>($name.as_bytes()).unwrap()($($argument),*) }
    };
}

impl Sdl {
    /// Version 2 or 3.
    pub fn load(version: u8) -> Self {
        let file = if version == 2 { "libSDL2-2.0.so.0" } else { "libSDL3.so.0" };
        // SAFETY: SDL does nothing until it is called.
        Self { version, library: unsafe { Library::new(file) }.unwrap() }
    }

    /// For sprites that are neither turned nor scaled.
    pub fn peer<'a>(&'a self, way: Way, scene: &'a Scene, cuts: &'a [Cut]) -> Peer<'a> {
        let surfaces = Vec::from_iter(cuts.iter().map(|cut| self.frame(way, cut)));
        type Blit = unsafe extern "C" fn(Surface, *const c_void, Surface, *mut [c_int; 4]);
        // SAFETY: as in `call`.
        let blit = *unsafe {
            self.library.get::<Blit>(self.either("SDL_UpperBlit", "SDL_BlitSurface").as_bytes())
        }
        .unwrap();
        let mut target = None;
        let draw = move |screen: &mut [u32]| {
            // A new target would have SDL encode every frame again.
            let size = scene.size.map(|it| it as usize);
            let (address, target) =
                *target.get_or_insert_with(|| (screen.as_ptr(), self.surface(screen, size, XRGB)));
            assert_eq!(address, screen.as_ptr());
            for sprite in scene.batch.iter() {
                let [x, y] = cuts[sprite.frame.index()].anchor;
                let mut place = [(sprite.x - x) as c_int, (sprite.y - y) as c_int, 0, 0];
                // SAFETY: the target's pixels are `screen`'s.
                unsafe {
                    blit(surfaces[sprite.frame.index()], std::ptr::null(), target, &mut place)
                };
            }
        };
        Peer { name: format!("SDL {}, {way:?}", self.version), draw: Box::new(draw) }
    }

    fn frame(&self, way: Way, cut: &Cut) -> Surface {
        let keyed = || {
            cut.straight
                .iter()
                .map(|&it| if it >> 31 == 1 { it & 0x00ff_ffff } else { KEY })
                .collect()
        };
        let (mut pixels, format, blend) = match way {
            Way::Blit | Way::Rle => (cut.straight.clone(), ARGB, BLEND),
            Way::Premultiplied => (cut.premultiplied.clone(), ARGB, BLEND_PREMULTIPLIED),
            Way::KeyedRle => (keyed(), XRGB, 0),
        };
        let borrowed = self.surface(&mut pixels, cut.size, format);
        let surface = call!(self, "SDL_DuplicateSurface", (borrowed => Surface) -> Surface);
        call!(self, "SDL_SetSurfaceBlendMode", (surface => Surface, blend => u32) -> ());
        let is_copy = way == Way::KeyedRle && !pixels.contains(&KEY);
        if way == Way::KeyedRle && !is_copy {
            call!(self, self.either("SDL_SetColorKey", "SDL_SetSurfaceColorKey"), (surface => Surface, 1 => c_int, KEY => u32) -> ());
        }
        let is_encoded = matches!(way, Way::Rle | Way::KeyedRle) && !is_copy;
        call!(self, "SDL_SetSurfaceRLE", (surface => Surface, is_encoded.into() => c_int) -> ());
        surface
    }

    fn surface(&self, pixels: &mut [u32], size: [usize; 2], format: u32) -> Surface {
        let pixels = pixels.as_mut_ptr();
        let [width, height] = size.map(|it| it as c_int);
        match self.version {
            2 => {
                call!(self, "SDL_CreateRGBSurfaceWithFormatFrom", (pixels => *mut u32, width => c_int, height => c_int, 32 => c_int, 4 * width => c_int, format => u32) -> Surface)
            }
            _ => {
                call!(self, "SDL_CreateSurfaceFrom", (width => c_int, height => c_int, format => u32, pixels => *mut u32, 4 * width => c_int) -> Surface)
            }
        }
    }

    fn either(&self, in_two: &'static str, in_three: &'static str) -> &'static str {
        if self.version == 2 { in_two } else { in_three }
    }
}
