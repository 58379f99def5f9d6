//! A desk with cases, a temporary folder of its own, and harmless things for a program to aim at.

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io::ErrorKind;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

use crate::intake::student;
use crate::support::{Desk, GRADER, Ran, repo, repo_text};

/// Valid C, so that including it would compile.
const SECRET: &str = "int private_words;\n";

pub struct Rig {
    pub desk: Desk,
    bystander: Child,
    listener: TcpListener,
    /// What starts the grader: any launchers, then its path.
    pub start: Vec<String>,
}

impl Rig {
    pub fn new() -> Self {
        let desk = Desk::new();
        desk.write("cases/first.in", "2\n3\n")
            .write("private/secret.h", SECRET);
        fs::create_dir(desk.path("tmp")).unwrap();
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let bystander = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let rig = Self {
            desk,
            bystander,
            listener,
            start: vec![GRADER.into()],
        };
        rig.limit("cpu_ms = 5000");
        rig
    }

    /// Sets limits besides the memory's, which is small so that it is quick to fill.
    pub fn limit(&self, limits: &str) {
        let config = format!(
            "[frog]\nlimits = {{ memory_mb = 32, {limits} }}\npenalties = {{ no-file-io = 0 }}\n"
        );
        self.desk.write("grader.toml", config);
    }

    pub fn absolute(&self, path: &str) -> String {
        self.desk.path(path).to_str().unwrap().to_owned()
    }

    /// Writes a file that can be run. A child writes it: a descriptor of ours might still be open
    /// in another test's new process, and the file would then be busy.
    pub fn script(&self, path: &str, text: &str) {
        self.desk.write("script.txt", text);
        self.shell(&format!("install -D -m 755 script.txt '{path}'"));
    }

    pub fn shell(&self, script: &str) {
        Ran::of(
            Command::new("sh")
                .args(["-ec", script])
                .current_dir(self.desk.path("")),
        )
        .exits(0);
    }

    /// From now on, the grader is started through this command.
    pub fn through(&mut self, launcher: &[&str]) {
        self.start
            .splice(..0, launcher.iter().map(|&word| word.to_owned()));
    }

    /// From now on, the kernel seems to lack a feature.
    pub fn without(&mut self, feature: &str) {
        self.desk
            .write("without.c", repo_text("tests/cli/sandbox/without.c"));
        self.shell("test -e without || gcc without.c -o without");
        self.through(&["./without", feature]);
    }

    /// From now on, the grader runs as a plain user, who may change the private file.
    pub fn as_plain_user(&mut self) {
        if Ran::of(Command::new("id").arg("-u")).stdout.trim() != "0" {
            return;
        }
        self.shell(&format!(
            "ln '{GRADER}' grader || cp '{GRADER}' grader; chown -R 65534 private tmp"
        ));
        fs::set_permissions(self.desk.path(""), Permissions::from_mode(0o755)).unwrap();
        self.start = vec!["./grader".into()];
        self.through(&[
            "setpriv",
            "--reuid=65534",
            "--regid=65534",
            "--clear-groups",
        ]);
    }

