//! The command, run as a user runs it.

mod init;
mod nothing_lost;
mod preview;
mod systems;

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};
use tiny_atlas_build::{Image, Sheet};
use tiny_atlas_tests::{Folder, assert_mentions, noise, picture};

fn command(folder: &Folder, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiny-atlas"));
    command.args(line.split_whitespace()).current_dir(folder.path(""));
    command
}

/// What it printed: on standard output if it succeeded, and on standard error if not.
#[track_caller]
fn expect(status: i32, command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(if status == 0 { output.stdout } else { output.stderr }).unwrap()
}

#[track_caller]
fn run(folder: &Folder, line: &str) -> String {
    expect(0, &mut command(folder, line))
}

/// A command that goes on until it is dropped.
struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    fn start(folder: &Folder, line: &str) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        let (sender, lines) = channel();
        let mut command = command(folder, line);
        command.stdin(Stdio::null()).stdout(writer.try_clone().unwrap()).stderr(writer);
        std::thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child: command.spawn().unwrap(), lines }
    }

    /// Waits for it to print `words`.
    fn line_with(&self, words: &str) -> String {
        let next = || Some(self.lines.recv_timeout(Duration::from_secs(60)).unwrap());
        std::iter::from_fn(next).find(|line| line.contains(words)).unwrap()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}

#[test]
fn the_readmes_example_runs() {
    let folder = packed();
    let readme = include_str!("../../README.md");
    fs::remove_file(folder.path("sheet.png")).unwrap();
    for line in readme.lines().filter_map(|line| line.strip_prefix("tiny-atlas ")) {
        run(&folder, line);
    }
    assert_mentions(String::from_utf8_lossy(&folder.read("sheet.html")), &["sheet::Anim::Run"]);
}

#[test]
fn a_sheet_named_as_a_jpeg_gets_a_warning() {
    let output = command(&packed(), "pack art -o sheet.JPG").output().unwrap();
    assert!(output.status.success());
    assert_mentions(String::from_utf8_lossy(&output.stderr), &["warning: sheet.JPG", "is a PNG"]);
}

fn packed() -> Folder {
    let folder = Folder::default();
    folder
        .png("art/run_1.png", &picture(&["....", ".rg.", ".b.."]))
        .png("art/run_2.png", &noise([4, 3], 1));
    assert_mentions(
        run(&folder, "pack art -o sheet.png"),
        &["2 frames, 1 animation", "% occupied", "bytes of metadata"],
    );
    folder
}

/// The files below a folder, as sorted paths from it.
fn files(folder: &std::path::Path) -> Vec<String> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        match entry.path().is_dir() {
            true => found.extend(files(&entry.path()).iter().map(|rest| format!("{name}/{rest}"))),
            false => found.push(name),
        }
    }
    found.sort();
    found
}

#[test]
fn bad_usage_is_status_2_and_bad_input_is_1() {
    let folder = packed();
    for line in
        ["", "pack art", "pack art -o x.png --padding -1", "inspect sheet.png --grid 0x4", "frob"]
    {
        expect(2, &mut command(&folder, line));
    }
    for line in [
        "pack nothing -o x.png",
        "inspect nothing",
        "unpack nothing -o x",
        "preview nothing -o x",
        "generate nothing",
        "export nothing --format pixi -o x",
    ] {
        assert_mentions(expect(1, &mut command(&folder, line)), &["error: nothing: ", "help: "]);
    }
    for name in ["", "pack", "embed", "inspect", "unpack", "preview", "generate", "export"] {
        assert_mentions(run(&folder, &format!("{name} --help")), &["Example"]);
    }
}

#[test]
fn inspect_lists_the_trimmed_frames_as_json() {
    let folder = packed();
    let json: Value = serde_json::from_str(&run(&folder, "inspect ./sheet.png --json")).unwrap();
    let pick =
        |from: &Value, keys: &str| Value::from_iter(keys.split(' ').map(|key| from[key].clone()));
    assert_eq!(json["pages"], json!(["sheet.png"]));
    assert_eq!(
        pick(
            &json["frames"][0],
            "name page width height local_x local_y rotated canvas_width canvas_height duration_ms"
        ),
        json!(["run_1", 0, 2, 2, 1, 1, false, 4, 3, 100])
    );
    assert_eq!(
        pick(&json["animations"][0], "name width height start end"),
        json!(["run", 4, 3, 0, 1])
    );
    assert_mentions(run(&folder, "inspect sheet.png"), &["Anim::Run", "Frame::Run2"]);
    assert_mentions(
        run(&folder, "generate sheet.png"),
        &["pub mod sheet {\n", "pub enum Anim {\n"],
    );
}

