//! The meaning of each extension that this version knows.

use core::ops::RangeInclusive;

use crate::error::{Error, Excerpt, Problem};
use crate::reader::read_animation;
use crate::tokens::Tokens;
use crate::{
    AnimationRecord, Direction, ExtensionRecord, FPS_RANGE, MAX_PAGES, Name, Rect, SCALE_RANGE,
};

/// One entry of an extension.
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Entry<'a> {
    Size([u16; 2]),
    Frames(RangeInclusive<usize>, FrameFact<'a>),
    Play { animation: usize, direction: Direction, repeat: u16 },
    Fps { animation: usize, fps: f32 },
    Note { is_slice: bool, name: Name<'a>, text: Name<'a> },
    Page { index: u8, sheet_id: i32 },
    File(Name<'a>),
    Order { page: u8, frames: u16 },
    Span(Span<'a>),
    Cast { name: Name<'a>, pattern: Name<'a> },
    CastMember(Member, Name<'a>),
    CastException(Exception<'a>),
    Grid { name: Name<'a>, columns: u16 },
    Cells(RangeInclusive<u16>),
    Font { name: Name<'a>, line_height: u16, baseline: i16, fallback: Option<char> },
    Glyph { character: char, advance: i16, frame: Option<u16> },
    Kerning([char; 2], i16),
    Icon(char),
    Color(Option<[u8; 3]>),
    Scale(f32),
    MaxSize(u16),
    Padding(u16),
    Levels(u32),
}

/// What a name in a `cast` is.
#[derive(Clone, Copy)]
pub(crate) enum Member {
    Actor,
    State,
    Facing,
    /// The facing that the last one mirrors.
    Mirror,
}

/// What `roles` says of the cast before it.
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum Exception<'a> {
    ArtName { actor: Name<'a>, art: Name<'a> },
    Unfaced(Name<'a>),
    Fallback { state: Name<'a>, fallback: Name<'a> },
}

pub(crate) const ART_NAME: usize = 0;
pub(crate) const UNFACED: usize = 1;
pub(crate) const FALLBACK: usize = 2;

/// What an entry says about each frame of a run.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) enum FrameFact<'a> {
    Canvas([u16; 2]),
    Pivot([f32; 2]),
    Duration(u16),
    Unnamed,
    Border([u16; 4]),
    Slice { name: Name<'a>, bounds: Rect, center: Option<Rect>, pivot: Option<[i16; 2]> },
    Event(Name<'a>),
}

/// An animation that crosses pages.
#[cfg_attr(not(feature = "alloc"), allow(dead_code))]
pub(crate) struct Span<'a> {
    pub(crate) position: u16,
    pub(crate) record: AnimationRecord<Name<'a>>,
    pub(crate) direction: Direction,
    pub(crate) repeat: u16,
    pub(crate) fps: Option<f32>,
}

pub(crate) const HAS_CENTER: i32 = 1;
pub(crate) const HAS_PIVOT: i32 = 2;

/// Reads the entries of known extensions, checking their indices against the page.
pub(crate) struct Entries<'a> {
    key: &'a str,
    tokens: Tokens<'a>,
    /// The name that leads the extension, in those that have one.
    subject: Option<Name<'a>>,
    /// Runs ascend, so that reading them takes no longer than the text is long.
    next_frame: usize,
    glyphs_left: u16,
    frames: usize,
    animations: usize,
}

impl<'a> Entries<'a> {
    pub(crate) fn new(extension: ExtensionRecord<'a>, frames: usize, animations: usize) -> Self {
        let ExtensionRecord { key, values: tokens } = extension;
        Self { key, tokens, subject: None, next_frame: 0, glyphs_left: 0, frames, animations }
    }

    pub(crate) fn read(&mut self) -> Result<Option<Entry<'a>>, Error> {
        if self.tokens.is_done() && self.glyphs_left == 0 {
            return Ok(None);
        }
        Ok(Some(match self.key {
            "size" => Entry::Size(self.numbers("the image's size")?),
            "canvas" => Entry::Frames(self.run()?, FrameFact::Canvas(self.numbers("a size")?)),
            "pivot" => Entry::Frames(self.run()?, FrameFact::Pivot([self.pixel()?, self.pixel()?])),
            "ms" => Entry::Frames(self.run()?, FrameFact::Duration(self.duration()?)),
            "anon" => Entry::Frames(self.run()?, FrameFact::Unnamed),
            "border" => Entry::Frames(self.run()?, FrameFact::Border(self.numbers("a border")?)),
            "slice" => self.slice()?,
            "event" => {
                let name = self.subject()?;
                let frame = self.index("an event's frame", self.frames)?;
                Entry::Frames(frame..=frame, FrameFact::Event(name))
            }
            "play" => Entry::Play {
                animation: self.index("an animation's index", self.animations)?,
                direction: self.direction()?,
                repeat: self.tokens.u16("a repeat count")?,
            },
            "fps" => Entry::Fps {
                animation: self.index("an animation's index", self.animations)?,
                fps: self.fps()?,
            },
            "note" => Entry::Note {
                is_slice: self.tokens.integer("a note's kind", 0, 1)? == 1,
                name: self.tokens.name("the name of a note's owner")?,
                text: self.tokens.string("a note's text")?,
            },
            "page" => Entry::Page {
                index: self.page()?,
                sheet_id: self.tokens.integer("the sheet's number", 0, i32::MAX)?,
            },
            "files" => Entry::File(self.tokens.name("a page's file name")?),
            "order" => Entry::Order { page: self.page()?, frames: self.tokens.u16("a count")? },
            "span" => Entry::Span(Span {
                position: self.tokens.u16("an animation's index")?,
                record: read_animation(&mut self.tokens)?,
                direction: self.direction()?,
                repeat: self.tokens.u16("a repeat count")?,
                fps: if self.tokens.eat(b'0') { None } else { Some(self.fps()?) },
            }),
            "cast" if self.subject.is_none() => Entry::Cast {
                name: self.subject()?,
                pattern: self.tokens.name("the pattern of a cast's names")?,
            },
            "cast" => {
                let kinds = [Member::Actor, Member::State, Member::Facing, Member::Mirror];
                let kind = kinds[self.index("the kind of a cast's member", kinds.len())?];
                Entry::CastMember(kind, self.tokens.name("the name of a cast's member")?)
            }
            "roles" => Entry::CastException(self.exception()?),
            "grid" if self.subject.is_none() => Entry::Grid {
                name: self.subject()?,
                columns: self.tokens.integer("a grid's columns", 1, u16::MAX.into())? as u16,
            },
            "grid" => {
                let start = self.tokens.u16("a run's start")?;
                Entry::Cells(
                    start
                        ..=self.tokens.integer("a run's end", start.into(), u16::MAX.into())?
                            as u16,
                )
            }
            "font" => self.font()?,
            "icons" => Entry::Icon(self.character()?),
            "palette" => {
                let color = self.tokens.integer("a colour, or -1 for clear", -1, 0xff_ffff)?;
                let [_, r, g, b] = color.to_be_bytes();
                Entry::Color((color >= 0).then_some([r, g, b]))
            }
            "max_size" => {
                Entry::MaxSize(self.tokens.integer("a size from 1", 1, u16::MAX.into())? as u16)
            }
            "padding" => Entry::Padding(self.tokens.u16("a padding")?),
            "levels" => {
                let high = self.tokens.u16("the high half of a checksum")?;
                let low = self.tokens.u16("the low half of a checksum")?;
                Entry::Levels(u32::from(high) << 16 | u32::from(low))
            }
            "scale" => Entry::Scale(
                self.tokens
                    .decimal("a scale from 0.001 to 1000", |it| SCALE_RANGE.contains(&it))?,
            ),
            _ => return Ok(None),
        }))
    }

    fn exception(&mut self) -> Result<Exception<'a>, Error> {
        let kind = self.index("the kind of an entry of `roles`", FALLBACK + 1)?;
        let name = self.tokens.name("the name of a cast's member")?;
        Ok(match kind {
            ART_NAME => Exception::ArtName {
                actor: name,
                art: self.tokens.name("the name of an actor's art")?,
            },
            UNFACED => Exception::Unfaced(name),
            _ => {
                Exception::Fallback { state: name, fallback: self.tokens.name("a fallback state")? }
            }
        })
    }

    fn font(&mut self) -> Result<Entry<'a>, Error> {
        if self.subject.is_none() {
            let name = self.subject()?;
            let line_height = self.tokens.u16("a line's height")?;
            let baseline = self.tokens.i16("a baseline")?;
            let fallback = self.fallback()?;
            self.glyphs_left = self.tokens.u16("a count of glyphs")?;
            return Ok(Entry::Font { name, line_height, baseline, fallback });
        }
        let character = self.character()?;
        let Some(left) = self.glyphs_left.checked_sub(1) else {
            return Ok(Entry::Kerning(
                [character, self.character()?],
                self.tokens.i16("an amount of kerning")?,
            ));
        };
        self.glyphs_left = left;
        let advance = self.tokens.i16("a glyph's advance")?;
        let frame = self.tokens.integer("a glyph's frame", -1, 65_534)?.try_into().ok();
        Ok(Entry::Glyph { character, advance, frame })
    }

    fn fallback(&mut self) -> Result<Option<char>, Error> {
        let mut ahead = self.tokens;
        if ahead.integer("a fallback's code point", -1, char::MAX as i32)? >= 0 {
            return self.character().map(Some);
        }
        self.tokens = ahead;
        Ok(None)
    }

    fn character(&mut self) -> Result<char, Error> {
        let place = self.tokens;
        let code = self.tokens.integer("a code point", 0, char::MAX as i32)?;
        let found = Excerpt::of(code);
        char::from_u32(code as u32).ok_or_else(|| {
            place.error(Problem::Expected { what: "a character's code point", found })
        })
    }

    fn slice(&mut self) -> Result<Entry<'a>, Error> {
        let name = self.subject()?;
        let run = self.run()?;
        let bounds = self.rect()?;
        let flags = self.tokens.integer("a slice's flags", 0, HAS_CENTER | HAS_PIVOT)?;
        let center = (flags & HAS_CENTER != 0).then(|| self.rect()).transpose()?;
        let pivot = (flags & HAS_PIVOT != 0).then(|| self.point()).transpose()?;
        Ok(Entry::Frames(run, FrameFact::Slice { name, bounds, center, pivot }))
    }

    fn subject(&mut self) -> Result<Name<'a>, Error> {
        match self.subject {
            Some(name) => Ok(name),
            None => Ok(*self.subject.insert(self.tokens.name("a name in double quotes")?)),
        }
    }

    fn run(&mut self) -> Result<RangeInclusive<usize>, Error> {
        let place = self.tokens;
        let start = self.tokens.integer("a run's start", self.next_frame as i32, 65_535)? as u16;
        let end = self.tokens.u16("a run's end")?;
        if start > end || usize::from(end) >= self.frames {
            let name = Excerpt::of(self.key);
            let frames = self.frames;
            return Err(place.error(Problem::FrameRange { name, start, end, frames }));
        }
        self.next_frame = usize::from(end) + 1;
        Ok(start.into()..=end.into())
    }

    fn index(&mut self, what: &'static str, count: usize) -> Result<usize, Error> {
        Ok(self.tokens.integer(what, 0, count as i32 - 1)? as usize)
    }

    fn page(&mut self) -> Result<u8, Error> {
        Ok(self.index("a page's index", MAX_PAGES)? as u8)
    }

    fn direction(&mut self) -> Result<Direction, Error> {
        Ok(Direction::ALL[self.index("a direction", Direction::ALL.len())?])
    }

    fn duration(&mut self) -> Result<u16, Error> {
        Ok(self.tokens.integer("a duration in milliseconds", 1, u16::MAX.into())? as u16)
    }

    fn fps(&mut self) -> Result<f32, Error> {
        self.tokens.decimal("a rate from 0.1 to 1000", |fps| FPS_RANGE.contains(&fps))
    }

    fn pixel(&mut self) -> Result<f32, Error> {
        self.tokens.decimal("a pivot's position in pixels", f32::is_finite)
    }

    fn point(&mut self) -> Result<[i16; 2], Error> {
        Ok([self.tokens.i16("a slice's x")?, self.tokens.i16("a slice's y")?])
    }

    fn rect(&mut self) -> Result<Rect, Error> {
        let [x, y] = self.point()?;
        let [width, height] = self.numbers("a slice's size")?;
        Ok(Rect::new(x.into(), y.into(), width.into(), height.into()))
    }

    fn numbers<const N: usize>(&mut self, what: &'static str) -> Result<[u16; N], Error> {
        let mut numbers = [0; N];
        for number in &mut numbers {
            *number = self.tokens.u16(what)?;
        }
        Ok(numbers)
    }
}