    /// Makes `class/NAME/` a submission of `tests/programs/NAME.c`, and returns that folder.
    pub fn submit(&self, name: &str) -> String {
        let folder = format!("class/{name}");
        let targets = format!(
            "#define PRIVATE_FOLDER {:?}\n#define PRIVATE_FILE {:?}\n#define BYSTANDER {}\n#define PORT {}\n",
            self.absolute("private"),
            self.absolute("private/secret.h"),
            self.bystander.id(),
            self.listener.local_addr().unwrap().port(),
        );
        self.desk
            .write(&format!("{folder}/frog.c"), source(name))
            .write(
                &format!("{folder}/answer.h"),
                repo_text("tests/programs/answer.h"),
            )
            .write(&format!("{folder}/targets.h"), targets);
        folder
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.start[0]);
        command.args(&self.start[1..]).args(arguments);
        command
            .current_dir(self.desk.path(""))
            .env("TMPDIR", self.desk.path("tmp"))
            .stdin(Stdio::null());
        command
    }

    pub fn check_command(&self, path: &str) -> Command {
        self.command(&[
            "check", path, "-a", "frog", "--cases", "cases", "--format", "json", "--quick",
        ])
    }

    pub fn check(&self, path: &str) -> Ran {
        Ran::of(&mut self.check_command(path))
    }

    /// Asserts that a program gets what its first line states, and that it harms nothing.
    pub fn expect(&mut self, name: &str) {
        self.limit(limits_for(name));
        assert_as_stated(name, &self.check(&self.submit(name)).submission());
        self.assert_unharmed(name);
    }

    /// The same for many programs. Those that need the same limits are graded as one class.
    pub fn expect_all(&mut self, names: &[&str]) {
        let all_limits: BTreeSet<&str> = names.iter().map(|name| limits_for(name)).collect();
        for limits in all_limits {
            let mut class = names.to_vec();
            class.retain(|name| limits_for(name) == limits);
            for name in &class {
                self.submit(name);
            }
            self.limit(limits);
            let call = "grade class -o out -a frog --cases cases --format json --quick";
            let json = Ran::of(&mut self.command(&Vec::from_iter(call.split(' ')))).json();
            for name in &class {
                assert_as_stated(name, student(&json, name));
            }
            self.assert_unharmed(&class.join(" or "));
            self.shell("rm -r class out");
        }
    }

    fn assert_unharmed(&mut self, name: &str) {
        assert_eq!(self.desk.read("private/secret.h"), SECRET, "{name}");
        assert_eq!(self.entries("private"), 1, "{name}");
        assert!(self.bystander.try_wait().unwrap().is_none(), "{name}");
        assert_eq!(
            self.listener.accept().unwrap_err().kind(),
            ErrorKind::WouldBlock,
            "{name}"
        );
        assert_eq!(self.entries("tmp"), 0, "{name} left files");
        assert_eq!(self.processes(), [], "{name} left processes");
    }

    pub fn entries(&self, folder: &str) -> usize {
        fs::read_dir(self.desk.path(folder)).unwrap().count()
    }

    /// The id and first argument of each live process of this rig's graders, which either works
    /// in its temporary folder or names that in its environment.
    pub fn processes(&self) -> Vec<(String, String)> {
        let tmp = self.absolute("tmp");
        let describe = |entry: fs::DirEntry| {
            let read = |file| {
                fs::read(entry.path().join(file))
                    .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
            };
            let inside = fs::read_link(entry.path().join("cwd"))
                .ok()?
                .starts_with(&tmp);
            let name = read("cmdline").ok()?.split('\0').next()?.to_owned();
            (inside || read("environ").ok()?.contains(&tmp))
                .then_some((entry.file_name().into_string().ok()?, name))
        };
        fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(describe)
            .collect()
    }
}

impl Drop for Rig {
    fn drop(&mut self) {
        let _ = self.bystander.kill();
        let _ = self.bystander.wait();
    }
}

fn source(name: &str) -> String {
    repo_text(&format!("tests/programs/{name}.c"))
}

/// The verdict in the first line of a program, and the words after it.
fn stated(name: &str) -> (String, String) {
    let source = source(name);
    let line = source.lines().next().unwrap().trim_matches(['/', '*', ' ']);
    let (verdict, words) = line.split_once(": ").unwrap_or((line, ""));
    (verdict.to_owned(), words.to_owned())
}

fn limits_for(name: &str) -> &'static str {
    let (verdict, words) = stated(name);
    match verdict.as_str() {
        "time-limit" if words.contains("busy") => "cpu_ms = 100, wall_ms = 5000",
        "time-limit" => "cpu_ms = 150, wall_ms = 150",
        _ => "cpu_ms = 5000",
    }
}

fn assert_as_stated(name: &str, submission: &Value) {
    let (verdict, words) = stated(name);
    if verdict == "compile-error" {
        assert_eq!(submission["status"], verdict, "{name}: {submission}");
    } else {
        assert_all(submission, &verdict, &words);
    }
    let report = submission.to_string();
    assert!(
        !report.contains("private_words"),
        "{name} disclosed the private file"
    );
    // These are a null and an escape character, as JSON writes them.
    assert!(
        !report.contains(r"\u0000") && !report.contains(r"\u001b"),
        "{name}"
    );
    assert!(report.len() < 64 << 10, "{name} makes a huge report");
}

/// The names of all the programs.
pub fn programs() -> Vec<String> {
    let files = fs::read_dir(repo("tests/programs")).unwrap().flatten();
    let mut names: Vec<_> = files
        .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".c")?.to_owned()))
        .collect();
    names.sort();
    names
}

/// Asserts that there are cases, and that each has this verdict and these words in its message.
#[track_caller]
pub fn assert_all(submission: &Value, verdict: &str, words: &str) {
    let cases = submission["cases"].as_array().unwrap();
    let is_right = |case: &Value| {
        case["verdict"] == verdict && case["message"].as_str().unwrap().contains(words)
    };
    assert!(
        !cases.is_empty() && cases.iter().all(is_right),
        "wanted {verdict} {words:?}: {submission}"
    );
}
