//! Finds a tool, and the files that it needs when it is installed outside the system's folders.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path, PathBuf};

/// The system's programs, libraries and headers. Not all of `/usr`: containers keep their work in
/// `/usr/src`.
pub(super) const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib32",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib32",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/bin",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/gnu/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
];
/// The parts of an installation that hold programs, libraries and headers.
const PARTS: &[&str] = &["bin", "lib", "lib32", "lib64", "libexec", "include"];
/// The parts that a compiler needs if it is installed straight into the home folder. They are fewer
/// than [`PARTS`], so that the user's other files stay unreadable.
const PARTS_AT_HOME: &[&str] = &["lib/gcc", "lib64/gcc", "libexec/gcc", "lib/clang"];

/// The parts of pyenv that its `shims/python3` needs in order to find and run a Python.
const PARTS_OF_PYENV: &[&str] = &[
    "shims", "libexec", "plugins", "pyenv.d", "version", "versions",
];

/// The flags that a path can be joined to.
const PATH_FLAGS: &[&str] = &[
    "-I",
    "-L",
    "-B",
    "-T",
    "-isystem",
    "-iquote",
    "-idirafter",
    "-include",
    "-imacros",
    "-rpath=",
    "--sysroot=",
    "-specs=",
];

/// The executable that `name` stands for: a path as it is, anything else on `PATH`.
pub fn find_tool(name: &str) -> Option<PathBuf> {
    if name.contains('/') {
        return path::absolute(name).ok().filter(|path| is_executable(path));
    }
    all_named(name.as_ref()).next()
}

/// `PATH`, made absolute because a tool runs in another folder.
pub(super) fn search_path() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into());
    env::split_paths(&path)
        .filter_map(|folder| path::absolute(folder).ok())
        .collect()
}

fn all_named(name: &OsStr) -> impl Iterator<Item = PathBuf> {
    search_path()
        .into_iter()
        .map(move |folder| folder.join(name))
        .filter(|path| is_executable(path))
}

fn is_of_the_system(path: &Path) -> bool {
    SYSTEM.iter().any(|system| path.starts_with(system))
}

fn is_executable(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
}

/// What the command `tool ARGUMENTS` must be able to read: the installation of each program that
/// it may hand over to. A wrapper finds the real compiler in its arguments, further along `PATH`,
/// or by a name in its own text.
pub(super) fn needs(tool: &Path, arguments: &[String]) -> Vec<PathBuf> {
    let mut pending = vec![tool.to_owned()];
    let handed_to = arguments
        .first()
        .map(OsStr::new)
        .filter(|name| Path::new(name).file_name() == Some(name));
    let names = [
        tool.file_name(),
        handed_to,
        Some("as".as_ref()),
        Some("ld".as_ref()),
    ];
    pending.extend(names.into_iter().flatten().flat_map(all_named));
    pending.extend(
        arguments
            .first()
            .map(PathBuf::from)
            .filter(|path| path.is_absolute() && is_executable(path)),
    );

    with_installations(pending)
}

/// The files and folders that `command` may read and that are not the system's own.
pub fn outside_the_system(command: &[String]) -> Vec<PathBuf> {
    let Some((tool, arguments)) = command.split_first() else {
        return Vec::new();
    };
    let mut paths = named_in(arguments);
    paths.retain(|path| path.starts_with("/usr/local") || !is_of_the_system(path));
    // No system package puts a header there, but a course may have put its own.
    paths.push("/usr/local/include".into());
    paths.extend(
        find_tool(tool)
            .iter()
            .flat_map(|tool| needs(tool, arguments)),
    );
    paths
}

/// What a `#!` script's interpreter must be able to read. Nothing for any other file.
#[cfg(target_os = "linux")]
pub(super) fn interpreter(script: &Path) -> Vec<PathBuf> {
    let text = script_text(script).unwrap_or_default();
    let named = text.split_whitespace().next().map(PathBuf::from);
    with_installations(Vec::from_iter(named.filter(|path| is_executable(path))))
}

