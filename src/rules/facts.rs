//! What the rules need to know of a program.

use std::collections::{HashMap, HashSet};

use crate::c::preprocessed::SourceLine;

/// Everything that one walk over the program found, in the order of the source.
#[derive(Debug, Default)]
pub struct Facts {
    /// The functions that the student defines.
    pub functions: HashSet<String>,
    /// The variables that the student defines outside any function.
    pub variables: HashSet<String>,
    /// Where `main` is defined.
    pub main: SourceLine,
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

impl Facts {
    /// Whether `name` is the student's own, and so not the C library's.
    pub fn defines(&self, name: &str) -> bool {
        self.functions.contains(name) || self.variables.contains(name)
    }

    /// The context of the token with `number`, or of the next that has one.
    pub fn context_at(&self, number: usize) -> Option<&CodeContext> {
        let index = self.contexts.partition_point(|(it, _)| *it < number);
        self.contexts.get(index).map(|(_, context)| context)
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

    /// The names that `main` reaches by live code, nearest first. A function whose address is
    /// taken counts if the program calls through pointers.
    pub fn reached(&self) -> Vec<&str> {
        let calls_pointers = self.calls_pointers();
        let uses = self.uses_by_owner(|it| it.context.is_live && (it.is_call || calls_pointers));
        let mut reached = vec!["main"];
        let mut seen = HashSet::from(["main"]);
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
