//! `pack --watch`, which packs whenever the art changes.

use tiny_atlas_build::__private::Watcher;
use tiny_atlas_build::{Builder, Error, ErrorKind, Packed};

use crate::arguments::Pack;
use crate::{output, pack, wildcards};

struct Watching<'a> {
    arguments: &'a Pack,
    builder: Builder,
    watcher: Watcher,
    /// What is on the disk, unless the last try failed.
    written: Option<Packed>,
    /// The last error, which is not shown twice in a row.
    reported: Option<Error>,
}

/// Returns only if watching fails.
pub(crate) fn run(arguments: &Pack) -> Result<(), Error> {
    let mut watching = Watching {
        arguments,
        builder: pack::builder(arguments).remembering(),
        watcher: Watcher::new()?,
        written: None,
        reported: None,
    };
    loop {
        match watching.pack()? {
            // Writing into a watched folder is a change too, and packs to the same sheet.
            Ok(packed) if watching.is_written(&packed) => watching.watcher.wait(),
            Ok(packed) => watching.write_and_wait(packed),
            Err(error) => {
                watching.report(&error);
                watching.watcher.wait_after(&error);
            }
        }
    }
}

impl Watching<'_> {
    /// Packs the art, and watches all that it is read from. The outer error is the watcher's.
    fn pack(&mut self) -> Result<Result<Packed, Error>, Error> {
        let Pack { inputs, levels, .. } = self.arguments;
        self.watcher
            .watch(inputs.iter().chain(levels).filter_map(|it| wildcards::fixed_folder(it)))?;
        let builder = match pack::with_inputs(self.arguments, self.builder.clone()) {
            Ok(builder) => builder,
            Err(error) => return Ok(Err(error)),
        };
        self.watcher.watch(builder.watched_paths())?;
        let packed = pack::pack(self.arguments, builder);
        match &packed {
            Ok(packed) => self.watcher.watch(packed.sources())?,
            Err(error) => self.watcher.watch(error.path())?,
        }
        Ok(packed)
    }

    fn is_written(&self, packed: &Packed) -> bool {
        let Some(written) = &self.written else { return false };
        let [old, new] = [written, packed].map(|it| it.sheet().pages());
        written.warnings() == packed.warnings()
            && old.iter().map(|page| &page.png).eq(new.iter().map(|page| &page.png))
            && new.iter().all(|page| page.path.exists())
    }

    /// Returns when the art changes. Until then, a sheet that cannot be written is tried again and again.
    fn write_and_wait(&mut self, packed: Packed) {
        pack::warn_of(self.arguments, &packed);
        while let Err(error) = pack::write(self.arguments, &packed) {
            self.report(&error);
            if error.kind() != ErrorKind::Io {
                return self.watcher.wait();
            }
            if self.watcher.wait_briefly() {
                return;
            }
        }
        self.written = Some(packed);
        self.reported = None;
        self.watcher.wait();
    }

    fn report(&mut self, error: &Error) {
        self.written = None;
        if self.reported.as_ref() != Some(error) {
            output::report("error", error);
            self.reported = Some(error.clone());
        }
    }
}
