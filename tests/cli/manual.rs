//! The README and the manual: their commands run, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use crate::stored_builds;
use crate::support::{Desk, GRADER, Ran, repo};

fn pages() -> Vec<(PathBuf, String)> {
    let docs = WalkDir::new(repo("docs"))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let paths = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    paths
        .chain([repo("README.md")])
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

/// The contents of the fenced blocks in `language`.
fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

/// Blocks marked `sh` run here. Those marked `console` need Cargo or a file of the reader's,
/// or take long and are covered by other tests.
#[test]
fn the_commands_run() {
    let bin = Path::new(GRADER).parent().unwrap().display();
    let mut count = 0;
    for (path, page) in pages() {
        let desk = Desk::new();
        desk.copy("samples", "samples")
            .copy("sample-exercise", "sample-exercise");
        for line in blocks(&page, "sh").concat().replace("\\\n", " ").lines() {
            let search_path = format!("{bin}:{}", stored_builds::search_path().display());
            let ran = Ran::of(
                Command::new("sh")
                    .args(["-c", line])
                    .env("PATH", search_path)
                    .current_dir(desk.path(".")),
            );
            let may_find_fault = ["grader check", "grader judge", "grader hunt"]
                .iter()
                .any(|call| line.contains(call));
            assert!(
                ran.code == Some(0) || (may_find_fault && ran.code == Some(1)),
                "{}: {line}\n{ran:?}",
                path.display()
            );
            count += 1;
        }
    }
    assert!(count > 10);
}

#[test]
fn the_example_adjustments_and_configuration_are_valid() {
    let example =
        |page: &str| blocks(&fs::read_to_string(repo(page)).unwrap(), "toml")[0].to_owned();
    let desk = Desk::new();
    desk.copy("samples", "samples")
        .write("cases/spider/one/a.in", "3 sse ee e");
    desk.write(
        "grader.toml",
        format!(
            "spider.groups.one.points = 100\n{}",
            example("docs/reference/configuration.md")
        ),
    );
    desk.write(
        "results/adjustments.toml",
        example("docs/reference/adjustments.md"),
    );
    desk.grader(&[
        "grade", "samples", "-a", "spider", "-o", "results", "--quick",
    ])
    .exits(0);
    let grades = desk.read("results/grades.csv");
    assert!(
        grades.contains("sample-d,spider,graded,100,")
            && grades.contains("sample-e,spider,compile-error,85,")
    );
}

#[test]
fn the_readme_shows_real_output() {
    let readme = fs::read_to_string(repo("README.md")).unwrap();
    let desk = Desk::new();
    desk.copy("samples", "samples");
    let ran = desk.grader(&["check", "samples/sample-b/the1.c"]).exits(1);
    assert!(
        ran.stdout.contains(blocks(&readme, "text")[0]),
        "{}",
        ran.stdout
    );
}

#[test]
fn every_link_leads_to_a_file_and_an_index_lists_every_page() {
    for (path, page) in pages() {
        let prose = page.split("```").step_by(2).collect::<String>();
        for link in prose
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap())
        {
            let is_local = !link.is_empty() && !link.contains("://");
            assert!(
                !is_local || path.with_file_name(link).exists(),
                "{}: {link}",
                path.display()
            );
        }
        if path == repo("README.md") {
            continue;
        }
        // A page's index is the nearest other README.md, in its own folder or above.
        let index = (path.ancestors().skip(1))
            .map(|folder| folder.join("README.md"))
            .find(|index| *index != path && index.exists())
            .unwrap();
        let link = path.strip_prefix(index.parent().unwrap()).unwrap();
        let listing = fs::read_to_string(&index).unwrap();
        assert!(
            listing.contains(&format!("]({})", link.display())),
            "{} does not list {}",
            index.display(),
            link.display()
        );
    }
}
