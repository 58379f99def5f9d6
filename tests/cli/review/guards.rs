//! Nobody else gets in, and nothing changes unasked.

use std::fs;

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