#[test]
fn a_scaled_sheet_is_exported_with_its_scale() {
    let folder = packed();
    assert_mentions(
        run(&folder, "pack art -o big.png --scale 2 --resample nearest"),
        &["scale of 2"],
    );
    run(&folder, "export big.png --format pixi --name hero -o web");
    assert_eq!(files(&folder.path("web")), ["hero.d.ts", "hero.json", "hero.pixi-0.png"]);
    let json: Value = serde_json::from_slice(&folder.read("web/hero.json")).unwrap();
    assert_eq!(json["meta"]["scale"], "2");
    assert_eq!(json["frames"]["run_1"]["sourceSize"], json!({ "w": 8, "h": 6 }));
}

#[test]
fn unpack_gives_back_the_files() {
    let folder = packed();
    run(&folder, "pack art -o turned.png --rotate --max-size 6");
    run(&folder, "unpack turned.png -o out");
    assert_eq!(files(&folder.path("out")), ["run_1.png", "run_2.png"]);
    for name in ["run_1.png", "run_2.png"] {
        assert_eq!(folder.read(&format!("out/{name}")), folder.read(&format!("art/{name}")));
    }
}

#[test]
fn embed_adds_its_chunks_and_changes_no_other_byte() {
    let folder = Folder::default();
    folder
        .png("plain.png", &noise([4, 4], 1))
        .write("atlas.txt", "\u{feff}f \"a b\" 0 0 4 4 0 0 0\r\nv 1\r\n");
    run(&folder, "embed plain.png atlas.txt -o sheet.png");
    let chunk = tiny_atlas_tests::png::chunk(
        b"tEXt",
        b"tiny-atlas\0f \"a\\u0020b\" 0 0 4 4 0 0 0 v 1 size 2 4 4",
    );
    let plain = folder.read("plain.png");
    let sheet = folder.read("sheet.png");
    let rest = sheet.strip_prefix(&*[&plain[..33], &chunk].concat()).unwrap();
    let checksum = rest.strip_suffix(&plain[33..]).unwrap();
    assert!(checksum[4..].starts_with(b"tEXttiny-atlas-checksum\0"));
    assert_eq!(checksum.len(), 12 + usize::from(checksum[3]), "it is one chunk");
}

#[test]
fn no_frame_name_writes_outside_the_folder_or_over_another_frame() {
    let names = [
        "../up",
        "/root",
        "C:\\\\drive",
        "a/../../b",
        "..",
        "coin",
        "Coin",
        "coin.png/x",
        "é",
        "e\u{301}",
        "nul",
        "a:b",
        "a_b",
    ];
    let frames =
        String::from_iter((0..).zip(names).map(|(x, name)| format!(" \"{name}\" {x} 0 1 1 0 0 0")));
    let folder = Folder::default();
    let page = noise([names.len() as u16, 1], 1);
    folder.png("in/page.png", &page).write("in/atlas.txt", format!("f{frames} v 1"));
    run(&folder, "unpack in/page.png --metadata in/atlas.txt -o deep/out");

    let written = files(&folder.path("deep/out"));
    assert_eq!(files(&folder.path("")).len(), written.len() + 2);
    let pixel = |name: &String| {
        Image::from_png(&folder.read(&format!("deep/out/{name}"))).unwrap().pixels()[0]
    };
    let mut actual = Vec::from_iter(written.iter().map(pixel));
    let mut expected = page.pixels().to_vec();
    actual.sort_unstable();
    expected.sort_unstable();
    assert_eq!(actual, expected);
    assert_eq!(written.iter().filter(|it| it.eq_ignore_ascii_case("coin.png")).count(), 1);
}

