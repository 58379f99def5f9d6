//! The C files and headers that a course builds with each submission: the key `files`.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Mutex, OnceLock};

use super::compile::files;
use super::lex::{Token, TokenKind};
use super::outline::items::{self, Disabled, Function};
use super::source::{Source, SourceFile};
use crate::digest::Digest;

/// The largest of its files.
pub const MOST_FILE_BYTES: u64 = 1 << 20;

/// It is empty for an assignment without `files`.
#[derive(Default)]
pub struct CourseCode {
    /// Each has its bare name as its path.
    pub files: Vec<SourceFile>,
    /// The functions of the file that has a `main`, if one has.
    beside_main: BTreeSet<String>,
    /// Set if the linker finds no `main` after all, as an `#if` leaves it out.
    pub(super) lacks_main: OnceLock<()>,
    /// The functions that it calls, or takes the address of, and does not define.
    pub calls: BTreeSet<String>,
    /// Those of them that students have to write even if the C library has one of that name: the ones
    /// that the solution defines, or else that a header declares.
    pub(super) required: BTreeSet<String>,
    /// Whether it has a prototype for one of `calls`. The linker does not miss one that is named like a
    /// function of the C library.
    pub(super) awaits_a_function: bool,
    /// The C files as objects, by the kind of build. They are compiled once for all submissions.
    pub(super) objects: Mutex<HashMap<String, Vec<Vec<u8>>>>,
}

impl CourseCode {
    pub fn new(files: Vec<SourceFile>, solution: Option<&Source>) -> Self {
        let mut code = Self {
            files,
            ..Self::default()
        };
        let (mut defined, mut calls) = (BTreeSet::new(), BTreeSet::new());
        for file in &code.files {
            let functions = items::functions(&file.text);
            let names: BTreeSet<String> = functions.into_iter().map(|it| it.name).collect();
            if names.contains("main") {
                code.beside_main.clone_from(&names);
            }
            defined.extend(names);
        }
        let (prototypes, bodies): (Vec<_>, Vec<_>) = code.items().partition(|it| is_prototype(it));
        let declared: BTreeSet<String> = prototypes.iter().flat_map(|it| called(it)).collect();
        for body in &bodies {
            calls.extend(called(body));
            calls.extend(body.iter().map(word).filter(|it| declared.contains(it)));
        }
        code.calls = &calls - &defined;
        let written: BTreeSet<String> = match solution {
            Some(solution) => code.own_functions(solution).map(|it| it.name).collect(),
            None => {
                let items = code.headers().flat_map(|it| items::top_level(&it.text));
                let prototypes: Vec<_> = items.filter(|it| is_prototype(it)).collect();
                prototypes.iter().flat_map(|it| called(it)).collect()
            }
        };
        code.required = &code.calls & &written;
        code.awaits_a_function = !code.calls.is_disjoint(&declared);
        code
    }

    pub fn c_files(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|it| it.path.ends_with(".c"))
    }

    pub fn headers(&self) -> impl Iterator<Item = &SourceFile> {
        self.files.iter().filter(|it| !it.path.ends_with(".c"))
    }

    pub fn has_main(&self) -> bool {
        !self.beside_main.is_empty() && self.lacks_main.get().is_none()
    }

    /// Its file that has the name of the one at `path`.
    pub fn file_named_like(&self, path: &str) -> Option<&SourceFile> {
        let name = path.rsplit('/').next()?;
        self.files.iter().find(|it| it.path == name)
    }

    pub fn digest(&self) -> String {
        let add = |digest: Digest, file: &SourceFile| digest.bytes(&file.path).bytes(&file.text);
        self.files.iter().fold(Digest::default(), add).hex()
    }

    /// Whether it names `name` outside a function or after a type, as a declaration does.
    pub fn declares(&self, name: &str) -> bool {
        let is_type = |it: &Token| it.is_any(&items::TYPE_WORDS) || it.is_any(&["void", "*"]);
        self.items().any(|item| {
            let is_function = item.last().is_some_and(|it| it.is("}"));
            let mut pairs = item.windows(2);
            pairs.any(|pair| pair[1].is(name) && (!is_function || is_type(&pair[0])))
        })
    }

    /// Each function, macro and type that a header offers, with the name of that header.
    pub fn offered(&self) -> Vec<(String, String)> {
        let mut offered = Vec::new();
        for header in self.headers() {
            for item in items::top_level(&header.text) {
                let name = match &item[..] {
                    [first, .., name, _] if first.is("typedef") => Some(word(name)),
                    _ if is_prototype(&item) => called(&item).next(),
                    _ => items::defined_name(&item).map(|it| String::from_utf8_lossy(it).into()),
                };
                offered.extend(name.map(|name| (name, header.path.clone())));
            }
        }
        offered
    }

    /// The names of the student's functions that it calls.
    pub fn called_in(&self, source: &Source) -> Vec<String> {
        let names = self.own_functions(source).map(|it| it.name);
        names.filter(|it| self.calls.contains(it)).collect()
    }

    /// The student's functions that the file with the course's `main` has too, such as `main`.
    pub fn twins_in(&self, source: &Source) -> Vec<String> {
        if !self.has_main() {
            return Vec::new();
        }
        let external = self.own_functions(source).filter(|it| !it.is_static);
        let names = external.map(|it| it.name);
        names.filter(|it| self.beside_main.contains(it)).collect()
    }

    /// `source` without the files that the course's replace, and with blanks for a `main` that is set
    /// aside.
    pub fn own_part(&self, source: &Source) -> Source {
        let mut own = source.clone();
        (own.includes).retain(|it| self.file_named_like(&it.path).is_none());
        if self.has_main() {
            let functions = items::functions(&source.main.text).into_iter();
            for main in functions.filter(|it| it.name == "main") {
                let bytes = own.main.text[main.span].iter_mut();
                bytes.filter(|it| **it != b'\n').for_each(|it| *it = b' ');
            }
        }
        own
    }

    fn own_functions(&self, source: &Source) -> impl Iterator<Item = Function> {
        let own = (0..).zip(files(source));
        own.filter(|(index, it)| *index == 0 || self.file_named_like(&it.path).is_none())
            .flat_map(|(_, it)| items::functions(&it.text))
    }

    /// What stands at the top level of its files.
    fn items(&self) -> impl Iterator<Item = Vec<Token<'_>>> {
        self.files.iter().flat_map(|file| {
            let disabled = Disabled::new(&file.text);
            let items = items::top_level(&file.text).into_iter();
            items.filter(move |item| item.first().is_some_and(|it| !disabled.contains(it.start)))
        })
    }
}

fn is_prototype(item: &[Token<'_>]) -> bool {
    item.last().is_some_and(|it| it.is(";")) && !item.iter().any(|it| it.is_any(&["=", "#"]))
}

/// The words that a `(` follows.
fn called(item: &[Token<'_>]) -> impl Iterator<Item = String> {
    let pairs = item.windows(2);
    pairs
        .filter(|pair| pair[0].kind == TokenKind::Word && pair[1].is("("))
        .map(|pair| word(&pair[0]))
}

fn word(token: &Token<'_>) -> String {
    String::from_utf8_lossy(token.text).into_owned()
}
