//! `preview`, as far as it can be tried without a browser.

use std::collections::BTreeSet;
use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};
use tiny_atlas_tests::{Folder, assert_mentions, noise};

use super::{Running, command, expect, packed, run};

fn content(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn written(folder: &Folder, subject: &str) -> Value {
    run(folder, &format!("preview {subject} -o page.html"));
    content(&String::from_utf8(folder.read("page.html")).unwrap())["sheet"].take()
}

/// A running server, and its address.
fn served(folder: &Folder, subject: &str) -> (Running, String) {
    let server = Running::start(folder, &format!("preview {subject} --serve --port 0"));
    let address = server.line_with("http://").split('/').nth(2).unwrap().into();
    (server, address)
}

fn ask(address: &str, request: &str, headers: &str) -> String {
    let mut stream = TcpStream::connect(address).unwrap();
    let mut answer = String::new();
    stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n\r\n").as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn art_is_named_after_its_folder() {
    let folder = packed();
    folder.write("art/tiny-atlas.toml", "inputs = ['.']\nexclude = ['drafts']");
    for subject in ["art", "art/", "art/."] {
        let sheet = written(&folder, subject);
        assert_eq!(sheet["rust"]["animations"], json!(["art::Anim::Run"]));
    }
    assert_eq!(
        written(&folder, "art --module sprites")["rust"]["frames"][0],
        json!(["sprites::Frame::Run1"])
    );
    assert!(!folder.path("page.html.bak").exists());
    assert_eq!(
        written(&folder, "art/tiny-atlas.toml")["rust"]["animations"],
        json!(["art::Anim::Run"])
    );
}

#[test]
fn a_later_page_by_itself_gets_a_warning_and_no_rust_names() {
    let folder = packed();
    run(&folder, "pack art -o paged.png --max-size 6");
    let sheet = written(&folder, "paged.page2.png");
    assert_eq!(sheet["rust"], Value::Null);
    for line in ["inspect paged.page2.png", "preview paged.page2.png -o page.html"] {
        let output = command(&folder, line).output().unwrap();
        assert_mentions(
            String::from_utf8_lossy(&output.stderr),
            &["warning: ", "page 2 of a larger sheet"],
        );
    }
}

#[test]
fn only_a_served_page_has_paths_and_warnings() {
    let folder = packed();
    folder.write("art/unannounced_boss.psd", "8BPS\0\x01");
    expect(0, command(&folder, "preview -o page.html").arg(folder.path("art")));
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert!(
        !page.contains("unannounced_boss") && !page.contains(folder.path("").to_str().unwrap())
    );

    let (_server, address) = served(&folder, "art");
    let served = content(&ask(&address, "GET /", "Host: localhost"));
    assert_mentions(&served["sheet"]["warnings"], &["unannounced_boss.psd"]);
}

#[test]
fn the_server_is_on_loopback_and_has_nothing_but_the_page() {
    let folder = packed();
    let (_server, address) = served(&folder, "art");
    assert!(address.starts_with("127.0.0.1:"));
    let _idle = TcpStream::connect(&address).unwrap();
    let host = format!("Host: {address}");
    let page = ask(&address, "GET /", &host);
    assert_mentions(&page, &["HTTP/1.1 200", "art::Anim::Run"]);
    let tag = page.lines().find_map(|it| it.strip_prefix("ETag: ")).unwrap();
    for (request, headers, status) in [
        ("HEAD /?again", "Host: localhost:1", 200),
        ("GET /", &format!("{host}\r\nIf-None-Match: {tag}"), 304),
        ("GET / nonsense", &host, 400),
        ("GET /", "Host: localhost.example.com", 403),
        ("GET /run_1.png", &host, 404),
        ("GET /../sheet.png", &host, 404),
        ("POST /", &host, 405),
    ] {
        let answer = ask(&address, request, headers);
        assert!(
            answer.starts_with(&format!("HTTP/1.1 {status}")) && answer.len() < 400,
            "{answer}"
        );
    }
    let taken = format!("preview art --serve --port {}", address.split_once(':').unwrap().1);
    assert_mentions(expect(1, &mut command(&folder, &taken)), &["cannot listen", "--port"]);
    assert_mentions(expect(1, &mut command(&folder, "preview atr --serve")), &["atr: "]);
}

#[test]
fn a_served_sheet_follows_its_file_even_from_a_broken_start() {
    let folder = packed();
    let whole = folder.read("sheet.png");
    let (server, address) = served(folder.write("sheet.png", &whole[..60]), "sheet.png");
    let now = || content(&ask(&address, "GET /", "Host: localhost"));
    assert_mentions(&now()["error"], &["sheet.png"]);
    run(folder.png("art/run_3.png", &noise([4, 3], 2)), "pack art -o sheet.png");
    server.line_with("3 frames");
    assert_eq!(now()["error"], Value::Null);
    assert_eq!(now()["sheet"]["rust"]["frames"][2], json!(["sheet::Frame::Run3"]));
}

#[test]
fn unfinished_art_gets_its_page_without_paths_and_broken_art_does_not() {
    let folder = packed();
    folder.write("art/tiny-atlas.toml", "prefix_animations = false\n[casts.folk]\nactors = ['elf']\nstates = ['run', 'idle']\nname = '{state}'");
    expect(0, command(&folder, "preview -o page.html").arg(folder.path("art")));
    let page = String::from_utf8(folder.read("page.html")).unwrap();
    assert_eq!(content(&page)["sheet"]["roles"], json!([[[0, false], null]]));
    assert_mentions(&content(&page)["error"], &["has no animation", "idle"]);
    assert!(!page.contains(folder.path("").to_str().unwrap()));
    expect(1, &mut command(&folder, "pack art -o other.png"));

    folder.write("art/run_3.png", "half a file");
    assert_mentions(expect(1, &mut command(&folder, "preview art -o other.html")), &["run_3.png"]);
    assert!(!folder.path("other.html").exists());
}

#[test]
fn only_a_served_page_has_the_images_that_grids_cut() {
    let folder = packed();
    folder
        .png("art/strip.png", &noise([8, 4], 1))
        .write("art/tiny-atlas.toml", "[grids.strip]\ncell = [4, 4]\ncount = [1, 1]");
    run(&folder, "preview art -o page.html");
    assert_eq!(content(&String::from_utf8(folder.read("page.html")).unwrap())["cuts"], json!([]));
    let (_server, address) = served(&folder, "art");
    let cut = content(&ask(&address, "GET /", "Host: localhost"))["cuts"][0].take();
    assert_eq!([&cut["size"], &cut["cells"]], [&json!([8, 4]), &json!([[0, 0, 4, 4]])]);
}

#[test]
fn a_served_page_has_each_error_and_a_font_that_lacks_a_letter() {
    let folder = packed();
    let font = "[grids.letters]\ncell = [4, 4]\n[fonts.small]\ngrid = 'letters'\nchars = 'ab'\ntexts = ['words.txt']";
    folder
        .png("art/letters.png", &noise([8, 4], 1))
        .write("art/words.txt", "cab")
        .write("art/tiny-atlas.toml", font);
    let (server, address) = served(&folder, "art");
    let now = || content(&ask(&address, "GET /", "Host: localhost"));
    assert_mentions(&now()["error"], &["words.txt:1"]);
    assert_eq!(now()["sheet"]["fonts"][0]["name"], "small");
    folder.write("art/tiny-atlas.toml", format!("max_size = 2\n{font}"));
    while now()["is_stale"] != true {
        server.line_with("the page shows the error");
    }
    assert_mentions(&now()["error"], &["words.txt:1", "larger than a page"]);
}

#[test]
fn an_error_in_the_settings_has_its_line_and_only_a_name_that_is_near() {
    let folder = packed();
    for (settings, said) in [
        ("\npaddng = 2", ["line 2", "the nearest is `padding`"]),
        ("[animations.run]\nfsp = 2", ["line 2", "the nearest is `fps`"]),
        ("[animations.run]\npadding = 2", ["line 2", "move it above the first table"]),
        (
            "[images.run_1]\nanimations = false",
            ["line 2", "`animations` is no setting here\nhelp: the nearest is `animate"],
        ),
        ("fsp = 2 # Bob’s", ["line 1", "the nearest is `fps`"]),
        ("zzz = 2", ["line 1", "it takes one of `inputs`"]),
        ("fps = 9\n\nscale = 0", ["line 3", "cannot be scaled"]),
        ("fps = 9\n\n[animations.rnu]\nfps = 2", ["line 3", "the nearest is \"run\""]),
        (
            "[animations]\nrun.fps = 2\nsomersault.fps = 2",
            ["line 3", "no animation has a name like it; there are \"run\""],
        ),
        ("\n[grids.run1]\ncell = [1, 1]", ["line 2", "the nearest is \"run_1\""]),
    ] {
        folder.write("art/tiny-atlas.toml", settings);
        let error = expect(1, &mut command(&folder, "preview art -o page.html"));
        assert_mentions(error, &[&format!("tiny-atlas.toml: {}", said[0]), said[1]]);
    }
}

#[test]
fn people_count_pages_from_one_and_programs_from_zero() {
    let folder = packed();
    run(&folder, "pack art -o paged.png --max-size 6");
    let table = run(&folder, "inspect paged.png");
    let pages =
        table.lines().filter_map(|it| it.split_once("Frame::Run")?.1.split_whitespace().nth(1));
    assert_eq!(BTreeSet::from_iter(pages), ["1", "2"].into());
    let described: Value = serde_json::from_str(&run(&folder, "inspect paged.png --json")).unwrap();
    assert_eq!(
        BTreeSet::from([0, 1].map(|at| described["frames"][at]["page"].as_u64())),
        [Some(0), Some(1)].into()
    );
}
