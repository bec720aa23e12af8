//! `preview`: one page that holds the sheet, its description and the script that plays it.

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_atlas_build::__private::module_name;
use tiny_atlas_build::Error;

use crate::arguments::Preview;
use crate::{inspect, output};

/// What every preview starts with and holds.
const LANDMARKS: [&str; 3] = ["<!doctype html>", "\"page_sizes\": ", "\"slice_user_data\": "];

pub(crate) fn run(arguments: &Preview) -> Result<(), Error> {
    let sheet = arguments.sheet.open()?;
    // A browser would show damaged pixels as an empty page.
    sheet.images()?;
    let stem = arguments.sheet.path.file_stem().unwrap_or_default().to_string_lossy();
    let images = sheet
        .pages()
        .iter()
        .map(|it| format!("data:image/png;base64,{}", BASE64_STANDARD.encode(&it.png)));
    let summary = inspect::summary(&sheet);
    let more = [
        ("images", images.collect()),
        ("module", module_name(&stem).into()),
        ("summary", summary.as_str().into()),
    ];
    let data = crate::json::describe(&sheet, more);
    // The users' text goes in last, and without a `<` it cannot end its element.
    let page = include_str!("page.html")
        .replace("/*style*/", include_str!("style.css"))
        .replace("/*script*/", include_str!("script.js"))
        .replace("/*data*/", &data.replace('<', "\\u003c"));
    output::write_from(&arguments.sheet, &sheet, &arguments.output, &page, &LANDMARKS)?;
    output::print(&format!("{}: {summary}\n", arguments.output.display()))
}
