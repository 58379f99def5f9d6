//! What the rules need to know of a program.

use std::collections::{HashMap, HashSet};

use crate::c::course_code::CourseCode;
use crate::c::preprocessed::SourceLine;

/// Everything that one walk over the program found, in the order of the source.
#[derive(Debug, Default)]
pub struct Facts {
    /// The functions that the student defines.
    pub functions: HashSet<String>,
    /// The variables that the student defines outside any function.
    pub variables: HashSet<String>,
    /// The functions by which the student's code is entered, and where each is defined. The walk lists
    /// every function, and [`Self::called_by`] picks them.
    pub entries: Vec<(String, SourceLine)>,
    /// A `main` that gives way to the course's, and what only it uses.
    set_aside: HashSet<String>,
    pub uses: Vec<Use>,
    pub arrays: Vec<Array>,
    /// The context of each token that the parser was given, by the token's number.
    pub contexts: Vec<(usize, CodeContext)>,
    /// The first assembly code or attribute that can hide a call.
    pub hidden_call: Option<SourceLine>,
}

/// Which function a piece of code belongs to, and whether it can run.
#[derive(Clone, Debug)]
pub struct CodeContext {
    /// The function around it, or the global variable whose initial value it is in.
    pub owner: Option<String>,
    /// False after a `return`, under `if (0)` and the like.
    pub is_live: bool,
}

/// A use of a name that is not local, or a call through a pointer.
#[derive(Debug)]
pub struct Use {
    /// Empty for a call through a local pointer or an expression.
    pub name: String,
    /// The number of its first token.
    pub token: usize,
    pub line: SourceLine,
    pub context: CodeContext,
    pub is_call: bool,
    /// Whether the call's first argument is null or names a device, and so no file on disk.
    pub names_device: bool,
}

/// A two-dimensional array, or something like one.
#[derive(Debug)]
pub struct Array {
    pub kind: ArrayKind,
    pub name: Option<String>,
    pub line: SourceLine,
    pub context: CodeContext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArrayKind {
    /// A variable, a parameter or a literal that is an array of arrays, or holds one.
    Object,
    /// An array of arrays as a type, which may never be used.
    Type,
    PointerToArray,
    /// An array of structs that hold arrays.
    OfRecords,
    /// `a[i][j]` where `a` holds pointers.
    OfPointers,
}

impl CodeContext {
    fn is_in(&self, owners: &HashSet<String>) -> bool {
        self.owner.as_ref().is_some_and(|it| owners.contains(it))
    }
}

impl Facts {
    /// Keeps as entries the student's `main`, and each function that `course` calls. If the course has
    /// the `main`, the student's is forgotten, with all that only it uses.
    pub fn called_by(mut self, course: &CourseCode) -> Self {
        (self.entries).retain(|(name, _)| match name.as_str() {
            "main" => !course.has_main(),
            _ => course.calls.contains(name),
        });
        self.entries.sort_by_key(|(name, _)| name != "main");
        if course.has_main() {
            let kept = self.reach(self.entry_names(), |_| true);
            let mut aside = self.reach(vec!["main"], |_| true);
            aside.retain(|name| !kept.contains(name));
            self.set_aside = aside.into_iter().map(str::to_owned).collect();
            let stays = |it: &CodeContext| !it.is_in(&self.set_aside);
            self.uses.retain(|it| stays(&it.context));
            self.arrays.retain(|it| stays(&it.context));
        }
        self
    }

    pub fn entry_names(&self) -> Vec<&str> {
        self.entries.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// Whether `name` is the student's own, and so not the C library's.
    pub fn defines(&self, name: &str) -> bool {
        self.functions.contains(name) || self.variables.contains(name)
    }

    /// The context of the token with `number`, or of the next that has one. `None` if it is set aside.
    pub fn context_at(&self, number: usize) -> Option<&CodeContext> {
        let index = self.contexts.partition_point(|(it, _)| *it < number);
        let (_, context) = self.contexts.get(index)?;
        (!context.is_in(&self.set_aside)).then_some(context)
    }

    /// Whether `used` calls whatever a pointer points to.
    pub fn is_indirect_call(&self, used: &Use) -> bool {
        used.is_call && (used.name.is_empty() || self.variables.contains(&used.name))
    }

    /// The uses that pass `test`, by the name of their owner.
    pub fn uses_by_owner(&self, test: impl Fn(&Use) -> bool) -> HashMap<&str, Vec<&Use>> {
        let mut by_owner: HashMap<&str, Vec<&Use>> = HashMap::new();
        for used in self.uses.iter().filter(|used| test(used)) {
            if let Some(owner) = &used.context.owner {
                by_owner.entry(owner).or_default().push(used);
            }
        }
        by_owner
    }

    /// Whether the program calls anything through a pointer.
    pub fn calls_pointers(&self) -> bool {
        let mut live = self.uses.iter().filter(|used| used.context.is_live);
        live.any(|used| self.is_indirect_call(used))
    }

    /// The names that the entries reach by live code, nearest first. A function whose address is
    /// taken counts if the program calls through pointers.
    pub fn reached(&self) -> Vec<&str> {
        let calls_pointers = self.calls_pointers();
        self.reach(self.entry_names(), |it| {
            it.context.is_live && (it.is_call || calls_pointers)
        })
    }

    /// The names in `reached`, and those that they lead to by the uses that pass `test`.
    fn reach<'a>(&'a self, mut reached: Vec<&'a str>, test: impl Fn(&Use) -> bool) -> Vec<&'a str> {
        let uses = self.uses_by_owner(test);
        let mut seen: HashSet<&str> = reached.iter().copied().collect();
        let mut next = 0;
        while let Some(&owner) = reached.get(next) {
            let names = uses.get(owner).into_iter().flatten();
            let names = names.map(|used| used.name.as_str());
            reached.extend(names.filter(|name| seen.insert(name)));
            next += 1;
        }
        reached
    }
}
