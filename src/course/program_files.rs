//! The programs that an assignment's table names, as files of a course that is written out. Each
//! gets a folder of its own, so that it keeps its name and its headers.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{CourseFile, Settings};
use crate::assignment::{Kind, ready_program_files};
use crate::c::{compile, course_code};
use crate::error::Result;
use crate::{intake, text};

/// The keys that name the copies.
#[derive(Default, Serialize)]
pub struct ProgramKeys {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    solution: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<String>,
    /// The path alone, or a list of the path and the flags.
    checker: Option<toml::Value>,
    generator: Option<String>,
    starter: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Solution,
    Checker,
    Generator,
    Starter,
    /// One of `files`.
    Linked,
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
    pub fn programs<'a>(&'a self, name: &str) -> Vec<NamedProgram<'a>> {
        let mut programs = Vec::new();
        let mut add = |role, path: Option<&'a PathBuf>, folder: String| {
            programs.extend(path.map(|path| NamedProgram { role, path, folder }));
        };
        let below = |top: &str| format!("{top}/{name}");
        add(Role::Starter, self.starter.as_ref(), below("starter"));
        if let Kind::Exercise(keys) = &self.kind {
            add(Role::Checker, keys.checker.as_ref(), below("checkers"));
            add(
                Role::Generator,
                keys.generator.as_ref(),
                below("generators"),
            );
            for path in &keys.files {
                add(Role::Linked, Some(path), below("files"));
            }
            for (number, path) in (1..).zip(&keys.solutions) {
                let folder = format!("solutions/{name}/{number}");
                add(Role::Solution, Some(path), folder);
            }
        }
        programs
    }

    pub fn program_keys(&self, name: &str) -> ProgramKeys {
        let mut keys = ProgramKeys::default();
        let with_flags = |path: String| match &self.kind {
            Kind::Exercise(keys) if !keys.checker_flags.is_empty() => {
                [&[path], &keys.checker_flags[..]].concat().into()
            }
            _ => path.into(),
        };
        for program in self.programs(name) {
            let path = program.copy();
            match program.role {
                Role::Solution => keys.solution.push(path),
                Role::Linked => keys.files.push(path),
                Role::Checker => keys.checker = Some(with_flags(path)),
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

    /// Its copy, and those of the files that it includes or imports.
    pub fn files(&self) -> Result<Vec<CourseFile>> {
        if self.is_ready_to_run() {
            let files = ready_program_files(self.path)?.into_iter().enumerate();
            let copies = files.map(|(index, it)| CourseFile {
                path: format!("{}/{}", self.folder, it.path),
                bytes: it.bytes,
                is_executable: it.is_executable || index == 0,
            });
            return Ok(copies.collect());
        }
        if self.role == Role::Linked {
            let bytes = text::read_bytes(self.path, course_code::MOST_FILE_BYTES)?;
            return Ok(vec![CourseFile::plain(&self.copy(), bytes)]);
        }
        let source = intake::course_source(self.path)?;
        let files = compile::files(&source)
            .map(|it| CourseFile::plain(&format!("{}/{}", self.folder, it.path), it.bytes()));
        Ok(files.collect())
    }
}