#[test]
fn no_command_writes_over_its_input() {
    let folder = packed();
    let before = [folder.read("sheet.png"), folder.read("art/run_1.png")];
    for line in [
        "pack art -o art/run_1.png",
        "preview sheet.png -o sheet.png",
        "generate sheet.png -o ./sheet.png",
    ] {
        assert_mentions(expect(1, &mut command(&folder, line)), &["the output is also an input"]);
    }
    assert_eq!([folder.read("sheet.png"), folder.read("art/run_1.png")], before);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let folder = packed();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    for line in ["inspect sheet.png", "generate sheet.png", "pack art -o again.png"] {
        expect(0, command(&folder, line).stdout(writer.try_clone().unwrap()));
    }
    assert_eq!(folder.read("again.png"), folder.read("sheet.png"));
}

/// A limit on the size of files is a full disk if its signal is ignored, and else a kill.
#[test]
#[cfg(unix)]
fn a_full_disk_or_a_kill_during_a_write_leaves_the_old_sheet() {
    let folder = packed();
    let old = folder.png("art/large.png", &noise([99, 99], 1)).read("sheet.png");
    let limited = |first: &str| {
        let mut shell = Command::new("sh");
        let script =
            format!("{first}; ulimit -c 0; ulimit -f 2; exec \"$0\" pack art -o sheet.png");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_tiny-atlas")]).current_dir(folder.path(""));
        shell
    };
    assert_mentions(
        expect(1, &mut limited("trap '' XFSZ")),
        &["sheet.png: cannot write it", "free some space"],
    );
    assert_eq!(files(&folder.path("")).len(), 4);
    assert_eq!(limited("true").status().unwrap().code(), None);
    assert_eq!(folder.read("sheet.png"), old);
    assert_eq!(files(&folder.path("")).len(), 5, "the killed one's temporary file is there");
    assert_mentions(run(&folder, "pack art -o sheet.png"), &["3 frames"]);
    assert_eq!(files(&folder.path("")).len(), 4);
}

#[test]
fn a_place_that_cannot_be_written_is_an_error() {
    let folder = packed();
    for line in [
        "pack art -o sheet.png/x.png",
        "unpack sheet.png -o sheet.png/x",
        "preview sheet.png -o art",
    ] {
        assert_mentions(expect(1, &mut command(&folder, line)), &["cannot write it"]);
    }
}

#[test]
fn watch_packs_again_and_outlives_a_broken_file() {
    let folder = packed();
    let watch = Running::start(&folder, "pack art -o art/sheet.png --watch");
    let until = |words| watch.line_with(words);
    let frames = || Sheet::open(folder.path("art/sheet.png")).unwrap().document().frames.len();

    until("2 frames");
    folder.write("art/run_3.png", "half");
    until("run_3.png: it is not a PNG");
    assert_eq!(frames(), 2);
    folder.png("art/run_3.png", &noise([4, 3], 2));
    until("3 frames");
    assert_eq!(frames(), 3);
}

#[test]
fn pack_warns_of_names_that_clash_in_rust() {
    let folder = packed();
    let output = command(folder.png("art/run-1.png", &noise([1, 1], 1)), "pack art -o sheet.png")
        .output()
        .unwrap();
    assert!(output.status.success());
    assert_mentions(
        String::from_utf8_lossy(&output.stderr),
        &["warning: ", "would both be `Frame::Run1`"],
    );
}

#[test]
fn inspect_says_where_the_bytes_of_a_format_go() {
    let folder = packed();
    let listing = run(&folder, "inspect sheet.png --pixels gba");
    let numbers = listing
        .lines()
        .skip(1)
        .filter_map(|it| it.split_whitespace().next()?.parse::<usize>().ok());
    let numbers = Vec::from_iter(numbers);
    let (sum, parts) = numbers.split_last().unwrap();
    assert_eq!(parts.iter().sum::<usize>(), *sum);
    assert_mentions(&listing, &["gba tiles of sprites", "frames"]);
    let code = run(&folder, "generate sheet.png --pixels gba");
    assert_mentions(code, &[&format!("BYTES: usize = {sum};")]);
}
