//! Which of a level's layers share each of the hardware's.

use tiny_atlas_format::background_rows::LAYERS;

use super::painter::Painter;
use crate::level::{Layer, Level, Piece};
use crate::support::error::{Error, Result};

/// Layers that are flattened into one hardware layer.
#[derive(Clone, Debug)]
pub(super) struct Plane {
    /// Their indices, the lowest first.
    pub(super) layers: Vec<usize>,
    /// Those, and any that could have been flattened with them. A view has all of these or none.
    pub(super) group: Vec<usize>,
    pub(super) priority: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flattening {
    /// Wherever that gives the same picture.
    Most,
    /// Only where the hardware has too few layers, or a layer lets others show through.
    Least,
}

/// The planes of a level, the lowest first.
pub(super) fn choose(
    level: &Level,
    painter: &mut Painter<'_>,
    flattening: Flattening,
) -> Result<Vec<Plane>> {
    let mut planes = Vec::<Plane>::new();
    let mut reasons = Vec::new();
    let mut last = None;
    for (index, layer) in
        level.layers.iter().enumerate().filter(|(_, it)| pieces(it).next().is_some())
    {
        let reason = last.replace(index).map(|below| why_apart(&level.layers[below..=index]));
        if let (Some(None), Some(plane)) = (reason, planes.last_mut()) {
            plane.layers.push(index);
            plane.group.push(index);
            continue;
        }
        reasons.push(format!("{:?} {}", layer.name, reason.flatten().unwrap_or("is the lowest")));
        planes.push(Plane {
            layers: vec![index],
            group: vec![index],
            priority: priority(level, index),
        });
    }
    let room = LAYERS.saturating_sub(level.kept.layers.into()) as usize;
    if planes.len() > room {
        let cause = format!("it needs {} hardware layers, and has {room}:", planes.len());
        let help = "take away one of those reasons, so that two layers are flattened, or lower `keep_layers` of `[gba]`";
        return Err(Error::new(cause, help).listing(reasons));
    }

    // A layer of the game's own has the first priority to itself.
    let most_steps = LAYERS - 1 - u32::from(level.kept.layers > 0);
    if let Some(index) =
        (0..level.layers.len()).find(|&index| priority_steps(level, index) > most_steps)
    {
        let cause = format!(
            "the layer {:?} is over sprites at more depths than the hardware has",
            level.layers[index].name
        );
        return Err(Error::new(cause, "name fewer layers in `sprites` of `[gba]`"));
    }

    let mut at = 0;
    while flattening == Flattening::Least && at < planes.len() && planes.len() < room {
        // A layer that is partly clear stays with those under it.
        let layers = &planes[at].layers;
        let mut is_translucent = |&index: &usize| {
            pieces(&level.layers[index]).any(|it| painter.is_translucent(&level.looks[it.look]))
        };
        let cut = layers.iter().rposition(&mut is_translucent).unwrap_or(0) + 1;
        if cut < layers.len() {
            let upper = Plane { layers: planes[at].layers.split_off(cut), ..planes[at].clone() };
            planes.insert(at + 1, upper);
        }
        at += 1;
    }
    Ok(planes)
}

/// The priority of the layer at `index`, and of any sprites that go just over it. It falls past each layer
/// that has sprites.
pub(super) fn priority(level: &Level, index: usize) -> u32 {
    (LAYERS - 1).saturating_sub(priority_steps(level, index))
}

fn priority_steps(level: &Level, index: usize) -> u32 {
    let starts_new_priority = |at: usize| {
        let below = level.layers[..at].iter().rev();
        let mut since_last_plane = below.scan(false, |is_past, it| {
            (!std::mem::replace(is_past, pieces(it).next().is_some())).then_some(it)
        });
        pieces(&level.layers[at]).next().is_some() && since_last_plane.any(|it| it.has_sprites)
    };
    (0..=index).filter(|&at| starts_new_priority(at)).count() as u32
}

/// What a layer draws as a background, in any order.
fn pieces(layer: &Layer) -> impl Iterator<Item = &Piece> {
    let in_cells = layer
        .cells
        .iter()
        .flat_map(|it| &it.entries)
        .flat_map(|it| &it.pieces)
        .map(|(piece, _)| piece);
    in_cells.chain(placed(layer))
}

/// What is placed on a layer, but for the objects that the game draws as sprites.
pub(super) fn placed(layer: &Layer) -> impl Iterator<Item = &Piece> {
    layer.placed.iter().filter(|it| !(layer.has_sprites && it.object != 0)).map(|it| &it.piece)
}

/// Why the last of some `layers` cannot be flattened with the first, if it cannot.
fn why_apart(layers: &[Layer]) -> Option<&'static str> {
    let (upper, under) = layers.split_last()?;
    let lower = &under[0];
    let reasons = [
        (under.iter().any(|it| it.has_sprites), "is over sprites"),
        (upper.parallax != lower.parallax, "has another parallax than the layer under it"),
        (upper.is_edited, "is edited"),
        (lower.is_edited, "is over a layer that is edited"),
        (upper.repeats != [false; 2], "repeats"),
        (lower.repeats != [false; 2], "is over a layer that repeats"),
    ];
    reasons.into_iter().find(|(holds, _)| *holds).map(|(_, reason)| reason)
}
