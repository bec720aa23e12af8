//! Writes records as text that the format's original reader also reads.

use core::fmt::{self, Display, Write};

use crate::name::write_quoted;
use crate::reader::is_key;
use crate::{AnimationRecord, FrameRecord, Value};

/// Writes one line of ASCII: frames first, then animations, then extensions.
///
/// Every method fails if the output does, or if it is called out of that order.
///
/// ```
/// use tiny_atlas_format::{FrameRecord, Value, Writer};
///
/// let mut writer = Writer::new(String::new())?;
/// writer.frame(&FrameRecord { name: Some("big tree"), width: 8, height: 9, ..Default::default() })?;
/// writer.extension("size", [8, 9].map(Value::<&str>::Integer))?;
/// assert_eq!(writer.finish()?, r#"f "big\u0020tree" 0 0 8 9 0 0 0 v 1 size 2 8 9"#);
/// # Ok::<(), std::fmt::Error>(())
/// ```
#[derive(Debug)]
pub struct Writer<W> {
    out: W,
    section: Section,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Section {
    Frames,
    Animations,
    Extensions,
}

impl<W: Write> Writer<W> {
    /// Starts an atlas in `out`.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn new(mut out: W) -> Result<Self, fmt::Error> {
        out.write_char('f')?;
        Ok(Self { out, section: Section::Frames })
    }

    /// Adds a frame.
    ///
    /// # Errors
    /// If the output fails, or an animation or extension has been added already.
    pub fn frame(&mut self, frame: &FrameRecord<impl Display>) -> fmt::Result {
        self.enter(Section::Frames)?;
        let FrameRecord { name, x, y, width, height, local_x, local_y, rotated } = frame;
        if let Some(name) = name {
            self.name(name)?;
        }
        write!(self.out, " {x} {y} {width} {height} {local_x} {local_y} {}", u8::from(*rotated))
    }

    /// Adds an animation.
    ///
    /// # Errors
    /// If the output fails, or an extension has been added already.
    pub fn animation(&mut self, animation: &AnimationRecord<impl Display>) -> fmt::Result {
        self.enter(Section::Animations)?;
        let AnimationRecord { name, width, height, start, end } = animation;
        self.name(name)?;
        write!(self.out, " {width} {height} {start} {end}")
    }

    /// Adds an extension. Its key is a word of ASCII that starts with a letter and is not `a`.
    ///
    /// # Errors
    /// If the output fails, or `key` is no such word.
    pub fn extension<N: Display>(
        &mut self,
        key: &str,
        values: impl IntoIterator<Item = Value<N>, IntoIter: Clone>,
    ) -> fmt::Result {
        if !is_key(key) {
            return Err(fmt::Error);
        }
        self.enter(Section::Extensions)?;
        let mut values = values.into_iter();
        write!(self.out, " {key} {}", values.clone().count())?;
        values.try_for_each(|value| match value {
            Value::Integer(number) => write!(self.out, " {number}"),
            Value::Decimal(number) => write!(self.out, " {number}"),
            Value::Name(name) => self.name(&name),
        })
    }

    /// Ends the atlas, and gives the output back.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> Result<W, fmt::Error> {
        self.enter(Section::Extensions)?;
        Ok(self.out)
    }

    fn name(&mut self, name: &dyn Display) -> fmt::Result {
        self.out.write_char(' ')?;
        write_quoted(&mut self.out, name)
    }

    fn enter(&mut self, section: Section) -> fmt::Result {
        match core::mem::replace(&mut self.section, section) {
            before if before == section => Ok(()),
            before if before > section => Err(fmt::Error),
            _ if section == Section::Animations => self.out.write_str(" a"),
            _ => self.out.write_str(" v 1"),
        }
    }
}
