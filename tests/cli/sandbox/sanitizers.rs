//! A course may compile with sanitizers, and its students get the verdicts that they would without.

use super::rig::{Rig, assert_all};

fn assert_verdicts(compiler: &str, sanitizers: &str, expected: &[(&str, &str, &str)]) {
    let rig = Rig::new();
    let compile = [compiler, sanitizers, "{source}", "-o", "{program}"];
    let config =
        format!("[frog]\ncompile = {compile:?}\nlimits = {{ memory_mb = 32, cpu_ms = 5000 }}\n");
    rig.desk.write("grader.toml", config);
    for (name, verdict, words) in expected {
        assert_all(&rig.check(&rig.submit(name)).submission(), verdict, words);
    }
}

const WITH_ADDRESS: [(&str, &str, &str); 7] = [
    ("leaks-a-little", "accepted", ""),
    ("allocates-within-the-limit", "accepted", ""),
    ("huge-global-array-hardly-touched", "accepted", ""),
    ("allocates-small-blocks", "memory-limit", ""),
    ("frees-twice", "runtime-error", ""),
    ("overruns-an-array", "runtime-error", ""),
    ("recurses-for-ever", "runtime-error", "stack overflow"),
];

#[test]
#[ignore = "slow"]
fn with_gcc() {
    assert_verdicts("gcc", "-fsanitize=address,undefined", &WITH_ADDRESS);
    assert_verdicts("gcc", "-fsanitize=leak", &WITH_ADDRESS[..1]);
}

#[test]
#[ignore = "needs clang"]
fn with_clang() {
    assert_verdicts("clang", "-fsanitize=address", &WITH_ADDRESS);
}
