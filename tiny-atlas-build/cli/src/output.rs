//! Printing that a closed pipe cannot panic, and writing that spares the inputs.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use tiny_atlas_build::__private::{Output, Stamp, check_is_not_input};
use tiny_atlas_build::{Error, Progress};

pub(crate) fn print(text: &str) -> Result<(), Error> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        // A reader such as `head` that has had enough is no failure.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the output: {error}"), "check where it is sent")
                .caused_by(error))
        }
        _ => Ok(()),
    }
}

pub(crate) fn report(level: &str, message: impl Display) {
    // There is nowhere left to say that this failed.
    let _ = writeln!(io::stderr(), "{level}: {message}");
}

/// A bar that shows only in a terminal, and leaves nothing behind.
pub(crate) fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {msg:9} {bar:32} {pos}/{len}");
    let bar = ProgressBar::new(1)
        .with_style(style.expect("the template is valid"))
        .with_finish(indicatif::ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}

/// Shows a builder's progress on such a bar.
pub(crate) fn show_progress() -> impl Fn(Progress) + Send + Sync {
    let bar = progress_bar();
    move |progress| {
        bar.set_message(progress.stage);
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    }
}

pub(crate) fn warn(warnings: impl IntoIterator<Item: Display>) {
    warnings.into_iter().for_each(|warning| report("warning", warning));
}

/// Writes text that was made from `sources`, and holds the `stamp`'s blank. If what is there is not this
/// output as it was written, it is kept under another name.
pub(crate) fn write(
    path: &Path,
    text: &str,
    stamp: Stamp,
    sources: &[PathBuf],
) -> Result<(), Error> {
    check_is_not_input(path, sources)?;
    let mut output = Output::default();
    output.write(path, stamp.seal(text).as_bytes(), |old| stamp.owns(old))?;
    warn(output.into_warnings());
    Ok(())
}

/// `1 frame`, `2 frames`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
