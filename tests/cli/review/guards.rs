//! Nobody else gets in, and nothing changes unasked.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use serde_json::json;
use walkdir::WalkDir;

use super::{Review, class, page};
use crate::support::Desk;

#[test]
fn only_its_own_pages_with_the_secret_are_answered() {
    let desk = class("find_fix = false");
    desk.write("beside.txt", "not in the folder");
    let review = Review::start(&desk);
    let (host, secret, own) = (&review.host, &review.secret, review.head("GET", ""));
    let status = |head: &str| review.send(head, "").0;
    assert_eq!(status(&own), 200);
    assert_eq!(status(&format!("{own}\r\nOrigin: http://{host}")), 200);
    assert_eq!(status(&own.replace("127.0.0.1", "localhost")), 200);
    for head in [
        format!("GET / HTTP/1.1\r\nHost: {host}"),
        format!("GET /index.html HTTP/1.1\r\nHost: {host}"),
        own.replace(secret, &"0".repeat(32)),
        own.replace("127.0.0.1", "other.invalid"),
        format!("{own}\r\nOrigin: http://other.invalid"),
        format!("{own}\r\nOrigin: null"),
        format!(
            "{}\r\nOrigin: http://127.0.0.1:1",
            review.head("POST", "api/finish")
        ),
    ] {
        let (status, answer) = review.send(&head, "");
        assert_eq!(status, 403, "{head}");
        assert!(
            !answer.contains(secret) && !answer.contains("sample"),
            "{answer}"
        );
    }
    fs::remove_file(desk.path("results/grades.csv")).unwrap();
    std::os::unix::fs::symlink(desk.path("beside.txt"), desk.path("results/grades.csv")).unwrap();
    for path in [
        "../beside.txt",
        "%2e%2e/beside.txt",
        "staff/../../beside.txt",
        ".grader/term.json",
        "grades.csv",
        "api/decide",
        "api/finish",
    ] {
        assert_eq!(status(&review.head("GET", path)), 404, "{path}");
    }
    assert_eq!(status(&review.head("DELETE", "")), 405);
    assert_eq!(
        status(&format!(
            "{}\r\nContent-Length: 2000000",
            review.head("POST", "api/mark")
        )),
        413
    );
    assert_eq!(review.post("act", json!({"not": "a list"})).0, 422);

    let (_, answer) = review.send(&review.head("GET", &page("sample-d")), "");
    assert!(
        answer.contains("script-src 'nonce-") && !answer.contains("<script>alert"),
        "{answer}"
    );
}

#[test]
fn looking_changes_no_file() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    let files = || -> Vec<_> {
        let entries = WalkDir::new(desk.path("results"))
            .sort_by_file_name()
            .into_iter()
            .flatten();
        entries
            .map(|it| (fs::read(it.path()).ok(), it.into_path()))
            .collect()
    };
    let before = files();
    for path in [
        "",
        "api/class",
        &page("sample-b"),
        "api/staff/sample-b.sum.html",
        "reports/sample-b.sum.html",
    ] {
        assert!(review.get(path).contains("sample-b"));
    }
    review.save(
        "preview",
        json!([review.proposal("sample-b", json!({"points": 5}))]),
    );
    assert!(before == files());
}

#[test]
fn a_folder_that_cannot_be_reviewed_is_named() {
    let desk = Desk::new();
    desk.grader(&["review", "nowhere", "--no-open"])
        .exits(2)
        .complains(&["nowhere", "not a result folder"]);
    assert!(!desk.path("nowhere").exists());

    let desk = class("find_fix = false");
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    desk.grader(&["review", "results", "--no-open", "--port", &port])
        .exits(2)
        .complains(&[&port, "--port"]);
}

#[test]
fn a_connection_that_never_ends_its_headers_is_closed() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    let mut stream = TcpStream::connect(&review.host).unwrap();
    stream
        .set_read_timeout(Some(Duration::from_secs(120)))
        .unwrap();
    write!(stream, "{}\r\n", review.head("GET", "")).unwrap();
    assert!(review.get("api/class").contains("sample-a"));
    stream.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn the_key_of_the_drafts_is_private_and_opens_nothing_else() {
    let desk = class("find_fix = false");
    let review = Review::start(&desk);
    let file = format!(
        "results/.grader/drafts-key-{}",
        rustix::process::getuid().as_raw()
    );
    assert_eq!(desk.path(&file).metadata().unwrap().mode() & 0o777, 0o600);
    let key = desk.read(&file);
    let head = |path| review.head("GET", path).replace(&review.secret, &key);
    let (_, answer) = review.send(
        &format!("{}\r\nCookie: other=1; {key}.a.0=text", head("")),
        "",
    );
    assert!(
        answer.contains("text\"]]") && !answer.contains("other"),
        "{answer}"
    );
    assert_eq!(review.send(&head("api/class"), "").0, 403);
}

#[test]
#[cfg(target_os = "linux")]
fn a_snap_browser_is_given_a_private_file_that_it_can_read() {
    let desk = class("find_fix = false");
    let opener =
        "#!/bin/sh\necho \"$@\" > \"$HOME/opening\"; mv \"$HOME/opening\" \"$HOME/opened\"\n";
    desk.write("home/snap/firefox/common/empty", "")
        .write("bin/xdg-open", opener);
    fs::set_permissions(desk.path("bin/xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!(
        "{}:{}",
        desk.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    let mut command = desk.command(&["review", "results"]);
    command.env("HOME", desk.path("home")).env("PATH", path);
    let mut process = command
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let opened = (0..2_000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(50));
        fs::read_to_string(desk.path("home/opened")).ok()
    });
    process.kill().unwrap();
    process.wait().unwrap();
    let file = PathBuf::from(opened.unwrap().trim_end());
    assert_eq!(file.parent().unwrap(), desk.path("home"));
    assert_eq!(file.metadata().unwrap().mode() & 0o777, 0o600);
    assert!(
        fs::read_to_string(file)
            .unwrap()
            .contains("http://127.0.0.1:")
    );
}
