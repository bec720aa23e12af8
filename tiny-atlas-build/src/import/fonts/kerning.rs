//! The kerning of every pair of some glyphs of a TTF or OTF.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use tiny_atlas_format::MAX_KERNING_PAIRS;
use ttf_parser::gpos::{Device, PairAdjustment, PositioningSubtable, ValueRecord};
use ttf_parser::{Face, GlyphId, Tag};

use crate::support::error::{Error, Result};

/// How often a subtable may be asked about a glyph or a pair.
const MAX_STEPS: usize = 200_000_000;

/// The pairs that are kerned by a pixel or more. `pixels` converts the font's units.
pub(super) fn pairs(
    face: &Face<'_>,
    glyphs: &[(char, GlyphId)],
    pixels: impl Fn(f32) -> i16,
) -> Result<BTreeMap<[char; 2], i16>> {
    let mut kerner = Kerner { face, glyphs, steps: 0, classes: HashMap::new() };
    let lookups = kerner.lookups()?;
    let old_pairs = if lookups.is_empty() { old_pairs(face) } else { BTreeMap::new() };
    let mut characters = HashMap::<_, Vec<_>>::new();
    for (index, (_, id)) in glyphs.iter().enumerate().filter(|_| !old_pairs.is_empty()) {
        characters.entry(id.0).or_default().push(index);
    }

    let mut pairs = BTreeMap::new();
    for &(first, left) in glyphs {
        let mut units = BTreeMap::<usize, f32>::new();
        for (number, subtables) in lookups.iter().enumerate() {
            kerner.add_lookup(number, subtables, left, &mut units)?;
        }
        for (&[_, right], &amount) in old_pairs.range([left.0, 0]..=[left.0, u16::MAX]) {
            units.extend(
                characters.get(&right).into_iter().flatten().map(|&index| (index, amount.into())),
            );
        }
        let kerned =
            units.into_iter().map(|(index, units)| ([first, glyphs[index].0], pixels(units)));
        pairs.extend(kerned.filter(|&(_, amount)| amount != 0));
        if pairs.len() > MAX_KERNING_PAIRS {
            return Err(too_much(format!("is over the limit of {MAX_KERNING_PAIRS} pairs")));
        }
    }
    Ok(pairs)
}

fn too_much(fault: String) -> Error {
    Error::limit(
        format!("its kerning {fault}"),
        "pack fewer characters, as by `texts` in place of `ranges`",
    )
}

/// Those of the table `kern`, which is all that older fonts have.
fn old_pairs(face: &Face<'_>) -> BTreeMap<[u16; 2], i16> {
    let mut pairs = BTreeMap::new();
    let subtables = face.tables().kern.into_iter().flat_map(|it| it.subtables);
    for subtable in subtables.filter(|it| it.horizontal && !it.variable && !it.has_cross_stream) {
        if let ttf_parser::kern::Format::Format0(list) = subtable.format {
            pairs.extend(list.pairs.into_iter().map(|it| ([it.left().0, it.right().0], it.value)));
        }
    }
    pairs
}

struct Kerner<'a> {
    face: &'a Face<'a>,
    glyphs: &'a [(char, GlyphId)],
    steps: usize,
    /// For each subtable of classes, by its lookup and its place there: the indices of the glyphs of each second class.
    classes: HashMap<[usize; 2], BTreeMap<u16, Vec<usize>>>,
}

impl<'a> Kerner<'a> {
    /// The subtables of each lookup of the feature `kern`, where newer fonts keep their kerning.
    fn lookups(&mut self) -> Result<Vec<Vec<PairAdjustment<'a>>>> {
        let Some(table) = self.face.tables().gpos else { return Ok(Vec::new()) };
        let features = table.features.into_iter().filter(|it| it.tag == Tag::from_bytes(b"kern"));
        let indices =
            BTreeSet::from_iter(features.flat_map(|it| it.lookup_indices).take(u16::MAX.into()));
        let mut lookups = Vec::new();
        for lookup in indices.into_iter().filter_map(|index| table.lookups.get(index)) {
            // Each is kept, which costs as much as many steps.
            self.step(1000 * usize::from(lookup.subtables.len()))?;
            let pairs = lookup.subtables.into_iter().filter_map(|it| match it {
                PositioningSubtable::Pair(pairs) => Some(pairs),
                _ => None,
            });
            lookups.extend(Some(Vec::from_iter(pairs)).filter(|it| !it.is_empty()));
        }
        Ok(lookups)
    }

    /// Adds what a lookup puts between `left` and each glyph, by its index. The first subtable that has a pair decides it.
    fn add_lookup(
        &mut self,
        number: usize,
        subtables: &[PairAdjustment<'_>],
        left: GlyphId,
        units: &mut BTreeMap<usize, f32>,
    ) -> Result<()> {
        self.step(subtables.len())?;
        let (face, glyphs) = (self.face, self.glyphs);
        let mut decided = BTreeMap::new();
        for (place, subtable) in subtables.iter().enumerate() {
            let Some(covered) = subtable.coverage().get(left) else { continue };
            self.step(glyphs.len())?;
            match subtable {
                PairAdjustment::Format1 { sets, .. } => {
                    let Some(set) = sets.get(covered) else { continue };
                    for (index, &(_, right)) in glyphs.iter().enumerate() {
                        if let Some((first, _)) = set.get(right) {
                            decided.entry(index).or_insert_with(|| advance(face, &first));
                        }
                    }
                }
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    let members = self.classes.entry([number, place]).or_insert_with(|| {
                        let mut members = BTreeMap::<_, Vec<_>>::new();
                        (0..glyphs.len()).for_each(|index| {
                            members.entry(classes.1.get(glyphs[index].1)).or_default().push(index)
                        });
                        members
                    });
                    let row = classes.0.get(left);
                    for (&class, indices) in members.iter() {
                        let amount = matrix
                            .get((row, class))
                            .map_or(0.0, |(first, _)| advance(face, &first));
                        indices
                            .iter()
                            .take_while(|_| amount != 0.0)
                            .for_each(|&index| _ = decided.entry(index).or_insert(amount));
                    }
                    // Every glyph is in some class.
                    break;
                }
            }
        }
        decided.into_iter().for_each(|(index, amount)| *units.entry(index).or_default() += amount);
        Ok(())
    }

    fn step(&mut self, count: usize) -> Result<()> {
        self.steps += count;
        if self.steps > MAX_STEPS {
            Err(too_much(format!("takes over {MAX_STEPS} steps to look up")))
        } else {
            Ok(())
        }
    }
}

/// What a record adds to a glyph's advance, at a variable font's weight.
fn advance(face: &Face<'_>, record: &ValueRecord<'_>) -> f32 {
    let change = match (record.x_advance_device, face.tables().gdef) {
        (Some(Device::Variation(it)), Some(table)) => table.glyph_variation_delta(
            it.outer_index,
            it.inner_index,
            face.variation_coordinates(),
        ),
        _ => None,
    };
    f32::from(record.x_advance) + change.unwrap_or(0.0)
}
