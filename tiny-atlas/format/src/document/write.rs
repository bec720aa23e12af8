//! Writes a document as one text for each page, leaving out whatever is default.

use alloc::borrow::Cow;
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use super::{Animation, Document, Frame, extend_runs};
use crate::extension::{ART_NAME, FALLBACK, Member, UNFACED};
use crate::{Direction, FrameRecord, Rect, Value, Writer};

impl Document {
    /// The text of each page.
    ///
    /// What the text cannot say, such as an empty name, a pivot that is no number or a frame that
    /// is not there, is left out. [`validate`](Self::validate) reports those.
    pub fn write(&self) -> Vec<String> {
        self.writable().write_pages().expect("a String takes any text, and the keys are valid")
    }

    fn write_pages(&self) -> Result<Vec<String>, fmt::Error> {
        if self.pages.len() == 1 {
            let mut writer = write_page(self)?;
            self.write_whole_sheet(&mut writer)?;
            return Ok(alloc::vec![writer.finish()?]);
        }
        let (pages, order, spans) = self.split();
        let mut writers = pages.iter().map(write_page).collect::<Result<Vec<_>, _>>()?;
        if let Some(first) = writers.first_mut() {
            self.write_whole_sheet(first)?;
            let files = self.pages[1..].iter().map(|page| Value::Name(page.file.as_str()));
            put(first, "files", files)?;
            put(first, "order", order.iter().flat_map(|&(a, b, page)| ints([page, b - a + 1])))?;
            put(first, "span", spans.into_iter().flat_map(span))?;
        }
        let sheet_id = self.fingerprint();
        let finish = |(index, mut writer): (u32, Writer<String>)| {
            put(&mut writer, "page", ints([index, sheet_id]))?;
            writer.finish()
        };
        (0..).zip(writers).map(finish).collect()
    }

    /// A document for each page, the runs of frames by page, and the animations on no one page.
    #[allow(clippy::type_complexity)]
    fn split(&self) -> (Vec<Document>, Vec<(u16, u16, u16)>, Vec<(u16, &Animation)>) {
        let blank = |page| Document { pages: alloc::vec![page], ..Document::default() };
        let mut pages: Vec<_> = self.pages.iter().cloned().map(blank).collect();
        let mut order = Vec::new();
        let mut places = Vec::new();
        let mut spans = Vec::new();
        for (index, frame) in (0..=u16::MAX).zip(&self.frames) {
            let frames = &mut pages[usize::from(frame.page)].frames;
            extend_runs(&mut order, index, frame.page.into());
            places.push((order.len(), frames.len() as u16));
            frames.push(frame.clone());
        }
        for (position, animation) in (0..=u16::MAX).zip(&self.animations) {
            let (first_run, start) = places[usize::from(animation.start)];
            let (last_run, end) = places[usize::from(animation.end)];
            if first_run == last_run {
                let page = &mut pages[usize::from(order[first_run - 1].2)];
                page.animations.push(Animation { start, end, ..animation.clone() });
            } else {
                spans.push((position, animation));
            }
        }
        (pages, order, spans)
    }

    /// A number that the pages share, and that changes when they stop fitting together.
    fn fingerprint(&self) -> u32 {
        let mut hash = 0x811c_9dc5_u32;
        let mut add = |byte: u8| hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
        for frame in &self.frames {
            frame.name.iter().flat_map(|name| name.bytes()).chain([frame.page]).for_each(&mut add);
            let place = [frame.position, frame.size, frame.local, frame.canvas];
            place.as_flattened().iter().flat_map(|it| it.to_le_bytes()).for_each(&mut add);
        }
        for animation in &self.animations {
            let range = [animation.start, animation.end].map(u16::to_le_bytes);
            animation.name.bytes().chain(range.into_iter().flatten()).for_each(&mut add);
        }
        hash >> 1
    }

    /// What belongs to no one page.
    fn write_whole_sheet(&self, writer: &mut Writer<String>) -> fmt::Result {
        self.write_notes(writer)?;
        self.write_casts(writer)?;
        self.write_grids_and_fonts(writer)?;
        self.write_palette(writer)?;
        let halves = self.levels_checksum.map(|it| ints([it >> 16, it & 0xffff]));
        put(writer, "levels", halves.into_iter().flatten())?;
        put(writer, "scale", self.scale.filter(|&it| it != 1.0).map(Value::Decimal))?;
        put(
            writer,
            "max_size",
            self.max_size.into_iter().filter(|&it| it > 0).flat_map(|it| ints([it])),
        )?;
        put(
            writer,
            "padding",
            (self.padding > 0).then(|| ints([self.padding])).into_iter().flatten(),
        )
    }

