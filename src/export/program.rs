//! The grader itself, as files under `bin/` that start on Ubuntu 22.04 and later.

use std::collections::BTreeSet;
use std::fs;
use std::hint::black_box;
use std::path::Path;

use super::linking::{LOADER, Linking};
use crate::course::CourseFile;
use crate::error::{Error, Result};

/// Every grader holds these bytes, as it searches for them. They tell it from other programs.
const MARK: &str = concat!("<grader ", env!("CARGO_PKG_VERSION"), ">");

const REMEDY: &str = "On Linux, build a static grader with \
    `cargo build --release --target x86_64-unknown-linux-musl`, and name it with --binary";

/// The files that make `bin/grader` work: from the file `named`, or else from this very program.
pub fn files(named: Option<&Path>) -> Result<Vec<CourseFile>> {
    let path = match named {
        Some(path) => path.to_owned(),
        None => std::env::current_exe().map_err(|cause| {
            Error::Grader(format!("cannot find my own file: {cause}. {REMEDY}"))
        })?,
    };
    let unfit = |cause: &str| Error::Input(format!("{} {cause}. {REMEDY}", path.display()));
    let bytes = fs::read(&path).map_err(|cause| Error::unreadable(&path, cause))?;
    let linking =
        Linking::read(&bytes).ok_or_else(|| unfit("is not a program for x86-64 Linux"))?;
    let mark = black_box(MARK).as_bytes();
    if named.is_some() && !bytes.windows(mark.len()).any(|window| window == mark) {
        return Err(unfit(concat!("is not grader ", env!("CARGO_PKG_VERSION"))));
    }
    let Some(lacking) = linking.lacking() else {
        return Ok(vec![CourseFile::executable("bin/grader", bytes)]);
    };
    // Only for the running program do we know the libraries that it works with.
    let mut files = if named.is_none() {
        loaded_libraries()
    } else {
        Vec::new()
    };
    if !files.iter().any(|file| file.path.ends_with(LOADER)) {
        return Err(unfit(&format!("needs {lacking}, which Ubuntu 22.04 lacks")));
    }
    files.push(CourseFile::executable("bin/lib/grader", bytes));
    files.push(CourseFile::executable(
        "bin/grader",
        include_str!("templates/launcher.sh"),
    ));
    Ok(files)
}

/// The loader and the libraries that this process runs with.
fn loaded_libraries() -> Vec<CourseFile> {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let paths = maps
        .lines()
        .filter_map(|line| Some(&line[line.find('/')?..]));
    let library = |path| {
        let bytes = fs::read(path).ok()?;
        let name = Linking::read(&bytes)?.soname?;
        Some(CourseFile::executable(&format!("bin/lib/{name}"), bytes))
    };
    paths
        .collect::<BTreeSet<&str>>()
        .into_iter()
        .filter_map(library)
        .collect()
}
