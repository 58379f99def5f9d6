//! The flags that make a newer compiler accept what gcc 12 only warns of.

use super::RETRY;
use crate::outcome::{Hint, HintName};

/// What clang rejects by default, in one version or another, and gcc 12 builds.
const CLANG_ERRORS: [&str; 6] = [
    "implicit-function-declaration",
    "implicit-int",
    "int-conversion",
    "incompatible-pointer-types",
    "incompatible-function-pointer-types",
    "return-type",
];

/// The flags to add to `command`, for the compiler whose version line is `version`. There are
/// none for a lenient compiler, or where the course asks for strictness itself.
pub fn flags(version: &str, command: &[String]) -> Vec<String> {
    let has = |start: &str| command.iter().any(|word| word.starts_with(start));
    let mut flags = Vec::new();
    if has("-Werror") || has("-pedantic-errors") {
        return flags;
    }
    if version.contains("clang") {
        flags.extend(CLANG_ERRORS.map(|error| format!("-Wno-error={error}")));
    } else if let Some(major @ 14..) = gcc_major(version) {
        flags.push("-fpermissive".to_owned());
        // From 15 on the default is C23, where `bool` is a keyword and `f()` takes no arguments.
        // No one standard accepts both that and a `bool` without its header, so the old one is only
        // for the sources that the new one rejects.
        if major >= 15 && !has("-std=") && !has("-ansi") {
            flags.extend([RETRY, "-std=gnu17"].map(str::to_owned));
        }
    }
    flags.retain(|flag| !command.contains(flag));
    flags
}

/// For a student whose file builds with those flags.
pub fn hint(version: &str) -> Hint {
    let message = format!(
        "the course's compiler is {version}. It rejects old-style C that older compilers only \
         warn of, so the file may have compiled for you. Mend the errors that it lists"
    );
    Hint::new(HintName::NewerCompiler, message)
}

/// The 14 of "gcc (Debian 14.2.0-19) 14.2.0".
fn gcc_major(version: &str) -> Option<u32> {
    let (_, number) = version.split_once(") ")?;
    number.split('.').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_gcc_gets_the_flags_that_it_needs() {
        let added = |version, flag: &str| flags(version, &[flag.to_owned()]).join(" ");
        let red_hat = "gcc (GCC) 15.1.1 20250521 (Red Hat 15.1.1-2)";
        assert_eq!(added("gcc (Debian 12.2.0-14) 12.2.0", "-Wall"), "");
        assert_eq!(added("cc (Debian 14.2.0-19) 14.2.0", "-g"), "-fpermissive");
        assert_eq!(added(red_hat, "-Wall"), "-fpermissive {retry} -std=gnu17");
        assert_eq!(added(red_hat, "-std=c99"), "-fpermissive");
        assert_eq!(added(red_hat, "-fpermissive"), "{retry} -std=gnu17");
        assert_eq!(added(red_hat, "-Werror"), "");
    }
}
