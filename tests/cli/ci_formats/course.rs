//! A course of five cases, and programs for it, which the tests of every report share.

use crate::suite::library_program;
use crate::support::Desk;

pub const CONFIG: &str = r#"
[frog.groups.open]
points = 50
[frog.groups.extra]
points = 30
[frog.groups.last]
points = 20
needs = "extra"
"#;

/// Makes `extra` a hidden group.
pub fn hide_extra(desk: &Desk) {
    desk.write(
        "grader.toml",
        CONFIG.replace("points = 30", "points = 30\nhidden = true"),
    );
}

/// A first line that breaks a rule.
pub const FORBIDDEN_ARRAY: &str = "int grid[2][2];\n";

/// Fails to compile, on line 3.
pub const BROKEN: &str = "int main(void)\n{\n    return nothing;\n}\n";

/// Prints what means something in XML, HTML, Markdown and a GitHub log, and bytes that are no text.
pub const NOISY: &str = r#"#include <stdio.h>
int main(void)
{
    char noise[] = "\n::add-mask::x\r::error::y\n##[error]z\n````\n]]>\0\033[2J\377\357\277\277\n"
                   "</script></pre><img src=x onerror=alert(1)>\n";
    fwrite(noise, 1, sizeof noise - 1, stdout);
    fwrite(noise, 1, sizeof noise - 1, stderr);
    return 0;
}
"#;

/// A frog program of the test library as one file. `strategy` is a correct one.
pub fn library(name: &str) -> String {
    let ending = if name == "strategy" { "h" } else { "c" };
    library_program(&format!("frog/faulty/{name}.{ending}"))
}

/// A desk with the course on it, and `source` as `work/frog.c`.
pub fn desk_with(source: &str) -> Desk {
    let desk = Desk::new();
    // The search for a fix would take most of the time, so a test that needs it turns it on.
    desk.write("grader.toml", format!("frog.find_fix = false\n{CONFIG}"))
        .write("work/frog.c", source);
    for (name, input) in [
        ("open/first", "1 1"),
        ("open/second", "2 2"),
        ("extra/secret-one", "1 9"),
        ("extra/secret-two", "9 8"),
        ("last/third", "3 3"),
    ] {
        desk.write(&format!("cases/frog/{name}.in"), input);
    }
    desk
}
