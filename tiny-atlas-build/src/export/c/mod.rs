//! One header for C99 or C++: enums, tables and pixels.

mod header;
mod pixels;
mod tables;

use header::Header;

use super::exported::Exported;
use super::losses::{Part, warn_of_losses};
use crate::convert::{self, Decoded};
use crate::support::error::Result;
use crate::{PixelFormat, Sheet};

const KEPT: [Part; 8] = [
    Part::Timing,
    Part::Pivots,
    Part::Borders,
    Part::Slices,
    Part::Events,
    Part::Grids,
    Part::Fonts,
    Part::Scale,
];

pub(super) fn write(sheet: &Sheet, format: PixelFormat, out: &mut Exported) -> Result<()> {
    warn_of_losses(&sheet.document, &KEPT, out);
    let decoded = Decoded::new(sheet)?;
    if format != PixelFormat::Rgba8 {
        decoded
            .describe_faint(&decoded.opacities(), &format!("`{format}`"))
            .into_iter()
            .for_each(|it| out.warn(it));
    }
    convert::describe_renumbered(&decoded, &[format])?.into_iter().for_each(|it| out.warn(it));
    let mut header = Header::new(&out.stem);
    out.add(&format!("{}.h", out.stem), |note| {
        header.code(&include_str!("types.h").replace("/*credit*/", &format!("/* {note} */")));
        tables::write(&sheet.document, &mut header)?;
        pixels::write(&decoded, format, &mut header)?;
        header.code("\n#endif\n");
        Ok(header.finish())
    })
}
