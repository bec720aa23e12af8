//! From sprites to the objects that show.

use tiny_atlas::pixels::{GbaObject, GbaTiles};
use tiny_atlas::{Blend, Crop, DrawList, Filter, Float, Int, Kind, Rect, Transform};

use crate::effects::{Matrix, ONE, Recolor};
use crate::piece::{Piece, Stage};
use crate::turn::turned;
use crate::{Effects, Error};

pub(crate) const SCREEN: Rect = Rect::new(0, 0, 240, 160);

/// Gives `stage` the objects of integer sprites.
///
/// # Errors
/// If the hardware cannot show the list, or `stage` has no room for it.
#[inline(always)]
pub fn place_ints(
    art: &GbaTiles,
    list: DrawList<'_, Int>,
    effects: &Effects,
    stage: &mut impl Stage,
) -> Result<(), Error> {
    check_is_whole(&list)?;
    if list.zoom() != 1 {
        return Err(Error::Zoomed);
    }
    if !effects.is_upright() {
        return place_turned_ints(art, list, effects, stage);
    }
    let [offset_x, offset_y] = list.offset();
    for sprite in list.sprites() {
        let index = sprite.frame.index();
        let Some(row) = list.frames().get(index) else { continue };
        let corner = sprite.place(row, Rect::default());
        let corner = [corner.x + i32::from(offset_x), corner.y + i32::from(offset_y)];
        place_upright(art, index, corner, sprite.flips(), &effects.recolor, stage)?;
    }
    Ok(())
}

#[inline(never)]
fn place_turned_ints(
    art: &GbaTiles,
    list: DrawList<'_, Int>,
    effects: &Effects,
    stage: &mut impl Stage,
) -> Result<(), Error> {
    let Some(matrix) = effects.matrix() else { return Ok(()) };
    for sprite in list.sprites() {
        let index = sprite.frame.index();
        let Some(row) = list.frames().get(index) else { continue };
        let corner = sprite.place(row, Rect::default());
        let position = [sprite.x, sprite.y].map(i32::from);
        let from_anchor = matrix.apply([corner.x - position[0], corner.y - position[1]]);
        let origin = [0, 1].map(|axis| {
            i64::from((position[axis] + i32::from(list.offset()[axis])) * ONE) + from_anchor[axis]
        });
        let matrix = matrix.flipped(sprite.flips());
        for object in objects_of(art, index)? {
            if let Some((position, turn)) = turned(object, row, origin, &matrix)? {
                stage.add(Piece {
                    art,
                    object,
                    recolor: &effects.recolor,
                    position,
                    flips: [false; 2],
                    turn: Some(turn),
                })?;
            }
        }
    }
    Ok(())
}

/// Gives `stage` the objects of float sprites, which have their own turns and scales.
///
/// # Errors
/// If the hardware cannot show the list, or `stage` has no room for it.
pub fn place_floats(
    art: &GbaTiles,
    list: DrawList<'_, Float>,
    effects: &Effects,
    stage: &mut impl Stage,
) -> Result<(), Error> {
    check_is_whole(&list)?;
    if list.blend() != Blend::Normal || list.filter() != Filter::Nearest {
        return Err(Error::Blended);
    }
    for one in list.chunks(1) {
        let Some(quad) = one.quads().find(|it| it.color[3] != 0) else { continue };
        if quad.color != [255; 4] {
            return Err(Error::Blended);
        }
        let index = one.sprites()[0].frame.index();
        let recolor = &effects.recolor.flashed(quad.flash.into());
        let Some(matrix) = matrix_of(quad.transform) else { continue };
        let origin = quad.transform.origin.map(|at| i64::from((at * ONE as f32) as i32));
        if let [[x @ (ONE | MINUS_ONE), 0], [0, y @ (ONE | MINUS_ONE)]] = matrix.axes {
            let corner = origin.map(|at| ((at + i64::from(ONE / 2)) >> ONE.ilog2()) as i32);
            place_upright(art, index, corner, [x < 0, y < 0], recolor, stage)?;
            continue;
        }
        for object in objects_of(art, index)? {
            if let Some((position, turn)) = turned(object, quad.frame, origin, &matrix)? {
                stage.add(Piece {
                    art,
                    object,
                    recolor,
                    position,
                    flips: [false; 2],
                    turn: Some(turn),
                })?;
            }
        }
    }
    Ok(())
}

const MINUS_ONE: i32 = -ONE;

/// None if it leaves nothing to see.
fn matrix_of(transform: Transform) -> Option<Matrix> {
    let fixed =
        |number: f32, one: f32| (number * one + if number < 0.0 { -0.5 } else { 0.5 }) as i32;
    let Transform { x_axis: [pa, pc], y_axis: [pb, pd], .. } = transform.inverse()?;
    let [pa, pb, pc, pd] = [pa, pb, pc, pd].map(|it| i16::try_from(fixed(it, 256.0)).ok());
    Some(Matrix {
        axes: [transform.x_axis, transform.y_axis].map(|axis| axis.map(|it| fixed(it, ONE as f32))),
        inverse: [pa?, pb?, pc?, pd?],
    })
}

#[inline(always)]
fn check_is_whole(list: &DrawList<'_, impl Kind>) -> Result<(), Error> {
    if list.window(SCREEN) != SCREEN || list.crops().iter().any(|&crop| crop != Crop::NONE) {
        return Err(Error::Cropped);
    }
    Ok(())
}

#[inline(always)]
pub(crate) fn objects_of(art: &GbaTiles, frame: usize) -> Result<&'static [GbaObject], Error> {
    let Some(frame) = art.frames.get(frame) else { return Ok(&[]) };
    let first = usize::from(frame.first);
    art.objects.get(first..first + usize::from(frame.count)).ok_or(Error::BackgroundOnly)
}

/// `corner` is where the top left of the frame's unflipped canvas lands.
#[inline(always)]
fn place_upright(
    art: &GbaTiles,
    frame: usize,
    corner: [i32; 2],
    flips: [bool; 2],
    recolor: &Recolor,
    stage: &mut impl Stage,
) -> Result<(), Error> {
    for object in objects_of(art, frame)? {
        let (left, top) = (i32::from(object.x), i32::from(object.y));
        let (width, height) = (i32::from(object.width), i32::from(object.height));
        let x = if flips[0] { corner[0] - left - width } else { corner[0] + left };
        let y = if flips[1] { corner[1] - top - height } else { corner[1] + top };
        if x + width > 0 && x < 240 && y + height > 0 && y < 160 {
            stage.add(Piece { art, object, recolor, position: [x, y], flips, turn: None })?;
        }
    }
    Ok(())
}
