//! Keeps every largest free rectangle, and puts each item in the one where it ends highest.

use super::{Item, Placed, Size};

/// Left, top, right and bottom.
type Free = [u32; 4];

/// Places items in their order, until one does not fit.
pub(super) fn fill(items: &[Item], [width, height]: Size, rotate: bool) -> Vec<Placed> {
    let mut free = vec![[0, 0, width, height]];
    let mut pieces = Vec::new();
    let mut placed = Vec::with_capacity(items.len());
    for &Item { size, index } in items {
        let turns = [size, [size[1], size[0]]];
        let spots = turns[..1 + usize::from(rotate)].iter().flat_map(|&[width, height]| {
            let fitting = free
                .iter()
                .filter(move |it: &&Free| it[2] - it[0] >= width && it[3] - it[1] >= height);
            fitting.map(move |it| [it[0], it[1], it[0] + width, it[1] + height])
        });
        let Some(used @ [x, y, right, bottom]) = spots.min_by_key(|it| (it[3], it[0])) else {
            break;
        };
        placed.push(Placed { index, position: [x, y], size: [right - x, bottom - y] });
        carve(&mut free, &mut pieces, used);
    }
    placed
}

fn carve(free: &mut Vec<Free>, pieces: &mut Vec<Free>, used: Free) {
    free.retain(|&[left, top, right, bottom]| {
        let is_apart = used[0] >= right || used[2] <= left || used[1] >= bottom || used[3] <= top;
        if !is_apart {
            let sides = [
                [left, top, used[0], bottom],
                [used[2], top, right, bottom],
                [left, top, right, used[1]],
                [left, used[3], right, bottom],
            ];
            pieces.extend(sides.into_iter().filter(|it| it[0] < it[2] && it[1] < it[3]));
        }
        is_apart
    });
    while let Some(piece) = pieces.pop() {
        let holds = |it: &Free| {
            it[0] <= piece[0] && it[1] <= piece[1] && it[2] >= piece[2] && it[3] >= piece[3]
        };
        if !pieces.iter().any(holds) && !free.iter().any(holds) {
            free.push(piece);
        }
    }
}
