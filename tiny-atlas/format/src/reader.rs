//! The grammar: frames, then animations, then the version, then extensions.

use crate::error::{Error, Excerpt, Problem};
use crate::tokens::Tokens;
use crate::{Name, Value};

/// The known extensions that may stand only once in a text, and those that may stand many times.
pub(crate) const SINGLE_KEYS: [&str; 17] = [
    "size", "canvas", "pivot", "ms", "anon", "border", "play", "fps", "page", "files", "order",
    "span", "palette", "scale", "max_size", "padding", "levels",
];
const REPEATED_KEYS: [&str; 8] =
    ["slice", "event", "note", "cast", "roles", "grid", "font", "icons"];

/// One item of the text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Record<'a> {
    /// An entry of the `f` section.
    Frame(FrameRecord<Name<'a>>),
    /// An entry of the `a` section.
    Animation(AnimationRecord<Name<'a>>),
    /// A `key count values…` group after the version.
    Extension(ExtensionRecord<'a>),
}

/// A frame as version 1 describes it, with a name of type `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FrameRecord<N> {
    /// Either every frame has a name or none does.
    pub name: Option<N>,
    /// The left edge of its pixels on the image.
    pub x: u16,
    /// The top edge of its pixels on the image.
    pub y: u16,
    /// The width of its pixels when upright.
    pub width: u16,
    /// The height of its pixels when upright.
    pub height: u16,
    /// The left edge of its pixels on the untrimmed canvas.
    pub local_x: u16,
    /// The top edge of its pixels on the untrimmed canvas.
    pub local_y: u16,
    /// Whether the image holds it turned 90° counter-clockwise, `height` wide and `width` high.
    pub rotated: bool,
}

/// An animation as version 1 describes it, with a name of type `N`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AnimationRecord<N> {
    /// Unique among the animations.
    pub name: N,
    /// The width of its frames' canvas.
    pub width: u16,
    /// The height of its frames' canvas.
    pub height: u16,
    /// The index of its first frame.
    pub start: u16,
    /// The index of its last frame.
    pub end: u16,
}

/// An extension, known or not.
#[derive(Clone, Copy, Debug)]
pub struct ExtensionRecord<'a> {
    pub(crate) key: &'a str,
    pub(crate) values: Tokens<'a>,
}

impl<'a> ExtensionRecord<'a> {
    /// The word that says what the values mean.
    pub fn key(&self) -> &'a str {
        self.key
    }

    /// Whether this version knows what it means.
    pub fn is_known(&self) -> bool {
        SINGLE_KEYS.contains(&self.key) || REPEATED_KEYS.contains(&self.key)
    }

    /// Its values, as a [`Writer`](crate::Writer) takes them.
    pub fn values(&self) -> impl Iterator<Item = Value<Name<'a>>> + Clone + use<'a> {
        let mut tokens = self.values;
        // An error counts the lines before it, which at each end would take quadratic time.
        core::iter::from_fn(
            move || if tokens.is_done() { None } else { read_value(&mut tokens).ok() },
        )
    }
}

fn read_value<'a>(tokens: &mut Tokens<'a>) -> Result<Value<Name<'a>>, Error> {
    const WHAT: &str = "a number or a name, as the extension's count promises";
    if tokens.is_on_name() {
        return tokens.string(WHAT).map(Value::Name);
    }
    let mut copy = *tokens;
    let value = match tokens.peek().parse() {
        Ok(integer) => Value::Integer(integer),
        Err(_) => Value::Decimal(copy.decimal(WHAT, f32::is_finite)?),
    };
    tokens.advance();
    Ok(value)
}

/// Yields the records of a text in order, and ends after the first error.
///
/// It checks the grammar alone. [`validate`](crate::validate) also checks that the records agree.
#[derive(Clone, Debug)]
pub struct Reader<'a> {
    tokens: Tokens<'a>,
    section: Section,
    frames_are_named: bool,
    record_offset: usize,
}

