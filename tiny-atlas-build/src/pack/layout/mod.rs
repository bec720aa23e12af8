//! Where rectangles go: a search over strip widths, with two ways to fill a strip.
//!
//! The skyline is quick, and nearly perfect on many rectangles. On few it wastes more, and there
//! is time to try maximal rectangles as well.

mod max_rects;
mod skyline;

use std::cmp::Reverse;

use skyline::Skyline;

/// Above this many rectangles, the search stops at the first layout that is good enough.
const FEW: usize = 400;
const GOOD_ENOUGH: f64 = 0.97;
/// A page is kept this near to square, unless a rectangle forces it.
const MAX_ASPECT: f64 = 3.0;

type Size = [u32; 2];

/// The rules of a layout.
#[derive(Clone, Copy, Debug)]
pub struct Constraints {
    /// The longest side of a page.
    pub max_size: u32,
    /// The least gap between two rectangles.
    pub padding: u32,
    /// Whether rectangles may be turned.
    pub rotate: bool,
    /// Whether a page's sides are powers of two.
    pub power_of_two: bool,
}

/// Where one rectangle went.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// The index of its page.
    pub page: usize,
    /// Its top-left corner.
    pub position: [u32; 2],
    /// Whether its width lies along y.
    pub is_rotated: bool,
}

/// Pages, and a placement for each rectangle.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Each page's size. There is at least one.
    pub pages: Vec<[u32; 2]>,
    /// In the order of the rectangles.
    pub placements: Vec<Placement>,
}

/// A rectangle with its padding, and its place among those that were given.
#[derive(Clone, Copy, Debug)]
struct Item {
    size: Size,
    index: u32,
}

#[derive(Clone, Copy, Debug)]
struct Placed {
    index: u32,
    position: Size,
    size: Size,
}

/// Lays out rectangles, none of them empty or larger than a page, in as little area as it finds.
pub fn lay_out(sizes: &[[u32; 2]], constraints: &Constraints) -> Layout {
    let padded = |size: Size| size.map(|side| side + constraints.padding);
    let mut items =
        Vec::from_iter((0..).zip(sizes).map(|(index, &size)| Item { size: padded(size), index }));
    let mut layout =
        Layout { pages: Vec::new(), placements: vec![Placement::default(); sizes.len()] };
    let room = constraints.max_size + constraints.padding;
    let mut is_placed = vec![false; sizes.len()];
    loop {
        // Far more than one page's worth would only slow down the filling of each.
        let mut area = 0;
        let considered = items.iter().take_while(|item| {
            area += area_of(item.size);
            area - area_of(item.size) < 4 * area_of([room, room])
        });
        let considered = &items[..considered.count()];
        let placed = Search::smallest(considered, constraints)
            .unwrap_or_else(|| Skyline::new(considered, constraints.rotate).fill([room, room]));
        for &Placed { index, position, size } in &placed {
            let is_rotated = size != padded(sizes[index as usize]);
            layout.placements[index as usize] =
                Placement { page: layout.pages.len(), position, is_rotated };
            is_placed[index as usize] = true;
        }
        layout.pages.push(page_size(&placed, constraints));
        items.retain(|item| !is_placed[item.index as usize]);
        if items.is_empty() || placed.is_empty() {
            return layout;
        }
    }
}

fn area_of([width, height]: Size) -> u64 {
    u64::from(width) * u64::from(height)
}

fn page_size(placed: &[Placed], constraints: &Constraints) -> Size {
    [0, 1].map(|axis| {
        let reach = placed.iter().map(|it| it.position[axis] + it.size[axis]).max();
        let side = reach.map_or(1, |reach| reach - constraints.padding);
        if constraints.power_of_two { side.next_power_of_two() } else { side }
    })
}

/// The best layout of some items on one page so far.
struct Search<'a> {
    constraints: &'a Constraints,
    count: usize,
    area: u64,
    best: Option<((u64, u32), Vec<Placed>)>,
}

