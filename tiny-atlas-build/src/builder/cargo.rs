//! Running under cargo: what to watch, what to skip, and where to write.

use std::collections::HashSet;
use std::fmt::Display;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::plan::Plan;
use super::{Builder, Packed, Recipe, cache};
use crate::import::PictureCache;
use crate::support::error::{Error, Result, Warning};
use crate::support::identity::is_same_file;
use crate::support::output::Output;
use crate::support::{files, parallel};

/// What the last build did, kept beside its sheet. Hot reload repacks from its recipe.
#[derive(Deserialize, Serialize)]
pub(super) struct Record {
    fingerprint: String,
    sources: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    exports: Vec<PathBuf>,
    /// Every profile's build writes the same exports, so another may have changed them.
    exports_hash: String,
    warnings: Vec<String>,
    pub(super) recipe: Recipe,
}

impl Record {
    fn path(sheet: &Path) -> PathBuf {
        sheet.with_extension("tiny-atlas-build")
    }

    pub(super) fn read(sheet: &Path) -> Option<Self> {
        toml::from_str(&fs::read_to_string(Self::path(sheet)).ok()?).ok()
    }
}

pub(super) fn build(mut builder: Builder) -> Result<()> {
    let not_under_cargo = || {
        Error::new(
            "OUT_DIR is not set",
            "call `build` from a build.rs, or `pack` from anywhere else",
        )
    };
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or_else(not_under_cargo)?);
    let output = folder.join(format!("{}.png", builder.name));
    builder
        .recipe
        .quick
        .get_or_insert(env::var_os("PROFILE").is_some_and(|profile| profile == "debug"));
    let watched = builder.watched_paths();
    watched.iter().for_each(|path| watch(path));

    // The hash is taken before packing, so that a save in the meantime is not recorded as packed.
    let plan =
        || Plan::new(&builder.recipe, &output).map(|plan| (hash_plan(&builder, &plan), plan));
    let ((record, pictures), plan) =
        parallel::join(|| (Record::read(&output), cache::load(&output)), plan);
    let (planned, plan) = plan?;
    let is_fresh = |old: &Record| {
        old.outputs.iter().all(|it| it.is_file())
            && old.exports_hash == hash_files(&old.exports)
            && old.fingerprint == fingerprint(planned, &plan, &old.sources, None)
    };
    let record = match record.filter(is_fresh) {
        Some(record) => record,
        None => rebuild(&builder, &plan, planned, &pictures, &output)?,
    };
    record.sources.iter().filter(|it| !is_watched(it, &watched)).for_each(|path| watch(path));
    print_warnings(record.warnings);
    Ok(())
}

fn print_warnings(warnings: Vec<impl Display>) {
    for warning in warnings {
        println!("cargo::warning={warning}");
    }
}

fn rebuild(
    builder: &Builder,
    plan: &Plan,
    planned: u64,
    pictures: &PictureCache,
    output: &Path,
) -> Result<Record> {
    // A build that is cut short must not leave a record that vouches for its files.
    let _ = fs::remove_file(Record::path(output));
    let start = SystemTime::now();
    let packed = plan.pack(Some(pictures), &|progress| builder.report(progress))?;
    print_warnings(packed.write()?);

    // Those who use the macro never read this file, so its error must not stop their build.
    let generator = builder.generator.clone().in_folder(output.with_file_name(""));
    let ((), generated) =
        parallel::join(|| cache::save(output, pictures), || generator.generate(&packed.sheet));
    let (code, more_warnings) = generated.unwrap_or_else(|error| {
        (format!("::core::compile_error!({:?});", error.to_string()), Vec::new())
    });
    let code_path = output.with_extension("rs");
    write_own(&code_path, &code)?;

    let (exports, export_warnings) = export(builder, &packed)?;

    // The game may run from any folder.
    let mut recipe = builder.recipe.clone();
    for path in recipe.files.iter_mut().chain(recipe.settings.paths_mut()) {
        *path = std::path::absolute(&path).map_err(|error| Error::io("find", path, error))?;
    }
    let record = Record {
        fingerprint: fingerprint(planned, plan, packed.sources(), Some(start)),
        outputs: packed
            .sheet
            .pages
            .iter()
            .map(|page| page.path.clone())
            .chain([code_path])
            .collect(),
        exports_hash: hash_files(&exports),
        exports,
        warnings: packed
            .warnings()
            .iter()
            .chain(&more_warnings)
            .chain(&export_warnings)
            .map(ToString::to_string)
            .collect(),
        sources: packed.sources().to_vec(),
        recipe,
    };
    // Only a path that is not Unicode fails here, and then the work is merely done each time.
    if let Ok(text) = toml::to_string(&record) {
        write_own(&Record::path(output), &text)?;
    }
    Ok(record)
}

