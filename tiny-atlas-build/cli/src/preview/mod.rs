//! `preview`: one page that holds the sheet, its description and the script that shows it.

mod page;
mod server;
mod subject;

use tiny_atlas_build::__private::{Stamp, Watcher};
use tiny_atlas_build::Error;

use crate::arguments::Preview;
use crate::{inspect, output};
use server::Server;
use subject::{Shown, Subject};

pub(crate) fn run(arguments: &Preview) -> Result<(), Error> {
    let Some(path) = &arguments.output else { return serve(arguments) };
    let mut shown = Subject::new(arguments).open()?;
    output::warn(&shown.warnings);
    // The page is for sending to others, and warnings name this machine's paths and what was left out.
    shown.warnings.clear();
    let stamp = Stamp::of_output("preview", &arguments.sheet.path, path);
    let html = format!("{}<!-- {} -->\n", page::html(&page::data(&shown), None), stamp.blank());
    output::write(path, &html, stamp, shown.sheet.sources())?;
    output::print(&format!("{}: {}\n", path.display(), inspect::summary(&shown.sheet)))
}

fn serve(arguments: &Preview) -> Result<(), Error> {
    // Later on, a missing file is only a save in progress.
    if let Err(error) = arguments.sheet.path.metadata() {
        let cause = format!("cannot read it: {error}");
        return Err(Error::new(cause, "check the path").in_file(&arguments.sheet.path));
    }
    let mut server = Server::bind(arguments.port)?;
    let mut watcher = Watcher::new()?;
    // Broken art is shown as an error above the last that was whole.
    let subject = Subject::new(arguments);
    let mut data = "null".to_owned();
    loop {
        watcher.watch(subject.watched_paths())?;
        let outcome = subject.open();
        match &outcome {
            Ok(shown) => {
                watcher.watch(shown.sheet.sources())?;
                data = page::data(shown);
            }
            Err(error) => watcher.watch(error.path())?,
        }
        if server.publish(page::html(&data, outcome.as_ref().err())) {
            report(&server, outcome)?;
        }
        watcher.wait();
    }
}

fn report(server: &Server, outcome: Result<Shown, Error>) -> Result<(), Error> {
    let summary = match outcome {
        Ok(shown) => {
            output::warn(&shown.warnings);
            inspect::summary(&shown.sheet)
        }
        Err(error) => {
            output::report("error", error);
            "the page shows the error".into()
        }
    };
    output::print(&format!("{} ({summary})\n", server.url()))
}
