//! What lets a saved frame that has only a number be found again after the art has changed.

use std::collections::HashMap;

use crate::Sheet;
use crate::support::error::Result;

/// For each named frame, four bytes: a checksum of its picture and of its name less its number, or else 0.
/// The lowest bit says whether other frames are named alike, so that the number could pass to one of them.
pub(super) fn checksums(sheet: &Sheet) -> Result<Vec<u8>> {
    let frames = &sheet.document.frames;
    let families =
        Vec::from_iter(frames.iter().map(|frame| frame.name.as_deref().and_then(family)));
    let mut sizes = HashMap::<_, usize>::new();
    for family in families.iter().flatten() {
        *sizes.entry(family).or_default() += 1;
    }
    let mut bytes = Vec::new();
    if sizes.is_empty() {
        return Ok(bytes);
    }
    for ((frame, family), image) in frames.iter().zip(&families).zip(sheet.frame_images()?) {
        if frame.name.is_none() {
            continue;
        }
        let checksum = family.as_ref().map_or(0, |family| {
            let mut hasher = crc32fast::Hasher::new();
            hasher.update(format!("{}#{}#{}", family.0, family.1, image.size()[0]).as_bytes());
            hasher.update(image.pixels().as_flattened());
            hasher.finalize() & !1 | u32::from(sizes[family] > 1)
        });
        bytes.extend(checksum.to_le_bytes());
    }
    Ok(bytes)
}

/// What comes before and after the number of a name such as `hero_3`, `run (3)`, `run_3@2x` or `walk0003_hd`.
fn family(name: &str) -> Option<(&str, &str)> {
    let unscaled = name.rfind('@').filter(|_| name.ends_with(['x', 'X'])).unwrap_or(name.len());
    let end = name[..unscaled].rfind(|c: char| c.is_ascii_digit())? + 1;
    let start = name[..end].trim_end_matches(|c: char| c.is_ascii_digit()).len();
    let is_count =
        matches!(&name[end..unscaled], "" | ")") || end - start >= 4 && !name[end..].contains('/');
    is_count.then(|| (&name[..start], &name[end..]))
}
