//! What `grader doctor` found on this machine.

use serde::Serialize;

use super::terminal::Layout;
use crate::outcome::Protection;

#[derive(Serialize)]
pub struct Checkup {
    pub schema: u32,
    pub grader_version: &'static str,
    pub config: String,
    pub compilers: Vec<CompilerCheck>,
    pub protections: Vec<Protection>,
}

#[derive(Serialize)]
pub struct CompilerCheck {
    pub assignment: &'static str,
    pub works: bool,
    /// The version, or what is wrong.
    pub detail: String,
}

pub fn text(checkup: &Checkup, layout: &Layout) -> String {
    let row = |name: &str, works: bool, otherwise: &str, detail: &str| {
        Vec::from([name, if works { "works" } else { otherwise }, detail].map(str::to_owned))
    };
    let compilers = checkup.compilers.iter();
    let compilers = compilers.map(|it| row(it.assignment, it.works, "BROKEN", &it.detail));
    let protections = checkup.protections.iter();
    let protections = protections.map(|it| row(&it.name, it.active, "MISSING", &it.detail));
    format!(
        "grader {}, configuration: {}\n\nCompilers:\n{}\nProtections, each tried just now:\n{}",
        checkup.grader_version,
        checkup.config,
        layout.table(&Vec::from_iter(compilers)),
        layout.table(&Vec::from_iter(protections))
    )
}
