//! The spider game's own rules: the array, and whether the recursion does the searching.

use std::fs;

use serde_json::Value;

use super::rule;
use crate::compile::corpus::command;
use crate::support::{Desk, repo, repo_text};

/// Solved in two moves, and in ten.
const SHORT: &str = "5\nessee\nseee\neee\nee\ne\n";
const LONG: &str = "5\nesses\nsses\nses\nss\ns\n";

fn desk(compiler: &str, inputs: &[&str]) -> Desk {
    let desk = Desk::new();
    let command = command(compiler);
    let words: Vec<&str> = command.split(' ').collect();
    let course = format!("[spider]\ncompile = {words:?}\nfind_fix = false\n");
    desk.write("course.toml", course);
    for (number, input) in inputs.iter().enumerate() {
        desk.write(&format!("cases/{number}.in"), input);
    }
    desk
}

/// Hands in each C file of `folder` as `PREFIX-NAME`, with the headers of `headers`.
fn hand_in(desk: &Desk, prefix: &str, folder: &str, headers: &str) {
    let files = |folder, ending| {
        let names = fs::read_dir(repo(folder)).unwrap();
        let names = names.map(|entry| entry.unwrap().file_name().into_string().unwrap());
        names.filter(move |name: &String| name.ends_with(ending))
    };
    for name in files(folder, ".c") {
        let to = format!("class/{prefix}-{}", name.trim_end_matches(".c"));
        desk.write(
            &format!("{to}/the1.c"),
            repo_text(&format!("{folder}/{name}")),
        );
        for header in files(headers, ".h") {
            let text = repo_text(&format!("{headers}/{header}"));
            desk.write(&format!("{to}/{header}"), text);
        }
    }
}

fn graded_submissions(desk: &Desk) -> Vec<Value> {
    let call = "grade class -a spider --config course.toml --cases cases -o results --format json";
    let json = desk
        .grader(&call.split(' ').collect::<Vec<_>>())
        .exits(0)
        .json();
    json["submissions"].as_array().unwrap().clone()
}

fn searches_are_told_from_decoys(compiler: &str) -> Vec<Value> {
    let (desk, root) = (desk(compiler, &[SHORT, LONG]), "tests/sources/searches");
    for result in ["pass", "review"] {
        hand_in(&desk, result, &format!("{root}/{result}"), root);
    }
    let graded = graded_submissions(&desk);
    for submission in &graded {
        let (id, check) = (
            submission["id"].as_str().unwrap(),
            rule(submission, "recursion"),
        );
        assert_eq!(
            check["result"],
            id.split('-').next().unwrap(),
            "{id}: {check}"
        );
        assert!(!check.to_string().contains("watched"), "{id}: {check}");
        assert!(submission["score"] == 100.0 || id == "pass-greedy", "{id}");
    }
    graded
}

#[test]
#[ignore = "slow"]
fn recursion_that_does_not_search_is_reviewed_with_its_depths() {
    let graded = searches_are_told_from_decoys("gcc");
    let prints = graded.iter().find(|it| it["id"] == "review-prints");
    assert_eq!(
        rule(prints.unwrap(), "recursion")["message"],
        "unwind calls itself on source line 6, but the recursion does not seem to do the \
         searching. Its depth was 0 on an input with no move; 0, 0, 0 on unsolvable inputs that \
         allow 8 moves; and 10, 10, 10 on inputs that are solved in 9"
    );
}

#[test]
#[ignore = "needs clang, and builds every program four more times"]
fn searches_are_told_from_decoys_under_other_commands() {
    searches_are_told_from_decoys("gcc -O2 -ansi");
    searches_are_told_from_decoys("clang -O2 -Werror");
}

#[test]
#[ignore = "grades over a hundred programs"]
fn no_honest_search_of_the_library_is_reviewed() {
    let desk = desk("gcc", &["1\ns\n"]);
    for kind in ["correct", "faulty"] {
        let folder = format!("tests/library/spider/{kind}");
        hand_in(&desk, kind, &folder, &folder);
    }
    for submission in graded_submissions(&desk) {
        let check = rule(&submission, "recursion");
        assert_ne!(check["result"], "review", "{}: {check}", submission["id"]);
    }
}

#[test]
fn the_demand_for_an_array_is_reported_and_costs_nothing() {
    let (desk, root) = (desk("gcc", &[SHORT]), "tests/sources/searches");
    let bits = repo_text(&format!("{root}/game.h"))
        + &repo_text(&format!("{root}/pass/mutual.c")).replace("#include", "//");
    let programs = [
        ("pass", "char field[7][7];"),
        ("fail", "char field[7 * 7];"),
        ("review", "struct { char cells[7]; } field[7];"),
    ];
    for (result, field) in programs {
        desk.write(
            &format!("class/{result}/the1.c"),
            format!("{field}\n{bits}"),
        );
    }
    let graded = graded_submissions(&desk);
    assert_eq!(graded.len(), programs.len());
    for submission in graded {
        assert_eq!(
            rule(&submission, "uses-2d-array")["result"],
            submission["id"]
        );
        assert_eq!(submission["score"], 100.0);
    }
}
