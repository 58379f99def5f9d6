//! `grader review`, as its pages drive it. Every request goes to a server that the test has started.

mod browser;
mod decisions;
mod guards;
mod marking;
mod undo;
mod uploads;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::Desk;

pub const RIGHT: &str = "#include <stdio.h>\nint main(void) {\n    int a, b;\n    scanf(\"%d %d\", &a, &b);\n    printf(\"%d\\n\", a + b);\n    return 0;\n}\n";

/// A graded class of four: `sample-a` is right, `sample-b` and `sample-c` each have a slip, and
/// `sample-d` does not compile. `keys` are more of the exercise's.
fn class(keys: &str) -> Desk {
    Desk::prepared(&format!("review: {keys}"), || new_class(keys))
}

fn new_class(keys: &str) -> Desk {
    let desk = Desk::new();
    desk.write(
        "grader.toml",
        format!("[exercises.sum]\nsource = \"sum.c\"\n{keys}\n"),
    )
    .write("cases/sum/one.in", "5 3\n")
    .write("cases/sum/one.ans", "8\n")
    .write("cases/sum/two.in", "4 0\n")
    .write("cases/sum/two.ans", "4\n")
    .write("class/sample-a/sum.c", RIGHT)
    .write("class/sample-b/sum.c", RIGHT.replace("a + b", "a - b"))
    .write("class/sample-c/sum.c", RIGHT.replace("a + b", "a * b"))
    .write(
        "class/sample-d/sum.c",
        "#error </script><script>alert(1)</script>\nint main(void) {}\n",
    );
    graded_class(&desk);
    desk
}

fn graded_class(desk: &Desk) -> Value {
    desk.grader(&[
        "grade",
        "class",
        "-o",
        "results",
        "--config",
        "grader.toml",
        "--format",
        "json",
    ])
    .exits(0)
    .json()
}

fn page(id: &str) -> String {
    format!("staff/{id}.sum.html")
}

/// The request for `action`, with a new id. Its words are the action itself.
fn request(tab: &str, action: Value) -> Value {
    static COUNT: AtomicUsize = AtomicUsize::new(0);
    let id = format!("{:08}", COUNT.fetch_add(1, Ordering::Relaxed));
    json!({"id": id, "tab": tab, "words": action.to_string(), "action": action})
}

/// The action that types `value` into a cell of the first attempt.
fn mark(id: &str, column: &str, was: &str, value: &str) -> Value {
    json!({"mark": {"key": [id, "sum"], "attempt": 1, "column": column, "was": was, "value": value}})
}

/// A running `grader review`, which ends even if the test fails.
struct Review {
    process: Child,
    output: BufReader<ChildStdout>,
    url: String,
    host: String,
    secret: String,
}

impl Review {
    fn start(desk: &Desk) -> Self {
        let mut command = desk.command(&["review", "results", "--no-open", "--by", "marker"]);
        let mut process = command
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (mut output, mut url) = (
            BufReader::new(process.stdout.take().unwrap()),
            String::new(),
        );
        output.read_line(&mut url).unwrap();
        let ["http:", "", host, secret, "\n"] = url.split('/').collect::<Vec<_>>()[..] else {
            panic!("the first line is {url:?}");
        };
        assert!(
            host.starts_with("127.0.0.1:") && secret.len() == 32,
            "{url}"
        );
        Self {
            process,
            output,
            host: host.to_owned(),
            secret: secret.to_owned(),
            url: url.trim_end().to_owned(),
        }
    }

    /// The status and the whole answer to a request with this `head`.
    fn send(&self, head: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .set_read_timeout(Some(Duration::from_secs(120)))
            .unwrap();
        write!(stream, "{head}\r\nConnection: close\r\n\r\n{body}").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer)
    }

    fn head(&self, method: &str, path: &str) -> String {
        format!(
            "{method} /{}/{path} HTTP/1.1\r\nHost: {}",
            self.secret, self.host
        )
    }

    fn get(&self, path: &str) -> String {
        let (status, answer) = self.send(&self.head("GET", path), "");
        assert_eq!(status, 200, "{path}: {answer}");
        answer.split_once("\r\n\r\n").unwrap().1.to_owned()
    }

    fn post(&self, path: &str, body: Value) -> (u16, Value) {
        let body = body.to_string();
        let head = format!(
            "{}\r\nContent-Length: {}",
            self.head("POST", &format!("api/{path}")),
            body.len()
        );
        let (status, answer) = self.send(&head, &body);
        (
            status,
            serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap(),
        )
    }

    #[track_caller]
    fn save(&self, path: &str, body: Value) -> Value {
        let (status, answer) = self.post(path, body);
        assert_eq!(status, 200, "{answer}");
        answer
    }

    /// What the panel of `id` shows now.
    fn glance(&self, id: &str) -> Value {
        serde_json::from_str(&self.get(&format!("api/{}", page(id)))).unwrap()
    }

    /// The same, once it is up to date.
    fn panel(&self, id: &str) -> Value {
        let wait = |_| {
            let panel = Some(self.glance(id)).filter(|it| it["progress"].is_null());
            panel.or_else(|| {
                std::thread::sleep(Duration::from_millis(50));
                None
            })
        };
        (0..2_000).find_map(wait).expect("it is graded for ever")
    }

    /// `keys`, with the submission of `id` as its page shows it now.
    fn seen(&self, id: &str, mut keys: Value) -> Value {
        let panel = self.panel(id);
        for key in ["key", "attempt", "version"] {
            keys[key] = panel[key].clone();
        }
        keys
    }

    fn proposal(&self, id: &str, change: Value) -> Value {
        self.seen(id, json!({"changes": [change], "reason": "Agreed."}))
    }

    /// Does `action` in the tab `one`.
    fn act(&self, action: Value) -> (u16, Value) {
        self.post("act", request("one", action))
    }

    #[track_caller]
    fn does(&self, action: Value) -> Value {
        self.save("act", request("one", action))
    }

    #[track_caller]
    fn decide(&self, id: &str, change: Value) {
        self.does(json!({"decide": [self.proposal(id, change)]}));
    }

    /// Gives the words of what it has undone.
    #[track_caller]
    fn undo(&self) -> String {
        self.does(json!({"undo": {}}))["words"].to_string()
    }

    /// Sends `SIGTERM`, and gives what it prints as it ends with status 0.
    fn stop(mut self) -> String {
        let pid = rustix::process::Pid::from_child(&self.process);
        rustix::process::kill_process(pid, rustix::process::Signal::TERM).unwrap();
        let mut rest = String::new();
        self.output.read_to_string(&mut rest).unwrap();
        assert_eq!(self.process.wait().unwrap().code(), Some(0));
        rest
    }
}

impl Drop for Review {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
