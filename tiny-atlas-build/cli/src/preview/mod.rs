//! `preview`: one page that holds the sheet, its description and the script that shows it.

mod levels;
mod page;
mod server;
mod subject;

use std::sync::Arc;

use tiny_atlas_build::__private::{Stamp, Watcher};
use tiny_atlas_build::Error;

use crate::arguments::Preview;
use crate::{inspect, output};
use page::Content;
use server::Server;
use subject::{Opened, Subject};

pub(crate) fn run(arguments: &Preview) -> Result<(), Error> {
    let Some(path) = &arguments.output else { return serve(arguments) };
    let Opened { shown, errors, .. } = Subject::new(arguments).open();
    // Art that is not finished gets its page. Art that is broken does not.
    if let Some(error) = errors.iter().find(|it| it.findings().is_empty() || shown.is_none()) {
        return Err(error.clone());
    }
    let mut shown = shown.expect("a draft without a sheet has an error");
    output::warn(&shown.warnings);
    errors.iter().for_each(|error| output::report("warning", error));
    // The page is for sending to others, and errors and warnings name this machine's paths and what was left out.
    shown.warnings.clear();
    let faults = errors.iter().flat_map(Error::findings).map(|it| format!("\n  {}", it.text));
    let html = page::html(Content {
        sheet: &page::data(&shown),
        is_stale: false,
        error: (!errors.is_empty())
            .then(|| format!("This art does not build yet:{}", String::from_iter(faults))),
        errors: &errors,
        // Those have pixels that are not in the sheet. The page puts the sheet's own grids together again.
        cuts: &[],
        costs: Some(page::costs(&shown.sheet)),
    });
    let stamp = Stamp::of_output("preview", &arguments.sheet.path, path);
    let html = format!("{html}<!-- {} -->\n", stamp.blank());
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
    let subject = Subject::new(arguments);
    // Where nothing can be packed, the page has the last that could be.
    let mut data = "null".to_owned();
    let mut sheet = None;
    loop {
        watcher.watch(subject.watched_paths())?;
        let Opened { shown, cuts, errors } = subject.open();
        watcher.watch(errors.iter().filter_map(Error::path))?;
        if let Some(shown) = &shown {
            watcher.watch(shown.sheet.sources())?;
            data = page::data(shown);
            sheet = Some(Arc::new(shown.sheet.clone()));
        }
        let error = errors.iter().map(ToString::to_string).reduce(|all, it| format!("{all}\n{it}"));
        let html = page::html(Content {
            sheet: &data,
            is_stale: shown.is_none(),
            error,
            errors: &errors,
            cuts: &cuts,
            costs: None,
        });
        if server.publish(html, sheet.clone()) {
            shown.iter().for_each(|it| output::warn(&it.warnings));
            errors.iter().for_each(|error| output::report("error", error));
            let summary = match shown.filter(|_| errors.is_empty()) {
                Some(shown) => inspect::summary(&shown.sheet),
                None => "the page shows the error".into(),
            };
            output::print(&format!("{} ({summary})\n", server.url()))?;
        }
        watcher.wait();
    }
}
