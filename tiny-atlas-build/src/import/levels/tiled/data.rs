//! The cells of a tile layer, in each of Tiled's encodings.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::import::descriptor::Tree;
use crate::import::levels::grid::CellCount;
use crate::import::levels::keys::{damaged, round};
use crate::support::error::{Error, Result};

/// A tile's number among those of all a map's tilesets, with its flips in the top bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gid(pub(super) u32);

impl Gid {
    /// It is 0 for no tile.
    pub(super) fn number(self) -> u32 {
        self.0 & 0x0fff_ffff
    }

    /// These come after any transposing.
    pub(super) fn flips(self) -> [bool; 2] {
        [self.0 & 1 << 31 != 0, self.0 & 1 << 30 != 0]
    }

    pub(super) fn is_transposed(self) -> bool {
        self.0 & 1 << 29 != 0
    }
}

/// A finite layer, or a part of an infinite one.
pub(super) struct Chunk {
    corner: [i32; 2],
    columns: usize,
    gids: Vec<u32>,
}

/// The column, the row and the tile of each cell that has one.
pub(super) fn filled(chunks: &[Chunk]) -> impl Iterator<Item = ([i32; 2], Gid)> {
    chunks.iter().flat_map(|Chunk { corner: [left, top], columns, gids }| {
        let rows = (*top..).zip(gids.chunks((*columns).max(1)));
        let cells = rows.flat_map(|(row, gids)| {
            (*left..).zip(gids).map(move |(column, &gid)| ([column, row], Gid(gid)))
        });
        cells.filter(|(_, gid)| gid.number() != 0)
    })
}

pub(super) fn chunks(layer: &Tree, is_infinite: bool, count: &mut CellCount) -> Result<Vec<Chunk>> {
    let mut parts = layer.list("chunks");
    // An infinite layer without tiles has no chunks, and a size that means nothing.
    if parts.is_empty()
        && (!is_infinite
            || !layer.list("data").is_empty()
            || !layer.string("data").trim().is_empty())
    {
        parts = std::slice::from_ref(layer);
    }
    let chunk = |part: &Tree| {
        let shape @ [columns, rows] = [part.count("width", None)?, part.count("height", None)?];
        let len = count.add(shape)?;
        let gids = gids(layer, part, len)?;
        if gids.len() != len {
            let found = if gids.len() > len { "more".into() } else { gids.len().to_string() };
            return Err(damaged(format!("it should have {columns}×{rows} cells, but has {found}")));
        }
        Ok(Chunk {
            corner: part.floats(["x", "y"], 0.0)?.map(round),
            columns: columns as usize,
            gids,
        })
    };
    parts.iter().map(chunk).collect()
}

/// No more than one past the `expected` number is inflated.
fn gids(layer: &Tree, part: &Tree, expected: usize) -> Result<Vec<u32>> {
    let not_a_tile = || damaged("a cell is not the number of a tile");
    let Some(text) = part.text("data") else {
        return part.list("data").iter().map(|it| it.as_count().ok_or_else(not_a_tile)).collect();
    };
    match layer.string("encoding") {
        "" | "csv" => {
            let numbers = text.split([',', ' ', '\n', '\t']).filter(|it| !it.is_empty());
            numbers.map(|it| it.parse().map_err(|_| not_a_tile())).collect()
        }
        "base64" => {
            let digits = String::from_iter(text.split_ascii_whitespace());
            let stored = STANDARD.decode(digits).map_err(cannot_decode)?;
            let mut bytes = Vec::new();
            let mut inflater =
                inflater(layer.string("compression"), &stored)?.take(4 * (expected as u64 + 1));
            inflater.read_to_end(&mut bytes).map_err(cannot_decode)?;
            Ok(bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect())
        }
        other => Err(Error::new(
            format!("the encoding {other:?} is not read"),
            "save the map as CSV or Base64",
        )),
    }
}

fn inflater<'a>(compression: &str, stored: &'a [u8]) -> Result<Box<dyn Read + 'a>> {
    Ok(match compression {
        "" => Box::new(stored),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(stored)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(stored)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(stored).map_err(cannot_decode)?),
        other => {
            return Err(Error::new(
                format!("the compression {other:?} is not read"),
                "save the map with zlib, gzip or zstd",
            ));
        }
    })
}

fn cannot_decode(why: impl std::fmt::Display) -> Error {
    damaged(format!("its cells cannot be decoded: {why}"))
}
