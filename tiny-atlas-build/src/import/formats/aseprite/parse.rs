//! The header, and each chunk that bears on the picture or its timeline.

use std::collections::{BTreeMap, HashMap};

use tiny_atlas_format::{Direction, Rect, Slice};

use super::blend::Mode;
use super::bytes::{Bytes, damaged};
use super::layers::{Choice, Selection};
use super::model::{Cel, Content, Depth, Layer, Sprite, SpriteFrame, TileBits, Tileset};
use super::stored::Stored;
use crate::image::Pixel;
use crate::import::timeline::{SliceTrack, Tag};
use crate::support::error::{Error, Result};
use crate::support::limits::{Budget, check_size};

const MAX_GROUP_DEPTH: usize = 64;

struct Parser<'a, 'file> {
    sprite: Sprite<'file>,
    budget: &'a mut Budget,
    selection: &'a Selection,
    /// The order of the last layer in each composed group; `None` is the sprite itself.
    orders: HashMap<Option<usize>, i32>,
    layers_have_opacity: bool,
    has_new_palette: bool,
    palette: [Pixel; 256],
    /// The groups round the next layer, outermost first.
    groups: Vec<usize>,
    cels: BTreeMap<usize, Cel>,
    owner: Owner,
}

/// What the next user data belongs to.
#[derive(Clone, Copy)]
enum Owner {
    Content(usize),
    Tag(usize),
    Slice(usize),
    Other,
}

pub(super) fn parse<'a>(
    file: &'a [u8],
    selection: &Selection,
    budget: &mut Budget,
) -> Result<Sprite<'a>> {
    let mut bytes = Bytes(file);
    let mut header = Bytes(bytes.take(128)?);
    if (header.u32()?, header.u16()?).1 != 0xa5e0 {
        return Err(Error::new("it is not an Aseprite file", "save it as one from Aseprite"));
    }
    let frames = header.u16()?;
    let size = [header.u16()?, header.u16()?];
    let depth = match header.u16()? {
        8 => Depth::Indexed,
        16 => Depth::Grey,
        32 => Depth::Rgba,
        bits => return Err(damaged(format!("it has {bits} bits a pixel"))),
    };
    let flags = header.u32()?;
    let speed = header.u16()?;
    let _ = header.take(8)?;
    let clear_index = header.u8()?;
    let [_, _, _, _, _, pixel_width, pixel_height] = header.array()?;
    let size = check_size("the canvas", size.map(i64::from))?;
    let mut parser = Parser {
        sprite: Sprite {
            size,
            depth,
            clear_index,
            composes_groups: flags & 2 != 0,
            ..Sprite::default()
        },
        budget,
        selection,
        orders: HashMap::new(),
        layers_have_opacity: flags & 1 != 0,
        has_new_palette: false,
        palette: [[0; 4]; 256],
        groups: Vec::new(),
        cels: BTreeMap::new(),
        owner: Owner::Other,
    };
    if pixel_width != pixel_height && pixel_width.min(pixel_height) > 0 {
        let cause =
            format!("its pixels are {pixel_width}:{pixel_height}, and a sheet's are square");
        return Err(Error::new(
            cause,
            "set its pixel ratio to 1:1 in Sprite Properties, and resize it if need be",
        ));
    }
    for index in 0..frames {
        bytes
            .block()
            .and_then(|frame| parser.frame(frame, speed))
            .map_err(|error| error.at(format_args!("frame {index}")))?;
    }
    Ok(parser.sprite)
}

