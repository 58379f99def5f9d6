//! Where the files lie in the result folder.

use crate::digest::Digest;

/// The subfolder that marks a result folder as ours, and holds what only we read.
pub const PRIVATE: &str = ".grader";
pub const FORMAT_FILE: &str = ".grader/format";
pub const TERM: &str = ".grader/term.json";
pub const ADJUSTMENTS: &str = "adjustments.toml";
pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const INDEX: &str = "index.html";
pub const GRADEBOOK: &str = "gradebook.csv";
pub const MARKS: &str = "marks.csv";
pub const FEEDBACK: &str = "feedback.zip";
/// Where each TA has got to in a review.
pub const PLACES: &str = ".grader/places.json";

/// Whether a file of this name is read together with `marks.csv`.
pub fn is_further_sheet(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with("marks-") && name.ends_with(".csv")
}

pub fn student_page(id: &str, assignment: &str) -> String {
    format!("reports/{}.{assignment}.html", stem(id))
}

pub fn staff_page(id: &str, assignment: &str) -> String {
    format!("staff/{}.{assignment}.html", stem(id))
}

pub fn sources(id: &str, assignment: &str) -> String {
    format!("sources/{assignment}/{}", stem(id))
}

pub fn evidence(id: &str, assignment: &str, number: usize) -> String {
    match number {
        1 => format!("{PRIVATE}/evidence/{}.{assignment}.json", stem(id)),
        _ => format!("{PRIVATE}/evidence/{number}/{}.{assignment}.json", stem(id)),
    }
}

/// A file name that no other id has, even where the file system ignores case.
pub fn stem(id: &str) -> String {
    let plain = |character: char| {
        if character.is_alphanumeric() || character == '_' {
            character
        } else {
            '-'
        }
    };
    let slug: String = id.to_lowercase().chars().take(40).map(plain).collect();
    let slug = slug.trim_matches('-');
    if slug == id && id.is_ascii() {
        slug.to_owned()
    } else {
        let slug = if slug.is_empty() { "id" } else { slug };
        format!("{slug}.{}", &Digest::default().bytes(id).hex()[..10])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn different_ids_get_different_safe_names() {
        let long = "x".repeat(300);
        let ids = [
            "e12",
            "E12",
            "e 12",
            "e-12",
            "../e12",
            "é",
            "e\u{301}",
            "=",
            "+",
            &long,
            &long[1..],
        ];
        let stems: HashSet<String> = ids.iter().map(|id| stem(id).to_lowercase()).collect();
        assert_eq!(stems.len(), ids.len());
        assert!(stems.contains("e12"));
        assert!(
            stems.iter().all(|stem| stem.len() < 200
                && !stem.contains('/')
                && !stem.starts_with(['.', '-']))
        );
    }
}