#[derive(Clone, Copy, Debug)]
enum Section {
    Start,
    Frames,
    Animations,
    Extensions,
    End,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `text`.
    pub fn new(text: &'a str) -> Self {
        let tokens = Tokens::new(text);
        Self { tokens, section: Section::Start, frames_are_named: false, record_offset: 0 }
    }

    /// Where the latest record began, in bytes.
    pub(crate) fn record_offset(&self) -> usize {
        self.record_offset
    }

    fn record(&mut self) -> Result<Option<Record<'a>>, Error> {
        loop {
            self.record_offset = self.tokens.offset();
            self.section = match self.section {
                Section::Start if self.tokens.eat(b'f') => {
                    self.frames_are_named = self.tokens.is_on_name();
                    Section::Frames
                }
                Section::Start => return Err(self.tokens.expected("`f`, which starts an atlas")),
                Section::Frames if self.tokens.eat(b'a') => Section::Animations,
                Section::Frames | Section::Animations if self.tokens.eat(b'v') => {
                    self.version()?;
                    Section::Extensions
                }
                Section::Frames | Section::Animations if self.tokens.is_done() => {
                    return Err(self.tokens.expected("`v 1`"));
                }
                Section::Frames => return self.frame().map(Some),
                Section::Animations => {
                    return Ok(Some(Record::Animation(read_animation(&mut self.tokens)?)));
                }
                Section::Extensions if !self.tokens.is_done() => return self.extension().map(Some),
                Section::Extensions | Section::End => return Ok(None),
            };
        }
    }

    fn frame(&mut self) -> Result<Record<'a>, Error> {
        let tokens = &mut self.tokens;
        let name = match (self.frames_are_named, tokens.is_on_name()) {
            (true, true) => Some(tokens.name("a frame's name")?),
            (false, false) => None,
            (true, false) if tokens.peek().parse::<f64>().is_err() => {
                return Err(tokens.expected("a frame's name in double quotes, `a` or `v 1`"));
            }
            _ => return Err(tokens.error(Problem::MixedNames)),
        };
        Ok(Record::Frame(FrameRecord {
            name,
            x: tokens.u16("a frame's x")?,
            y: tokens.u16("a frame's y")?,
            width: tokens.u16("a frame's width")?,
            height: tokens.u16("a frame's height")?,
            local_x: tokens.u16("a frame's localX")?,
            local_y: tokens.u16("a frame's localY")?,
            rotated: tokens.integer("a frame's rotated flag", 0, 1)? == 1,
        }))
    }

    fn version(&mut self) -> Result<(), Error> {
        let place = self.tokens;
        match self.tokens.u16("the version")? {
            1 => Ok(()),
            other => Err(place.error(Problem::Version { found: Excerpt::of(other) })),
        }
    }

    fn extension(&mut self) -> Result<Record<'a>, Error> {
        let key = self.tokens.peek();
        if !is_key(key) {
            return Err(self.tokens.expected("an extension's key"));
        }
        self.tokens.advance();
        let count = self.tokens.integer("an extension's count", 0, i32::MAX)?;
        let first = self.tokens;
        for _ in 0..count {
            read_value(&mut self.tokens)?;
        }
        Ok(Record::Extension(ExtensionRecord { key, values: first.until(self.tokens) }))
    }
}

/// A lone `a` would look to the original reader like the start of the animations.
pub(crate) fn is_key(word: &str) -> bool {
    word != "a"
        && word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte))
}

pub(crate) fn read_animation<'a>(
    tokens: &mut Tokens<'a>,
) -> Result<AnimationRecord<Name<'a>>, Error> {
    Ok(AnimationRecord {
        name: tokens.name("an animation's name in double quotes")?,
        width: tokens.u16("an animation's width")?,
        height: tokens.u16("an animation's height")?,
        start: tokens.u16("an animation's start")?,
        end: tokens.u16("an animation's end")?,
    })
}

impl<'a> Iterator for Reader<'a> {
    type Item = Result<Record<'a>, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.record();
        if record.is_err() {
            self.section = Section::End;
        }
        record.transpose()
    }
}