impl<'file> Parser<'_, 'file> {
    fn frame(&mut self, mut bytes: Bytes<'file>, default_ms: u16) -> Result<()> {
        if bytes.u16()? != 0xf1fa {
            return Err(damaged("a frame does not start as one"));
        }
        let old_count = bytes.u16()?;
        let duration_ms = bytes.u16()?;
        let _ = bytes.u16()?;
        let count = bytes.u32()?;
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            self.chunk(bytes.block()?)?;
        }
        if self.sprite.palettes.last() != Some(&self.palette) {
            self.sprite.palettes.push(self.palette);
        }
        self.sprite.frames.push(SpriteFrame {
            duration_ms: if duration_ms == 0 { default_ms } else { duration_ms },
            palette: self.sprite.palettes.len() - 1,
            cels: std::mem::take(&mut self.cels),
        });
        Ok(())
    }

    fn chunk(&mut self, mut bytes: Bytes<'file>) -> Result<()> {
        let bytes = &mut bytes;
        self.owner = match bytes.u16()? {
            0x0004 if !self.has_new_palette => self.old_palette(bytes, |level| level)?,
            0x0011 if !self.has_new_palette => {
                self.old_palette(bytes, |level| level << 2 | level >> 4)?
            }
            0x2004 => self.layer(bytes)?,
            0x2005 => self.cel(bytes)?,
            // A cel's precise bounds come between it and its user data.
            0x2006 => self.owner,
            0x2018 => self.tags(bytes)?,
            0x2019 => self.palette(bytes)?,
            0x2020 => self.user_data(bytes)?,
            0x2022 => self.slice(bytes)?,
            0x2023 => self.tileset(bytes)?,
            _ => Owner::Other,
        };
        Ok(())
    }

    fn old_palette(&mut self, bytes: &mut Bytes<'_>, scale: fn(u8) -> u8) -> Result<Owner> {
        let mut index = 0;
        for _ in 0..bytes.u16()? {
            index += usize::from(bytes.u8()?);
            // A count of 0 stands for 256.
            for _ in 0..=bytes.u8()?.wrapping_sub(1) {
                let [r, g, b] = bytes.array()?.map(scale);
                self.set_color(index, [r, g, b, 255]);
                index += 1;
            }
        }
        Ok(Owner::Other)
    }

    fn palette(&mut self, bytes: &mut Bytes<'_>) -> Result<Owner> {
        self.has_new_palette = true;
        let _ = bytes.u32()?;
        let first = bytes.u32()?;
        let last = bytes.u32()?;
        let _ = bytes.take(8)?;
        if first == 0 && self.sprite.frames.is_empty() {
            self.sprite.palette_len = 0;
        }
        for index in first..=last {
            let has_name = bytes.u16()? & 1 != 0;
            self.set_color(index as usize, bytes.array()?);
            if has_name {
                bytes.string()?;
            }
        }
        Ok(Owner::Other)
    }

    fn set_color(&mut self, index: usize, color: Pixel) {
        if self.sprite.frames.is_empty() {
            self.sprite.palette_len = self.sprite.palette_len.max(index + 1);
        }
        if let Some(entry) = self.palette.get_mut(index) {
            *entry = color;
        }
    }

    fn layer(&mut self, bytes: &mut Bytes<'_>) -> Result<Owner> {
        let flags = bytes.u16()?;
        let kind = bytes.u16()?;
        let level = bytes.u16()?;
        let _ = bytes.u32()?;
        let mode = bytes.u16()?;
        let opacity = bytes.u8()?;
        let _ = bytes.take(3)?;
        let name = bytes.string()?;
        if usize::from(level) > MAX_GROUP_DEPTH {
            return Err(Error::limit(
                format!("over the limit of {MAX_GROUP_DEPTH} nested groups"),
                "flatten some",
            ));
        }
        let is_background = flags & 8 != 0;
        let is_reference = flags & 64 != 0;
        let is_group = kind == 1;
        let has_blending = !is_background && (!is_group || self.sprite.composes_groups);
        let unknown_mode = || {
            Error::new(
                format!("layer {name:?} has blend mode {mode}, which is not known"),
                "choose another",
            )
        };
        self.groups.truncate(level.into());
        let layers = &mut self.sprite.layers;
        let parent = self.groups.last().copied();
        if is_group {
            self.groups.push(layers.len());
        }
        let group = parent.map(|it| &layers[it]);
        let path = group.map_or(name.clone(), |it| format!("{}/{name}", it.path));
        self.budget.spend(path.len() as u64)?;
        let choice = match self.selection.choose(&path, flags & 1 != 0, group.map(|it| it.choice)) {
            Choice::Shown if is_reference => Choice::Hidden,
            choice => choice,
        };
        // For z-indices, Aseprite counts the layers of each composed group apart, and hidden ones too.
        let order = self.orders.entry(parent.filter(|_| self.sprite.composes_groups)).or_default();
        *order += 1;
        layers.push(Layer {
            parent,
            path,
            top: group.map_or(layers.len(), |it| it.top),
            order: *order,
            choice,
            is_background,
            tileset: (kind == 2).then(|| bytes.u32()).transpose()?,
            mode: if has_blending {
                Mode::from_number(mode).ok_or_else(unknown_mode)?
            } else {
                Mode::Normal
            },
            opacity: if has_blending && self.layers_have_opacity { opacity } else { 255 },
        });
        Ok(Owner::Other)
    }

    fn cel(&mut self, bytes: &mut Bytes<'file>) -> Result<Owner> {
        let layer = usize::from(bytes.u16()?);
        let position = [bytes.i16()?, bytes.i16()?];
        let opacity = bytes.u8()?;
        let kind = bytes.u16()?;
        let z_index = bytes.i16()?;
        let _ = bytes.take(5)?;
        let is_shown =
            self.sprite.layers.get(layer).ok_or_else(|| damaged("a cel has no layer"))?.choice
                == Choice::Shown;
        let content = if kind == 1 {
            let linked = self
                .sprite
                .frames
                .get(usize::from(bytes.u16()?))
                .and_then(|it| it.cels.get(&layer));
            linked.ok_or_else(|| damaged("a cel is linked to none"))?.content
        } else {
            let content = self.content(bytes, kind, is_shown)?;
            self.sprite.contents.push(content);
            self.sprite.contents.len() - 1
        };
        self.cels.insert(layer, Cel { position, opacity, z_index, content });
        Ok(Owner::Content(content))
    }

    fn content(
        &mut self,
        bytes: &mut Bytes<'file>,
        kind: u16,
        is_shown: bool,
    ) -> Result<Content<'file>> {
        let size = [bytes.u16()?, bytes.u16()?];
        let tiles = match kind {
            0 | 2 => None,
            3 => Some(tile_bits(bytes)?),
            _ => return Err(damaged(format!("a cel is of kind {kind}"))),
        };
        if !is_shown {
            return Ok(Content { size: [0, 0], bytes: Stored::raw(&[]), tiles: None, note: None });
        }
        self.budget.spend_on(size)?;
        let len = usize::from(size[0])
            * usize::from(size[1])
            * tiles.map_or(self.sprite.depth as usize, |it| it.bytes);
        let bytes =
            if kind == 0 { Stored::raw(bytes.take(len)?) } else { Stored::deflated(bytes.0, len) };
        Ok(Content { size, bytes, tiles, note: None })
    }

    fn tileset(&mut self, bytes: &mut Bytes<'file>) -> Result<Owner> {
        let id = bytes.u32()?;
        let flags = bytes.u32()?;
        let count = bytes.u32()?;
        let tile_size = [bytes.u16()?, bytes.u16()?];
        let _base_index_and_name = (bytes.take(16)?, bytes.string()?);
        if flags & 1 != 0 {
            let _external_file = bytes.take(8)?;
        }
        let mut tileset = Tileset {
            tile_size,
            count: count as usize,
            first_is_empty: flags & 4 != 0,
            bytes: None,
        };
        if flags & 2 != 0 {
            let pixels = u64::from(count) * u64::from(tile_size[0]) * u64::from(tile_size[1]);
            self.budget.spend(pixels)?;
            let _deflated_len = bytes.u32()?;
            tileset.bytes =
                Some(Stored::deflated(bytes.0, pixels as usize * self.sprite.depth as usize));
        }
        self.sprite.tilesets.insert(id, tileset);
        Ok(Owner::Other)
    }

    fn tags(&mut self, bytes: &mut Bytes<'_>) -> Result<Owner> {
        let first = self.sprite.tags.len();
        let count = bytes.u16()?;
        let _ = bytes.take(8)?;
        for _ in 0..count {
            let from = bytes.u16()?.into();
            let to = bytes.u16()?.into();
            let direction = usize::from(bytes.u8()?);
            let direction = Direction::ALL.get(direction).copied().unwrap_or_default();
            let repeat = bytes.u16()?;
            let _ = bytes.take(10)?;
            let name = bytes.string()?;
            self.sprite.tags.push(Tag { name, from, to, direction, repeat, note: None });
        }
        Ok(Owner::Tag(first))
    }

    fn slice(&mut self, bytes: &mut Bytes<'_>) -> Result<Owner> {
        let count = bytes.u32()?;
        let flags = bytes.u32()?;
        let _ = bytes.u32()?;
        let name = bytes.string()?;
        let rect = |bytes: &mut Bytes<'_>| {
            Ok::<_, Error>(Rect::new(bytes.i32()?, bytes.i32()?, bytes.u32()?, bytes.u32()?))
        };
        let mut track = SliceTrack { name, ..SliceTrack::default() };
        for _ in 0..count {
            let frame = bytes.u32()? as usize;
            let mut key = Slice::new(String::new(), rect(bytes)?);
            if flags & 1 != 0 {
                key.center = Some(rect(bytes)?).filter(|center| !center.is_empty());
            }
            if flags & 2 != 0 {
                // Aseprite writes a key that has no pivot, among others that do, as 0,0.
                key.pivot = Some(
                    [bytes.i32()?, bytes.i32()?]
                        .map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16),
                );
            }
            track.keys.push((frame, key));
        }
        self.sprite.slices.push(track);
        Ok(Owner::Slice(self.sprite.slices.len() - 1))
    }

    fn user_data(&mut self, bytes: &mut Bytes<'_>) -> Result<Owner> {
        let flags = bytes.u32()?;
        let text =
            (flags & 1 != 0).then(|| bytes.string()).transpose()?.filter(|text| !text.is_empty());
        let sprite = &mut self.sprite;
        if flags & 4 != 0 {
            sprite.losses.insert("user properties are not kept");
        }
        let note = match self.owner {
            Owner::Content(index) => Some(&mut sprite.contents[index].note),
            Owner::Slice(index) => Some(&mut sprite.slices[index].note),
            Owner::Tag(index) => sprite.tags.get_mut(index).map(|tag| &mut tag.note),
            Owner::Other => None,
        };
        match (note, text) {
            (Some(note), Some(text)) => *note = Some(text),
            (None, Some(_)) => {
                sprite.losses.insert("user data on the sprite, layers and tiles is not kept");
            }
            _ => {}
        }
        Ok(if let Owner::Tag(index) = self.owner { Owner::Tag(index + 1) } else { Owner::Other })
    }
}

fn tile_bits(bytes: &mut Bytes<'_>) -> Result<TileBits> {
    let bits @ (8 | 16 | 32) = bytes.u16()? else {
        return Err(damaged("a tile is not 8, 16 or 32 bits"));
    };
    let id = bytes.u32()?;
    let flip_x = bytes.u32()?;
    let flip_y = bytes.u32()?;
    let flip_diagonal = bytes.u32()?;
    let _ = bytes.take(10)?;
    Ok(TileBits { bytes: usize::from(bits / 8), id, flip_x, flip_y, flip_diagonal })
}