    fn write_notes(&self, writer: &mut Writer<String>) -> fmt::Result {
        let animations = self.animations.iter();
        let animations = animations.filter_map(|each| Some((0, &each.name, each.note.as_ref()?)));
        let notes = animations.chain(self.slice_notes.iter().map(|(name, text)| (1, name, text)));
        let values =
            notes.filter(|(_, _, text)| !text.is_empty()).flat_map(|(kind, name, text)| {
                [Value::Integer(kind), Value::Name(name.as_str()), Value::Name(text.as_str())]
            });
        put(writer, "note", values)
    }

    fn write_palette(&self, writer: &mut Writer<String>) -> fmt::Result {
        let number = |color: &Option<[u8; 3]>| {
            color.map_or(-1, |[r, g, b]| i32::from_be_bytes([0, r, g, b]))
        };
        put(writer, "palette", self.palette.iter().flat_map(|it| ints([number(it)])))
    }

    fn write_grids_and_fonts(&self, writer: &mut Writer<String>) -> fmt::Result {
        for grid in &self.grids {
            let runs = grid.cells.chunk_by(|a, b| a.checked_add(1) == Some(*b));
            let runs = runs.flat_map(|run| ints([run[0], run[run.len() - 1]]));
            put(
                writer,
                "grid",
                [Value::Name(&*grid.name)].into_iter().chain(ints([grid.columns])).chain(runs),
            )?;
        }
        for font in &self.fonts {
            let fallback = font.fallback.map_or(-1, |it| it as i32);
            let count = font.glyphs.len() as i32;
            let head = ints([font.line_height.into(), font.baseline.into(), fallback, count]);
            let glyphs = font.glyphs.iter().flat_map(|(&character, glyph)| {
                ints([character as i32, glyph.advance.into(), glyph.frame.map_or(-1, i32::from)])
            });
            let pairs = font
                .kerning
                .iter()
                .flat_map(|(&[a, b], &amount)| ints([a as i32, b as i32, amount.into()]));
            put(
                writer,
                "font",
                [Value::Name(&*font.name)].into_iter().chain(head).chain(glyphs).chain(pairs),
            )?;
            let mut icons = font.glyphs.iter().filter(|(_, it)| it.is_icon).peekable();
            if icons.peek().is_some() {
                put(writer, "icons", icons.flat_map(|(&character, _)| ints([character as i32])))?;
            }
        }
        Ok(())
    }

    fn write_casts(&self, writer: &mut Writer<String>) -> fmt::Result {
        self.casts.iter().try_for_each(|cast| {
            let actors = cast.actors.iter().map(|it| (Member::Actor, it));
            let states = cast.states.iter().map(|it| (Member::State, it));
            let facings = cast.facings.iter().flat_map(|facing| {
                let mirror = cast.mirrors.get(facing).map(|it| (Member::Mirror, it));
                [(Member::Facing, facing)].into_iter().chain(mirror)
            });
            let members = actors.chain(states).chain(facings);
            let members = members
                .flat_map(|(kind, name)| [Value::Integer(kind as i64), Value::Name(&**name)]);
            let head = [Value::Name(&*cast.name), Value::Name(&*cast.pattern)];
            put(writer, "cast", head.into_iter().chain(members))?;

            let art_names = cast.art_names.iter().map(|(actor, art)| (ART_NAME, actor, Some(art)));
            let unfaced = cast.unfaced.iter().map(|state| (UNFACED, state, None));
            let fallbacks =
                cast.fallbacks.iter().map(|(state, other)| (FALLBACK, state, Some(other)));
            let exceptions =
                art_names.chain(unfaced).chain(fallbacks).flat_map(|(kind, name, other)| {
                    let other = other.map(|it| Value::Name(&**it));
                    [Value::Integer(kind as i64), Value::Name(&**name)].into_iter().chain(other)
                });
            put(writer, "roles", exceptions)
        })
    }
}

