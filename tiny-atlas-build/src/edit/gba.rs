//! Notes in each level what `[gba]` says of it, so that the sheet remembers that.

use std::collections::BTreeSet;

use tiny_atlas_format::background_rows::{BANKS, LAYERS, TILES};

use crate::level::{Kept, Layer, Level, Look, Piece, Placed};
use crate::model::Art;
use crate::settings::GbaSettings;
use crate::support::error::{Error, Result};
use crate::support::hint::{spelt_as_in, suggest};

pub(crate) fn apply_gba(settings: &GbaSettings, art: &mut Art) -> Result<()> {
    let mut errors = Vec::new();
    for name in BTreeSet::from_iter(&settings.pictures) {
        errors.extend(make_level(name, art).err());
    }
    let levels = &mut art.groups.levels;
    let names =
        BTreeSet::from_iter(levels.iter().flat_map(|it| &it.layers).map(|it| it.name.clone()));
    for (key, wanted) in settings
        .sprites
        .iter()
        .map(|it| ("sprites", it))
        .chain(settings.edited.iter().map(|it| ("edited", it)))
    {
        let Some(name) = spelt_as_in(wanted, names.iter()) else {
            let help = match names.is_empty() {
                true => "name the maps in `levels`".into(),
                false => suggest("layer", wanted, names.iter().map(String::as_str)),
            };
            errors.push(Error::setting(
                format!("`{key}` of `[gba]` names the layer {wanted:?}, which no level has"),
                help,
            ));
            continue;
        };
        for layer in levels.iter_mut().flat_map(|it| &mut it.layers).filter(|it| it.name == *name) {
            layer.has_sprites |= key == "sprites";
            layer.is_edited |= key == "edited";
        }
    }
    let kept = [
        ("layers", settings.keep_layers, LAYERS),
        ("tiles", settings.keep_tiles, TILES),
        ("banks", settings.keep_banks, BANKS),
    ];
    for (what, _, all) in
        kept.into_iter().filter(|&(_, count, all)| count.is_some_and(|it| u32::from(it) > all))
    {
        errors.push(Error::setting(
            format!("`keep_{what}` of `[gba]` is more than the {all} that there are"),
            "keep fewer",
        ));
    }
    for Level { kept, .. } in levels {
        *kept = Kept {
            layers: settings.keep_layers.unwrap_or(kept.layers),
            tiles: settings.keep_tiles.unwrap_or(kept.tiles),
            banks: settings.keep_banks.unwrap_or(kept.banks),
        };
    }
    Error::check_all(errors).map_err(|error| error.on_line(settings.line.as_ref()))
}

/// Makes the frame `name` the one layer of a level, which takes its name.
fn make_level(name: &str, art: &mut Art) -> Result<()> {
    let is_level = art.groups.levels.iter().any(|it| it.name == name);
    let Some(index) = art.pictures.iter().position(|it| it.name.as_deref() == Some(name)) else {
        // A sheet that is packed again has made it already.
        if is_level {
            return Ok(());
        }
        let help = suggest("frame", name, art.pictures.iter().filter_map(|it| it.name.as_deref()));
        return Err(Error::setting(
            format!("`pictures` of `[gba]` names {name:?}, which is no frame"),
            help,
        ));
    };
    if is_level {
        return Err(Error::setting(
            format!("the picture {name:?} has the name of a level"),
            "rename one",
        ));
    }
    let picture = &mut art.pictures[index];
    picture.name = None;
    let placed = Placed { piece: Piece { look: 0, flips: [false; 2], offset: [0; 2] }, object: 0 };
    art.groups.levels.push(Level {
        name: name.into(),
        size: picture.canvas.map(u32::from),
        looks: vec![Look { size: picture.canvas, steps: vec![(index, 0)] }],
        layers: vec![Layer {
            name: "picture".into(),
            parallax: [1.0; 2],
            placed: vec![placed],
            ..Layer::default()
        }],
        ..Level::default()
    });
    Ok(())
}
