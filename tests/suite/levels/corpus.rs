//! Real maps, against Tiled's own pictures and the reference painter.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tiny_atlas::LevelView;
use tiny_atlas_build::__private::{self as build, level_words};
use tiny_atlas_build::{Builder, Error, Image, Packed};
use tiny_atlas_tests::{Folder, Levels, assert_mentions};

fn shared(path: &str) -> PathBuf {
    Path::new(env!("SHARED")).join(path)
}

/// Each case's file, and what it was checked against.
pub(super) fn cases(is_orthogonal: bool) -> Vec<(PathBuf, String)> {
    let table = fs::read_to_string(shared("levels/CASES.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|line| Vec::from_iter(line.split('\t')));
    let wanted = rows.filter(|row| {
        is_orthogonal != (row[1].contains("isometric") || row[1].contains("hexagonal"))
    });
    let cases = Vec::from_iter(wanted.map(|row| (shared("levels").join(row[0]), row[2].into())));
    assert!(!cases.is_empty());
    cases
}

pub(super) fn pack(path: &Path, folder: &Folder) -> Result<Packed, Error> {
    Builder::new("").input(path).quick(true).pack(folder.path("sheet.png"))
}

/// How many pixels of a premultiplied picture are more than `tolerance` of 255 from those in a file.
fn differences(drawn: &Image, expected: &Path, tolerance: u8) -> usize {
    let expected = Image::from_png(&fs::read(expected).unwrap()).unwrap();
    assert_eq!(drawn.size(), expected.size());
    let expected = expected.premultiplied();
    let pairs = drawn.pixels().iter().zip(expected.as_chunks::<4>().0);
    pairs
        .filter(|(one, other)| one.iter().zip(*other).any(|(a, b)| a.abs_diff(*b) > tolerance))
        .count()
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn every_map_looks_as_it_does_in_tiled() {
    let mut compared = 0;
    for (path, checked) in cases(true) {
        let expected = PathBuf::from(format!("{}.expected.png", path.display()));
        let expected =
            [expected, path.with_extension("expected.png")].into_iter().find(|it| it.exists());
        let folder = Folder::default();
        let levels = Levels::written(&pack(&path, &folder).unwrap());
        let Some(expected) = expected else { continue };
        // On turned and stretched objects, Tiled gives some pixels the next texel.
        let words = Vec::from_iter(checked.split(' '));
        let allowed = words
            .windows(2)
            .find(|it| it[1].starts_with("pixel"))
            .map_or(0, |it| it[0].replace(',', "").parse().unwrap());
        // That count is the reference painter's, which is within 2 of Tiled, as the canvas is of it.
        let tolerance = if allowed > 0 { 4 } else { 2 };
        let found = differences(&levels.picture(levels.view()), &expected, tolerance);
        assert!(found <= allowed, "{}: {found} pixels differ", path.display());
        compared += 1;
    }
    assert!(compared >= 30);
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn another_orientation_is_refused() {
    for (path, _) in cases(false) {
        let error = pack(&path, &Folder::default()).unwrap_err();
        assert_mentions(error, &[path.file_name().unwrap().to_str().unwrap(), "only orthogonal"]);
    }
}

#[test]
#[cfg_attr(not(shared), ignore = "needs TINY_ATLAS_SHARED")]
fn layers_take_at_most_a_byte_a_cell() {
    let mut bytes = 0;
    let mut cells = 0;
    for (path, _) in cases(true) {
        let packed = pack(&path, &Folder::default()).unwrap();
        let mut levels = packed.sheet().levels().to_vec();
        let size = |levels: &[build::Level]| {
            4 * level_words(levels, &packed.sheet().schema()).unwrap().len()
        };
        bytes += size(&levels);
        let grids =
            levels.iter_mut().flat_map(|it| &mut it.layers).filter_map(|it| it.cells.take());
        cells += grids.map(|it| it.shape[0] * it.shape[1]).sum::<u32>() as usize;
        bytes -= size(&levels);
    }
    println!("{bytes} bytes for {cells} cells");
    assert!(bytes <= cells);
}

fn reference(arguments: &[&str]) -> String {
    let output = Command::new("python3")
        .arg(shared("tools/level_oracle.py"))
        .args(arguments)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
#[ignore = "needs TINY_ATLAS_SHARED, Python and Pillow; .ci/levels runs it"]
fn every_level_equals_the_reference_with_its_objects_in_place() {
    for (path, _) in cases(true) {
        let folder = Folder::default();
        let levels = Levels::written(&pack(&path, &folder).unwrap());
        for (index, stored) in levels.sheet.levels().iter().enumerate() {
            let place = format!("{}, {}", path.display(), stored.name);
            let level = levels.level(index);
            let mut arguments = vec![path.to_str().unwrap(), &stored.name];
            let expected: Vec<Value> = serde_json::from_str(&reference(&arguments)).unwrap();
            assert_eq!(level.data().objects().len(), expected.len(), "{place}");
            for ((object, stored), expected) in
                level.data().objects().zip(&stored.objects).zip(&expected)
            {
                let rect = [
                    object.rect.x,
                    object.rect.y,
                    object.rect.width as i32,
                    object.rect.height as i32,
                ];
                let rounded = ["x", "y", "width", "height"]
                    .map(|key| (expected[key].as_f64().unwrap() + 0.5).floor() as i32);
                assert_eq!(rect, rounded, "{place}");
                let mut kinds =
                    ["kind", "name"].into_iter().filter_map(|key| expected[key].as_str());
                assert_eq!(
                    stored.kind,
                    kinds.find(|it| !it.is_empty()).unwrap_or("Unnamed"),
                    "{place}"
                );
                assert_eq!(object.name, expected["name"], "{place}");
                for (name, value) in expected["fields"].as_object().unwrap() {
                    assert!(
                        agrees(&stored.fields[name], value),
                        "{place}: {name} is {:?}, not {value}",
                        stored.fields[name]
                    );
                }
            }
            let picture = folder.path("reference.png");
            arguments.push(picture.to_str().unwrap());
            reference(&arguments);
            assert_eq!(
                differences(&levels.picture(LevelView::new(level)), &picture, 2),
                0,
                "{place}"
            );
        }
    }
}

/// Whether a field has the value that is in its file, for the types that are the same in both.
fn agrees(field: &build::Value, saved: &Value) -> bool {
    match field {
        build::Value::Bool(flag) => saved == flag,
        build::Value::Int(number) => saved == number,
        build::Value::Float(number) => saved.as_f64().is_some_and(|it| it as f32 == *number),
        build::Value::Text(text) => saved == text,
        // An old project can have a space where the enum's value has an underscore.
        build::Value::Variant(_, name) => {
            saved.is_number()
                || saved.as_str().is_some_and(|it| it == name || it.replace(' ', "_") == *name)
        }
        build::Value::List(_, items) => saved.as_array().is_some_and(|it| {
            it.len() == items.len() && items.iter().zip(it).all(|(a, b)| agrees(a, b))
        }),
        build::Value::Class(_, members) => {
            saved.as_object().into_iter().flatten().all(|(name, it)| agrees(&members[name], it))
        }
        _ => true,
    }
}
