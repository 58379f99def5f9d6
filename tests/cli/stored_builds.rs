//! Has gcc build the programs that many tests hand in once, rather than in each test.
//!
//! `stored_builds.c` stands before gcc on [`search_path`], and hands those builds out. The tests in
//! `sandbox/` do without it.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::ci_formats::course::library;
use crate::support::{Ran, frog_with, repo};
use crate::{folder, gradebook, intake, leaks, review, term};

/// What the grader builds before any submission, to prove the compiler.
const TRIVIAL: &str = "#include <stdio.h>\nint main(void) { return puts(\"a\") < 0; }\n";

/// The programs. One that is missing here is only slower to build.
fn sources() -> Vec<Vec<u8>> {
    let mut sources = vec![
        TRIVIAL.into(),
        intake::RIGHT.into(),
        intake::WRONG.into(),
        gradebook::NEARLY.into(),
        folder::SILENT.into(),
        review::RIGHT.into(),
        leaks::STUDENT.into(),
        term::prints("square").into(),
        term::prints("cube").into(),
        frog_with("").into(),
        library("strategy").into(),
        library("fatal-jump-jump-1").into(),
    ];
    let folders = [
        "samples",
        "sample-exercise",
        "tests/samples",
        "tests/fixtures",
        "tests/library/frog/correct",
    ];
    for folder in folders {
        let paths = WalkDir::new(repo(folder)).into_iter();
        let paths = paths.map(|entry| entry.unwrap().into_path());
        let programs = paths.filter(|path| path.extension().is_some_and(|it| it == "c"));
        sources.extend(programs.map(|path| fs::read(path).unwrap()));
    }
    // A failed assertion prints the name of its file, which differs from test to test.
    sources.retain(|source| !String::from_utf8_lossy(source).contains("assert"));
    sources.sort();
    sources.dedup();
    sources
}

/// `PATH`, with the stored builds before gcc.
pub fn search_path() -> &'static OsString {
    static SEARCH_PATH: OnceLock<OsString> = OnceLock::new();
    SEARCH_PATH.get_or_init(|| {
        let mut folders = Vec::from_iter(env::split_paths(&env::var_os("PATH").unwrap()));
        let mut compilers = folders.iter().map(|folder| folder.join("gcc"));
        let gcc = compilers.find(|path| path.is_file());
        folders.insert(0, store(&gcc.expect("the tests need gcc")).join("bin"));
        env::join_paths(folders).unwrap()
    })
}

/// The folder with the builds of `gcc`. It is kept for later runs of the tests.
fn store(gcc: &Path) -> PathBuf {
    let (sources, wrapper) = (sources(), repo("tests/cli/stored_builds.c"));
    let version = Ran::of(Command::new(gcc).arg("--version")).stdout;
    let mut hasher = DefaultHasher::new();
    let parent = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let recipe = [
        include_str!("stored_builds.rs"),
        include_str!("stored_builds.c"),
    ];
    (&sources, recipe, parent, gcc, version).hash(&mut hasher);
    let store = parent.join(format!("builds-{:x}", hasher.finish()));
    if store.exists() {
        return store;
    }

    // The sandbox lets a compiler in `bin/` read the `lib/` beside it.
    let draft = TempDir::new_in(parent).unwrap();
    let [bin, lib] = ["bin", "lib"].map(|name| draft.path().join(name));
    fs::create_dir(&bin).unwrap();
    fs::create_dir(&lib).unwrap();
    for (number, source) in sources.iter().enumerate() {
        let (file, program) = (format!("{number}.c"), number.to_string());
        fs::write(lib.join(&file), source).unwrap();
        // A source with a warning gets no build, so that gcc gives the warning in each test.
        let mut build = Command::new(gcc);
        build.args(["-Wall", "-Werror", "-Wl,--fatal-warnings", &file]);
        Ran::of(build.args(["-o", &program]).current_dir(&lib));
    }
    let mut build = Command::new(gcc);
    build.arg(wrapper).arg("-o").arg(bin.join("gcc")).args([
        format!("-DGCC={gcc:?}"),
        format!("-DSTORE={:?}", store.join("lib")),
        format!("-DSTORED={}", sources.len()),
    ]);
    Ran::of(&mut build).exits(0);
    // The grader looks for gold beside the compiler. With `as` here, the sandbox opens this folder
    // also to a command such as `sh -c`, which does not name gcc first.
    for name in ["ld.gold", "as"] {
        symlink(gcc.with_file_name(name), bin.join(name)).unwrap();
    }
    // Another run of the tests may have been quicker.
    assert!(fs::rename(draft.path(), &store).is_ok() || store.exists());
    store
}
