//! How soon `grader review` starts, and shows the score of a decision.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Value, json};

use crate::measure::median;

const STARTS: usize = 3;
const DECISIONS: usize = 40;

/// The body of the answer to a GET of `path`, or to a POST of `body`.
fn ask(url: &str, path: &str, body: Option<Value>) -> String {
    let (host, secret) = url
        .trim_end()
        .trim_start_matches("http://")
        .split_once('/')
        .unwrap();
    let (method, body) = body.map_or(("GET", String::new()), |it| ("POST", it.to_string()));
    let request = format!(
        "{method} /{secret}{path} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    );
    let (mut stream, mut answer) = (TcpStream::connect(host).unwrap(), String::new());
    stream.write_all(request.as_bytes()).unwrap();
    stream.read_to_string(&mut answer).unwrap();
    assert!(answer.starts_with("HTTP/1.1 200"), "{answer}");
    answer.split_once("\r\n\r\n").unwrap().1.to_owned()
}

/// Takes points from one submission, and reads its new score as the page does.
fn decide(url: &str, id: &str) -> f64 {
    let panel = || -> Value {
        serde_json::from_str(&ask(url, &format!("api/staff/{id}.frog.html"), None)).unwrap()
    };
    let (before, start) = (panel(), Instant::now());
    let proposal = json!({"key": before["key"], "attempt": 1, "version": before["version"], "changes": [{"points": -1}], "reason": "Timed."});
    let action = format!(
        "{}{}",
        before["version"].as_str().unwrap(),
        id.replace('-', "")
    );
    let request = json!({"id": action, "tab": "", "words": "", "action": {"decide": [proposal]}});
    ask(url, "api/act", Some(request));
    ask(url, "api/class", None);
    assert_eq!(
        panel()["score"].as_f64().unwrap(),
        before["score"].as_f64().unwrap() - 1.0
    );
    start.elapsed().as_secs_f64()
}

/// `review` is the command for a graded class of frog programs, and `regrade_seconds` what a `grade` of
/// it takes that runs nothing.
pub fn time(review: &mut Command, regrade_seconds: f64) {
    let (mut starts, mut decisions) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        let (start, mut url) = (Instant::now(), String::new());
        let mut server = review.stdout(Stdio::piped()).spawn().unwrap();
        let mut output = BufReader::new(server.stdout.take().unwrap());
        output.read_line(&mut url).unwrap();
        ask(&url, "", None);
        starts.push(start.elapsed().as_secs_f64());
        decisions.extend((0..DECISIONS).map(|number| decide(&url, &format!("sample-{number:04}"))));
        rustix::process::kill_process(
            rustix::process::Pid::from_child(&server),
            rustix::process::Signal::TERM,
        )
        .unwrap();
        assert!(server.wait().unwrap().success());
    }
    println!("  a regrade that runs nothing   {regrade_seconds:.2} s");
    for (name, times) in [
        ("from start to the class page", starts),
        ("from a decision to its score", decisions),
    ] {
        let (usual, most) = (
            median(times.iter().copied()),
            times.iter().copied().fold(0.0, f64::max),
        );
        println!(
            "  {name:30}{usual:.3} s (at most {most:.3})  x {:.3}",
            usual / regrade_seconds
        );
    }
}
