//! Settings that name a file, a layer or a slice which is not there.

use std::collections::HashSet;

use super::Context;
use super::file::{Import, Role};
use crate::settings::Part;
use crate::support::error::{Error, Result};
use crate::support::hint::nearest;

/// Refuses a table of settings that names no file, and a layer or slice that none of its files has.
pub(super) fn check_tables_are_used(context: &Context<'_>, imports: &[Import<'_>]) -> Result<()> {
    let used_by = |is_aseprite| {
        let files = imports.iter().filter(move |it| (it.role == Role::Aseprite) == is_aseprite);
        HashSet::<_>::from_iter(files.flat_map(|it| it.used_settings.iter().copied()))
    };
    let unused = |cause: String, help: &str| Err(Error::setting(cause, help));
    let used = used_by(false);
    if let Some(key) =
        context.settings.grids.keys().find(|key| !used.contains(&(key.as_str(), None)))
    {
        return unused(
            format!("the grid {key:?} matches no image among the inputs"),
            match key.as_str() {
                "*" => {
                    "leave out that table or `--grid`, since no plain image is left for it to cut"
                }
                _ => "name the image by its path below its input folder",
            },
        );
    }
    let used = used_by(true);
    for (key, table) in &context.settings.aseprite {
        if !used.contains(&(key.as_str(), None)) {
            return unused(
                format!("[aseprite.{key:?}] matches no Aseprite file among the inputs"),
                "name the file by its path below its input folder",
            );
        }
        if let Some(part) = table.parts().find(|&part| !used.contains(&(key.as_str(), Some(part))))
        {
            let (what, name) = match part {
                Part::Layer(name) => ("layer", name),
                Part::Slice(name) => ("slice", name),
            };
            let files =
                imports.iter().filter(|it| it.used_settings.contains(&(key.as_str(), None)));
            let known = nearest(name, files.flat_map(|it| &it.nameable).map(String::as_str));
            let help = known.map_or("remove it".into(), |it| format!("the nearest is {it:?}"));
            return unused(
                format!(
                    "[aseprite.{key:?}] names the {what} {name:?}, which its file does not have"
                ),
                &help,
            );
        }
    }
    Ok(())
}
