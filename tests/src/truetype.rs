//! A TrueType font of boxes, built table by table.

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|&it| (it as u16).to_be_bytes()).collect()
}

/// Left, bottom, right and top, in 1,000ths of the em.
fn glyph([left, bottom, right, top]: [i32; 4]) -> Vec<u8> {
    let points = words(&[left, 0, right - left, 0, bottom, top - bottom, 0, bottom - top]);
    [words(&[1, left, bottom, right, top, 3, 0]), vec![1; 4], points].concat()
}

/// Lines have 800 units above the baseline, 200 below and 100 between.
///
/// | glyph | box | advance |
/// |---|---|---|
/// | missing | 0, 0, 100, 100 | 200 |
/// | `A` | 100, 0, 400, 700 | 500 |
/// | `B` | 0, -200, 230, 300 | 300 |
///
/// `B` after `A` comes 100 nearer in the table `kern`, or 200 in `GPOS` if `is_modern`.
pub fn boxes(is_modern: bool) -> Vec<u8> {
    let outlines = [[0, 0, 100, 100], [100, 0, 400, 700], [0, -200, 230, 300]].map(glyph);
    let half = outlines[0].len() as i32 / 2;
    let head = [&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000][..], &[0; 17]].concat();
    let hhea = [&[1, 0, 800, -200, 100][..], &[0; 12], &[3]].concat();
    // A header, no scripts, one feature, one lookup, and its subtable of one pair.
    let gpos = [
        words(&[1, 0, 10, 12, 26, 0, 1]),
        b"kern".to_vec(),
        words(&[8, 0, 1, 0, 1, 4, 2, 0, 1, 8, 1, 18, 4, 0, 1, 12, 1, 2, -200, 1, 1, 1]),
    ];
    let tables = [
        (if is_modern { b"GPOS" } else { b"GPOX" }, gpos.concat()),
        (b"cmap", words(&[0, 1, 0, 3, 0, 12, 6, 14, 0, 65, 2, 1, 2])),
        (b"glyf", outlines.concat()),
        (b"head", words(&head)),
        (b"hhea", words(&hhea)),
        (b"hmtx", words(&[200, 0, 500, 100, 300, 0])),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -100])),
        (b"loca", words(&[0, half, 2 * half, 3 * half])),
        (b"maxp", words(&[0, 0x5000, 3])),
    ];
    file(&tables)
}

/// An em of 16 units and one glyph, a bar that is 8 high, for the `code` in a Windows `encoding`. The bar is 1
/// wide at its default weight of 100, and 3 at its most, of 400.
pub fn bar(encoding: i32, code: i32) -> Vec<u8> {
    let outline = glyph([0, 0, 1, 8]);
    let moves = vec![0, 7, 0, 0, 2, 2, 0, 0, 0, 0, 0x87, 0];
    let variation = [words(&[1, 10, 11, 0xa000, 0x4000]), moves].concat();
    let axis = [
        words(&[1, 0, 16, 2, 1, 20, 0, 8]),
        b"wght".to_vec(),
        words(&[100, 0, 100, 0, 400, 0, 0, 256]),
    ];
    file(&[
        (b"cmap", words(&[0, 1, 3, encoding, 0, 12, 6, 12, 0, code, 1, 1])),
        (b"fvar", axis.concat()),
        (b"glyf", outline.clone()),
        (
            b"gvar",
            [words(&[1, 0, 1, 0, 0, 26, 2, 0, 0, 26, 0, 0, variation.len() as i32 / 2]), variation]
                .concat(),
        ),
        (b"head", words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 16][..], &[0; 17]].concat())),
        (b"hhea", words(&[&[1, 0, 12, -4, 0][..], &[0; 12], &[2]].concat())),
        (b"hmtx", words(&[8, 0, 8, 0])),
        (b"loca", words(&[0, 0, outline.len() as i32 / 2])),
        (b"maxp", words(&[0, 0x5000, 2])),
    ])
}

fn file(tables: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let mut file = words(&[1, 0, tables.len() as i32, 0, 0, 0]);
    let mut offset = 12 + 16 * tables.len();
    for (tag, table) in tables {
        file.extend(
            [tag.to_vec(), words(&[0, 0, 0, offset as i32, 0, table.len() as i32])].concat(),
        );
        offset += table.len();
    }
    file.extend(tables.iter().flat_map(|(_, table)| table));
    file
}