fn write_page(page: &Document) -> Result<Writer<String>, fmt::Error> {
    let mut writer = Writer::new(String::new())?;
    let taken: BTreeSet<_> = page.frames.iter().filter_map(|frame| frame.name.as_deref()).collect();
    for (index, frame) in page.frames.iter().enumerate() {
        let made_up = || (!taken.is_empty()).then(|| Cow::Owned(made_up_name(index, &taken)));
        let name = frame.name.as_deref().map(Cow::Borrowed).or_else(made_up);
        let Frame { position: [x, y], size: [width, height], local: [local_x, local_y], .. } =
            *frame;
        let rotated = frame.rotated;
        writer.frame(&FrameRecord { name, x, y, width, height, local_x, local_y, rotated })?;
    }
    for animation in &page.animations {
        writer.animation(&animation.record())?;
    }
    put(&mut writer, "size", ints(page.pages[0].size))?;

    let implied = page.implied_canvases();
    let frames = || page.frames.iter();
    let canvases = frames().zip(implied).map(|(f, implied)| (f.canvas != implied).then_some(f));
    put_runs(&mut writer, "canvas", canvases.map(|frame| Some(ints(frame?.canvas))))?;
    let pivots =
        frames().map(|frame| frame.pivot.filter(|_| frame.pivot_from_center() != [0.0; 2]));
    put_runs(&mut writer, "pivot", pivots.map(|pivot| Some(pivot?.map(Value::Decimal))))?;
    put_runs(&mut writer, "ms", frames().map(|frame| Some(ints([frame.duration_ms?]))))?;
    put_runs(&mut writer, "border", frames().map(|frame| frame.border.map(ints)))?;
    if !taken.is_empty() {
        put_runs(&mut writer, "anon", frames().map(|frame| frame.name.is_none().then_some([])))?;
    }
    write_playback(&mut writer, &page.animations)?;
    write_slices(&mut writer, page)?;
    write_events(&mut writer, &page.frames)?;
    Ok(writer)
}

fn made_up_name(index: usize, taken: &BTreeSet<&str>) -> String {
    let mut name = format!("#{index}");
    while taken.contains(name.as_str()) {
        name.push('#');
    }
    name
}

fn write_playback(writer: &mut Writer<String>, animations: &[Animation]) -> fmt::Result {
    let numbered = || (0..=u16::MAX).zip(animations);
    let unusual = numbered().filter(|(_, it)| it.direction != Direction::Forward || it.repeat != 0);
    put(writer, "play", unusual.flat_map(|(at, it)| ints([at, it.direction as u16, it.repeat])))?;
    let rates = numbered().filter_map(|(at, it)| Some((at, it.fps?)));
    put(writer, "fps", rates.flat_map(|(at, fps)| [Value::Integer(at.into()), Value::Decimal(fps)]))
}

fn write_slices(writer: &mut Writer<String>, page: &Document) -> fmt::Result {
    let rect =
        |rect: Rect| ints([rect.x, rect.y]).into_iter().chain(ints([rect.width, rect.height]));
    for (name, runs) in page.slice_runs() {
        let mut values = alloc::vec![Value::Name(name)];
        for (start, end, slice) in runs {
            values.extend(ints([start, end]).into_iter().chain(rect(slice.bounds)));
            values.extend(ints([slice.flags()]));
            values.extend(slice.center.into_iter().flat_map(rect));
            values.extend(slice.pivot.into_iter().flat_map(ints));
        }
        put(writer, "slice", values)?;
    }
    Ok(())
}

/// A frame's events fire in the order of their extensions, so each rank is written in turn.
fn write_events(writer: &mut Writer<String>, frames: &[Frame]) -> fmt::Result {
    let mut events = BTreeMap::<_, Vec<_>>::new();
    for (index, frame) in (0..).zip(frames) {
        for (rank, name) in frame.events.iter().enumerate() {
            events.entry((rank, name.as_str())).or_default().push(Value::Integer(index));
        }
    }
    events.into_iter().try_for_each(|((_, name), frames)| {
        put(writer, "event", [Value::Name(name)].into_iter().chain(frames))
    })
}

fn span((position, animation): (u16, &Animation)) -> impl Iterator<Item = Value<&str>> {
    let Animation { ref name, size: [width, height], start, end, repeat, fps, .. } = *animation;
    [Value::Integer(position.into()), Value::Name(name.as_str())]
        .into_iter()
        .chain(ints([width, height, start, end, animation.direction as u16, repeat]))
        .chain([Value::Decimal(fps.unwrap_or(0.0))])
}

fn ints<'a, const N: usize>(numbers: [impl Into<i64>; N]) -> [Value<&'a str>; N] {
    numbers.map(|number| Value::Integer(number.into()))
}

/// Writes an extension unless it has nothing to say.
fn put<'a>(
    writer: &mut Writer<String>,
    key: &str,
    values: impl IntoIterator<Item = Value<&'a str>>,
) -> fmt::Result {
    let values = Vec::from_iter(values);
    if values.is_empty() { Ok(()) } else { writer.extension(key, values.iter().copied()) }
}

/// Writes what some frames have as `start end values…` for each run of equal ones.
fn put_runs<'a, const N: usize>(
    writer: &mut Writer<String>,
    key: &str,
    per_frame: impl Iterator<Item = Option<[Value<&'a str>; N]>>,
) -> fmt::Result {
    let mut runs = Vec::new();
    for (index, values) in (0..=u16::MAX).zip(per_frame) {
        if let Some(values) = values {
            extend_runs(&mut runs, index, values);
        }
    }
    let entries = runs.into_iter().map(|(a, b, values)| ints([a, b]).into_iter().chain(values));
    put(writer, key, entries.flatten())
}