/// Writes the exports, and returns their files and warnings.
#[cfg(feature = "export")]
fn export(builder: &Builder, packed: &Packed) -> Result<(Vec<PathBuf>, Vec<Warning>)> {
    let mut paths = Vec::<PathBuf>::new();
    let mut warnings = Vec::new();
    let inputs = builder.watched_paths();
    for exporter in &builder.exporters {
        let folder = std::path::absolute(&exporter.folder)
            .map_err(|error| Error::io("find", &exporter.folder, error))?;
        if folder.ancestors().any(|above| inputs.iter().any(|it| is_same_file(it, above))) {
            let cause = "an export in an input folder would be packed as art";
            return Err(
                Error::setting(cause, "export to a folder outside it").in_file(&exporter.folder)
            );
        }
        // The sheet's own path differs from one profile to the next.
        let identity = format!("{}.png", builder.name);
        let exported = exporter.export_as(&packed.sheet, Path::new(&identity))?;
        if let Some((path, _)) =
            exported.files().find(|(path, _)| paths.iter().any(|it| is_same_file(it, path)))
        {
            let help = "give each exporter a folder or a `name` of its own";
            return Err(Error::setting("two exports would write this file", help).in_file(path));
        }
        print_warnings(exported.write()?);
        paths.extend(exported.files().map(|it| it.0.to_owned()));
        warnings.extend_from_slice(exported.warnings());
    }
    Ok((paths, warnings))
}

#[cfg(not(feature = "export"))]
fn export(_: &Builder, _: &Packed) -> Result<(Vec<PathBuf>, Vec<Warning>)> {
    Ok(Default::default())
}

/// All that is in `OUT_DIR` is a build's own.
fn write_own(path: &Path, text: &str) -> Result<()> {
    Output::default().write(path, text.as_bytes(), |_| true)
}

/// Stands for this program, the settings, the list of files, and the bytes of all that could be art.
fn hash_plan(builder: &Builder, plan: &Plan) -> u64 {
    let mut hasher = DefaultHasher::new();
    let settings = format!(
        "{:?}{:?}{:?}{:?}",
        builder.recipe,
        builder.generator,
        env::current_dir(),
        plan.warnings
    );
    #[cfg(feature = "export")]
    format!("{:?}", builder.exporters).hash(&mut hasher);
    (cache::stamp(), settings).hash(&mut hasher);
    plan.files().for_each(|path| (path, files::read(path).ok()).hash(&mut hasher));
    hasher.finish()
}

/// Adds the images that descriptors name, which are known only after packing. If one has been
/// saved since they were `read_at`, the result matches no other.
fn fingerprint(
    planned: u64,
    plan: &Plan,
    sources: &[PathBuf],
    read_at: Option<SystemTime>,
) -> String {
    let mut hasher = DefaultHasher::new();
    let known = HashSet::<_>::from_iter(plan.files().map(|it| it.as_os_str()));
    for path in sources.iter().filter(|path| !known.contains(path.as_os_str())) {
        let bytes = files::read(path).ok();
        let is_newer =
            read_at.is_some() && fs::metadata(path).and_then(|it| it.modified()).ok() >= read_at;
        (bytes, is_newer).hash(&mut hasher);
    }
    format!("{planned:016x}{:016x}", hasher.finish())
}

fn hash_files(paths: &[PathBuf]) -> String {
    let mut hasher = DefaultHasher::new();
    paths.iter().for_each(|path| files::read(path).ok().hash(&mut hasher));
    format!("{:016x}", hasher.finish())
}

fn is_watched(path: &Path, watched: &[PathBuf]) -> bool {
    watched
        .iter()
        .any(|it| path.strip_prefix(it).is_ok_and(|rest| !rest.iter().any(|part| part == "..")))
}

fn watch(path: &Path) {
    // Cargo would take what follows a line break for an instruction, so watch the folder above.
    let mut printable =
        path.ancestors().filter_map(Path::to_str).filter(|it| !it.contains(['\n', '\r']));
    println!(
        "cargo::rerun-if-changed={}",
        printable.next().filter(|it| !it.is_empty()).unwrap_or(".")
    );
}
