//! `init`, which writes a folder's first settings.

use tiny_atlas_build::__private::{Output, SETTINGS_FILE_NAME, suggest_settings};
use tiny_atlas_build::Error;

use crate::arguments::Init;
use crate::output;

const HEADER: &str = "# How this folder is packed. `tiny-atlas init` guessed it, and `tiny-atlas preview` shows whether it was right.\n";

pub(crate) fn run(Init { folder }: &Init) -> Result<(), Error> {
    let settings = suggest_settings(folder, output::show_progress())?;
    let path = folder.join(SETTINGS_FILE_NAME);
    if path.symlink_metadata().is_ok() {
        let path = path.display().to_string().replace(char::is_control, "?");
        return output::print(&match settings.as_str() {
            "" => format!("# {path} is there already, and there is nothing to add.\n"),
            _ => format!(
                "# {path} is there already, and has not been changed. This could be added:\n\n{settings}"
            ),
        });
    }
    let text = if settings.is_empty() { HEADER.into() } else { format!("{HEADER}\n{settings}") };
    let mut files = Output::default();
    files.write(&path, text.as_bytes(), |_| false)?;
    output::warn(files.into_warnings());
    output::print(&format!(
        "wrote {}; see the art with `tiny-atlas preview {} --serve`\n",
        path.display(),
        folder.display()
    ))
}
