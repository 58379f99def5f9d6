//! Finding the students of a class, and each one's source.

mod archives;
mod chosen;
mod downloads;
mod folders;
mod sources;

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::Value;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{Desk, Ran, grade};

/// Right for the one case of [`desk`].
pub const RIGHT: &[u8] = br#"#include <stdio.h>
int main(void) {
    printf("Enter the number of frogs (N): Enter the number of toads (M): ");
    printf("x_o\n_xo\nox_\no_x\n");
    return 0;
}
"#;
/// Compiles, and earns nothing.
pub const WRONG: &[u8] = b"#include <stdio.h>\nint main(void) { return 0; }\n";

pub type Files<'a> = [(&'a str, &'a [u8])];

/// A desk with `files` in `class/`, and one case in `one/`.
pub fn desk(files: &Files) -> Desk {
    let desk = Desk::new();
    desk.write("one/a.in", "1\n1\n");
    for (path, bytes) in files {
        desk.write(&format!("class/{path}"), bytes);
    }
    desk
}

/// `grader grade` with `args`, on the one case.
pub fn grade_one_case(desk: &Desk, args: &[&str]) -> Ran {
    grade(
        desk,
        &[&["--cases", "one", "--format", "json"], args].concat(),
    )
}

/// The JSON of a `grade` that succeeds.
#[track_caller]
fn results(desk: &Desk, args: &[&str]) -> Value {
    grade_one_case(desk, args).exits(0).json()
}

/// "id: score" for each submission that was graded, and "id: status" for the others.
fn outcomes(json: &Value) -> Vec<String> {
    let outcome = |it: &Value| {
        let (id, status) = (it["id"].as_str().unwrap(), it["status"].as_str().unwrap());
        match status {
            "graded" => format!("{id}: {}", it["score"].as_f64().unwrap()),
            _ => format!("{id}: {status}"),
        }
    };
    json["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(outcome)
        .collect()
}

#[track_caller]
pub fn student<'a>(json: &'a Value, id: &str) -> &'a Value {
    let mut submissions = json["submissions"].as_array().unwrap().iter();
    submissions.find(|it| it["id"] == id).unwrap()
}

fn ignored(json: &Value) -> Vec<&str> {
    let entries = json["ignored"].as_array().unwrap().iter();
    entries.map(|it| it["path"].as_str().unwrap()).collect()
}

/// Asserts that a message, or a list of notes, holds each of `words`.
#[track_caller]
pub fn says(text: &Value, words: &[&str]) {
    for word in words {
        assert!(text.to_string().contains(word), "no {word:?} in {text}");
    }
}

pub fn zip(files: &Files) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar_gz(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, *bytes).unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}
