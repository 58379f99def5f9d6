//! Gives the binary a version that changes with its code, rebuilds it when a case changes, and
//! makes a debug build quick to start.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    // `include_dir!` cannot tell Cargo about files that are added later.
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=sample-exercise/cases");

    // The sandbox starts the grader again several times in each run. An unoptimised grader has over
    // 100,000 addresses, and at a fixed place in memory none of them needs work at each start.
    if env::var("PROFILE").is_ok_and(|it| it == "debug")
        && env::var("TARGET").is_ok_and(|it| it.ends_with("-linux-gnu"))
    {
        println!("cargo::rustc-link-arg=-no-pie");
    }

    let mut hasher = DefaultHasher::new();
    // A packaged build has no `reference/`; it pins that crate's exact version instead.
    for code in ["src", "reference/src", "Cargo.lock"].map(Path::new) {
        if code.exists() {
            println!("cargo::rerun-if-changed={}", code.display());
            hash_tree(code, &mut hasher)?;
        }
    }
    let version = env!("CARGO_PKG_VERSION");
    println!(
        "cargo::rustc-env=GRADER_VERSION={version}+{:016x}",
        hasher.finish()
    );
    Ok(())
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    path.hash(hasher);
    if !path.is_dir() {
        fs::read(path)?.hash(hasher);
        return Ok(());
    }
    let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
    let mut entries = entries.collect::<io::Result<Vec<PathBuf>>>()?;
    entries.sort();
    entries
        .iter()
        .try_for_each(|entry| hash_tree(entry, hasher))
}
