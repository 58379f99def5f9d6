//! The programs of the made-up classes.

pub const FROG: &str = include_str!("frog.c");
pub const SPIDER: &str = include_str!("the1.c");
pub const SUM: &str = include_str!("sum.c");

/// The same exercise as a function of the student's, with the course's header and `main`.
pub const ADD: &str = "#include \"add.h\"\n\
    long add(long sum, int number) { return sum + VARIANT + number - VARIANT; }\n";
pub const ADD_HEADER: &str = "long add(long sum, int number);\n";
pub const ADD_MAIN: &str = "#include <stdio.h>\n#include \"add.h\"\nint main(void) {\n\
    int count, number; long sum = 0;\n\
    if (scanf(\"%d\", &count) != 1) return 1;\n\
    while (count-- > 0 && scanf(\"%d\", &number) == 1) sum = add(sum, number);\n\
    printf(\"%ld\\n\", sum);\n}\n";

pub const FLOODS: &str =
    "#include <stdio.h>\nint main(void) { for (;;) printf(\"xx_oo %d\\n\", VARIANT); }\n";

/// Each turns [`FROG`] into a wrong program: ten slips, and two that no small edit mends.
const WRONG: [(&str, &str); 12] = [
    ("i <= n + m; i++", "i < n + m; i++"),
    ("i < n ? 'x'", "i < m ? 'x'"),
    ("'_' : 'o';", "'_' : '0';"),
    ("n * m + n + m;", "n * m + n;"),
    ("near >= 0 &&", "near > 0 &&"),
    ("from < 0 ||", "from <= 0 ||"),
    ("scanf(\"%d\", &m);", "scanf(\"%d\", m);"),
    ("    puts(row);\n\n", "\n"),
    ("toads (M): ", "toads (M) "),
    ("            left--;", "            left -= 2;"),
    (
        "            puts(row);",
        "            if (left % 7 != 3 || n < 3)\n                printf(\"%.*s\\n\", n + m + 1 - (left == 9), row);",
    ),
    (
        "side = -side) {",
        "side = -side) {\n        if (n * m > 20 && left < n)\n            row[0] = row[n + m], n = m, left /= 2;",
    ),
];

/// What a stuck program does once it has printed the start: two loop, one waits, one allocates.
pub const STUCK: [(&str, &str); 4] = [
    ("loops on all inputs", "for (;;);"),
    ("loops on 81 of 100", "while (n > 1 && m > 1);"),
    ("waits on 81 of 100", "if (n > 1 && m > 1) pause();"),
    ("allocates on all", "for (;;) *(char *)malloc(22) = 1;"),
];

fn changed(from: &str, to: &str) -> String {
    assert!(FROG.contains(from), "frog.c has no {from:?}");
    FROG.replacen(from, to, 1)
}

pub fn stuck(statement: &str) -> String {
    let body = changed(
        "    for (gap = n",
        &format!("    {statement}\n    for (gap = n"),
    );
    format!("#include <stdlib.h>\n#include <unistd.h>\n{body}")
}

/// In each ten, six are right, three are wrong and one is stuck.
pub fn troubled(number: usize) -> String {
    let (ten, place) = (number / 10, number % 10);
    match place {
        0..6 => FROG.to_owned(),
        6..9 => {
            let (from, to) = WRONG[ten * 3 + place - 6];
            changed(from, to)
        }
        _ => stuck(STUCK[ten].1),
    }
}