impl<'a> Search<'a> {
    /// All of `items` on one page, if they fit.
    fn smallest(items: &[Item], constraints: &'a Constraints) -> Option<Vec<Placed>> {
        let area = items.iter().map(|item| area_of(item.size)).sum();
        let room = constraints.max_size + constraints.padding;
        if items.is_empty() || area > area_of([room, room]) {
            return items.is_empty().then(Vec::new);
        }
        let mut search = Self { constraints, count: items.len(), area, best: None };
        // A strip along the other axis is another packing altogether, unless items may turn.
        for &is_transposed in &[false, true][..if constraints.rotate { 1 } else { 2 }] {
            let swapped = |item: &Item| Item {
                size: if is_transposed { [item.size[1], item.size[0]] } else { item.size },
                ..*item
            };
            if search.try_strips(&Vec::from_iter(items.iter().map(swapped)), room, is_transposed) {
                break;
            }
        }
        search.best.map(|(_, placed)| placed)
    }

    /// True once there is no need to look further.
    fn try_strips(&mut self, items: &[Item], room: u32, is_transposed: bool) -> bool {
        let rotate = self.constraints.rotate;
        let is_few = items.len() <= FEW;
        let skyline = Skyline::new(items, rotate);
        for width in self.widths(items, if is_few { 32_000 / items.len() } else { 8 }) {
            self.offer(skyline.fill([width, room]), is_transposed);
            if self.is_settled(if is_few { 1.0 } else { GOOD_ENOUGH }) {
                return true;
            }
        }
        let orders: [fn(Size) -> Size; 3] =
            [|[w, h]| [h, w], |[w, h]| [w * h, h], |[w, h]| [w.max(h), w.min(h)]];
        for order in orders.iter().filter(|_| is_few) {
            let mut sorted = items.to_vec();
            sorted.sort_by_key(|item| Reverse(order(item.size)));
            for width in self.widths(items, 250_000 / (items.len() * items.len())) {
                self.offer(max_rects::fill(&sorted, [width, room], rotate), is_transposed);
            }
        }
        false
    }

    /// About `count` strip widths, those that give the squarest page first.
    fn widths(&self, items: &[Item], count: usize) -> Vec<u32> {
        let Constraints { max_size, padding, rotate, power_of_two } = *self.constraints;
        let narrowest =
            |item: &Item| if rotate { item.size[0].min(item.size[1]) } else { item.size[0] };
        let least = items.iter().map(narrowest).max().unwrap_or(1);
        let most = max_size + padding;
        let square = (self.area as f64).sqrt();
        let count = count.clamp(2, 400);
        // Plain arithmetic, because a platform's `powf` could round otherwise and change the sheet.
        let stretch =
            |step: usize| 1.0 + (MAX_ASPECT.sqrt() - 1.0) * (step / 2) as f64 / (count / 2) as f64;
        let ideals = (1..=count).map(|step| {
            if step % 2 == 0 { square / stretch(step) } else { square * stretch(step) }
        });
        // Equal rectangles waste nothing in a strip that is a whole number of them wide.
        let unit = items.iter().map(narrowest).min().filter(|&it| it == least).unwrap_or(1);
        let mut widths = Vec::new();
        for ideal in ideals.map(|it| it.ceil() as u32).chain([most]) {
            let width = match power_of_two {
                true => ideal.max(least).saturating_sub(padding).next_power_of_two() + padding,
                false => ideal.next_multiple_of(unit).max(least),
            };
            if !widths.contains(&width.min(most)) {
                widths.push(width.min(most));
            }
        }
        widths
    }

    fn offer(&mut self, mut placed: Vec<Placed>, is_transposed: bool) {
        if placed.len() < self.count {
            return;
        }
        let size @ [width, height] = page_size(&placed, self.constraints);
        let long = width.max(height);
        let short = width.min(height);
        // A long, thin page counts as the squarer one that it would need, so wins only by far.
        let excess =
            (f64::from(long) / MAX_ASPECT - f64::from(short)).max(0.0) * f64::from(long) / 8.0;
        let cost = (area_of(size) + excess as u64, long);
        if self.best.as_ref().is_none_or(|(best, _)| cost < *best) {
            for it in placed.iter_mut().filter(|_| is_transposed) {
                it.position.reverse();
                it.size.reverse();
            }
            self.best = Some((cost, placed));
        }
    }

    fn is_settled(&self, occupancy: f64) -> bool {
        self.best.as_ref().is_some_and(|((cost, _), placed)| {
            let padded =
                page_size(placed, self.constraints).map(|side| side + self.constraints.padding);
            self.area as f64 >= occupancy * area_of(padded).max(*cost) as f64
        })
    }
}
