//! The programs that an assignment's table names, as files of a course that is written out. Each
//! gets a folder of its own, so that it keeps its name and its headers.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{CourseFile, Settings};
use crate::assignment::{Kind, MOST_PROGRAM_BYTES};
use crate::c::compile;
use crate::error::Result;
use crate::{intake, text};

/// The keys that name the copies.
#[derive(Default, Serialize)]
pub struct ProgramKeys {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solution: Vec<String>,
    checker: Option<String>,
    generator: Option<String>,
    starter: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solution,
    Checker,
    Generator,
    Starter,
}

/// A program that the table names.
pub struct NamedProgram<'a> {
    pub role: Role,
    pub path: &'a Path,
    /// Where its copy goes.
    folder: String,
}

impl Settings {
    /// Those of the assignment called `name`.
    pub fn programs(&self, name: &str) -> Vec<NamedProgram<'_>> {
        let mut named: Vec<(Role, Option<&PathBuf>, String)> = vec![(
            Role::Starter,
            self.starter.as_ref(),
            format!("starter/{name}"),
        )];
        if let Kind::Exercise(keys) = &self.kind {
            named.push((
                Role::Checker,
                keys.checker.as_ref(),
                format!("checkers/{name}"),
            ));
            named.push((
                Role::Generator,
                keys.generator.as_ref(),
                format!("generators/{name}"),
            ));
            named.extend((1..).zip(&keys.solutions).map(|(number, path)| {
                (
                    Role::Solution,
                    Some(path),
                    format!("solutions/{name}/{number}"),
                )
            }));
        }
        let named = named.into_iter();
        named
            .filter_map(|(role, path, folder)| {
                Some(NamedProgram {
                    role,
                    path: path?,
                    folder,
                })
            })
            .collect()
    }

    pub fn program_keys(&self, name: &str) -> ProgramKeys {
        let mut keys = ProgramKeys::default();
        for program in self.programs(name) {
            let path = program.copy();
            match program.role {
                Role::Solution => keys.solution.push(path),
                Role::Checker => keys.checker = Some(path),
                Role::Generator => keys.generator = Some(path),
                Role::Starter => keys.starter = Some(path),
            }
        }
        keys
    }

    /// The copies of all its programs.
    pub fn program_files(&self, name: &str) -> Result<Vec<CourseFile>> {
        let mut files = Vec::new();
        for program in self.programs(name) {
            files.extend(program.files()?);
        }
        Ok(files)
    }
}

impl NamedProgram<'_> {
    fn copy(&self) -> String {
        let name = self.path.file_name().unwrap_or_default();
        format!("{}/{}", self.folder, name.to_string_lossy())
    }

    /// The file that `copy`, one of [`Self::files`], was made from.
    pub fn original(&self, copy: &CourseFile) -> PathBuf {
        self.path
            .with_file_name(&copy.path[self.folder.len() + 1..])
    }

    /// Whether it is run as it is, and not compiled.
    pub fn is_ready_to_run(&self) -> bool {
        matches!(self.role, Role::Checker | Role::Generator)
            && self
                .path
                .extension()
                .is_none_or(|it| !it.eq_ignore_ascii_case("c"))
    }

    /// Its copy, and those of the files that it includes.
    pub fn files(&self) -> Result<Vec<CourseFile>> {
        if self.is_ready_to_run() {
            let bytes = text::read_bytes(self.path, MOST_PROGRAM_BYTES)?;
            return Ok(vec![CourseFile::executable(&self.copy(), bytes)]);
        }
        let source = intake::course_source(self.path)?;
        let files = compile::files(&source)
            .map(|it| CourseFile::plain(&format!("{}/{}", self.folder, it.path), it.bytes()));
        Ok(files.collect())
    }
}