/// The files and folders that a command line names in full, such as `-I/course/include`, and those
/// that its `@files` name.
pub(super) fn named_in(arguments: &[String]) -> Vec<PathBuf> {
    let mut pending = arguments.to_vec();
    let mut named = BTreeSet::new();
    while let Some(argument) = pending.pop() {
        // A path may be joined to its flag, or stand in a list: `-Wl,-rpath=/course/lib`.
        let parts = argument.split(',').chain([argument.as_str()]);
        for (flag, path) in parts.filter_map(|part| Some(part.split_at(part.find('/')?))) {
            let is_whole = matches!(flag, "" | "@") || PATH_FLAGS.contains(&flag);
            if is_whole && named.insert(PathBuf::from(path)) && flag == "@" {
                // The compiler will say so itself if it cannot read the file.
                let text = fs::read_to_string(path).unwrap_or_default();
                pending.extend(shlex::Shlex::new(&text));
            }
        }
    }
    named.into_iter().collect()
}

/// These programs, the programs that they link to or call, and the installations of them all. Paths
/// under [`SYSTEM`] are left out.
fn with_installations(mut pending: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut readable = BTreeSet::new();
    while let Some(program) = pending.pop() {
        if readable.insert(program.clone()) {
            readable.extend(installation(&program));
            pending.extend(program.canonicalize());
            pending.extend(named_in_script(&program));
        }
    }
    readable.retain(|path| !is_of_the_system(path));
    readable.into_iter().collect()
}

/// For `PREFIX/bin/program`, the parts of `PREFIX` that a toolchain uses. Never `PREFIX` itself,
/// which may hold anything.
fn installation(program: &Path) -> Vec<PathBuf> {
    if let Some(shims) = program.parent().filter(|folder| folder.ends_with("shims")) {
        let parts = PARTS_OF_PYENV.iter().map(|part| shims.with_file_name(part));
        return parts.filter(|part| part.exists()).collect();
    }
    let bin = program.parent().filter(|folder| folder.ends_with("bin"));
    let Some(prefix) = bin
        .and_then(Path::parent)
        .and_then(|path| path.canonicalize().ok())
    else {
        return Vec::new();
    };
    if env::home_dir()
        .and_then(|home| home.canonicalize().ok())
        .as_ref()
        == Some(&prefix)
    {
        return PARTS_AT_HOME.iter().map(|part| prefix.join(part)).collect();
    }
    let mut parts: Vec<_> = PARTS.iter().map(|part| prefix.join(part)).collect();
    // The folder of a cross compiler's target, such as x86_64-conda-linux-gnu.
    let entries = fs::read_dir(&prefix).into_iter().flatten().flatten();
    let is_target = |name: &str| name.starts_with(env::consts::ARCH) && name.contains("-linux");
    parts.extend(
        entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_target))
            .map(|entry| entry.path()),
    );
    // Homebrew's packages use each other.
    if prefix.join("Cellar").is_dir() {
        parts.extend([prefix.join("Cellar"), prefix.join("opt")]);
    }
    parts.retain(|part| part.is_dir());
    parts
}

/// The start of a script, after its `#!`.
fn script_text(script: &Path) -> Option<String> {
    let mut start = Vec::new();
    File::open(script)
        .ok()?
        .take(8 << 10)
        .read_to_end(&mut start)
        .ok()?;
    Some(String::from_utf8_lossy(start.strip_prefix(b"#!")?).into_owned())
}

/// The programs that a `#!` script names: by an absolute path, by a path from its own folder or
/// the home folder (`$(dirname "$0")/cc`, `$HOME/cc`), or as a command on `PATH`.
fn named_in_script(script: &Path) -> Vec<PathBuf> {
    let Some(text) = script_text(script) else {
        return Vec::new();
    };
    let bases = [
        Some("/".into()),
        script.parent().map(Path::to_owned),
        env::home_dir(),
    ];
    let quoted = text.split(['"', '\'']);
    let words = text.split(|letter: char| letter.is_whitespace() || "\"'=;()`".contains(letter));
    let mut programs = Vec::new();
    for word in words.chain(quoted).collect::<BTreeSet<_>>() {
        match word.split_once('/') {
            Some((_, rest)) => programs.extend(bases.iter().flatten().map(|base| base.join(rest))),
            None => programs.extend(all_named(word.as_ref())),
        }
    }
    programs.retain(|path| is_executable(path));
    programs
        .iter()
        .filter_map(|path| path.canonicalize().ok())
        .collect()
}
