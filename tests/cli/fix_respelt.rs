//! A slip gets the same fix however the rest of its program is written.

use std::ops::Range;

use crate::fix::{added, changed};
use crate::respell::{respelt, with_old_names};
use crate::support::Desk;

struct Sample {
    right: &'static str,
    /// A piece of the right program, and what a student wrote for it.
    slip: (&'static str, &'static str),
    cases: &'static [(&'static str, &'static str)],
}

const SAMPLES: [Sample; 8] = [
    Sample {
        right: r#"int main(void) {
    int v[3], total = 0;
    scanf("%d %d %d", &v[0], &v[1], &v[2]);
    for (int *p = v; p <= v + 2; p++)
        total = total + *p;
    printf("Final info: %d\n", total);
    return 0;
}"#,
        slip: ("p <= v", "p < v"),
        cases: &[("1 2 3", "Final info: 6\n"), ("5 0 9", "Final info: 14\n")],
    },
    Sample {
        right: r#"int main(void) {
    int count;
    double marks[9], sum = 0;
    scanf("%d", &count);
    for (int i = 0; i < count; i++) {
        scanf("%lf", &marks[i]);
        sum += marks[i];
    }
    int above = 0;
    for (int k = 0; k < count; k++)
        if (marks[k] > sum / count)
            above++;
    printf("%d above %.1f\n", above, sum / count);
    return 0;
}"#,
        slip: ("k = 0", "k = 1"),
        cases: &[
            ("3 9 1 2", "1 above 4.0\n"),
            ("4 5 5 1 3", "2 above 3.5\n"),
            ("2 1 4", "1 above 2.5\n"),
        ],
    },
    Sample {
        right: r#"int main(void) {
    char word[20];
    unsigned length = 0;
    int balance = 0;
    scanf("%19s", word);
    while (word[length] != '\0')
        length++;
    for (int i = 0; word[i]; i++)
        balance += word[i] == 'a' ? 1 : -1;
    if (balance < 0)
        printf("%d short of %u\n", -balance, length);
    else
        printf("enough\n");
    return 0;
}"#,
        slip: ("balance < 0", "balance <= 0"),
        cases: &[
            ("ab", "enough\n"),
            ("abb", "1 short of 3\n"),
            ("aab", "enough\n"),
            ("bb", "2 short of 2\n"),
        ],
    },
    Sample {
        right: r#"struct range { int low, high; };
void widen(struct range *r, int *value) {
    if (*value < r->low)
        r->low = *value;
    if (*value > r->high)
        r->high = *value;
}
int main(void) {
    struct range all = {99, 0};
    int number;
    while (scanf("%d", &number) == 1)
        widen(&all, &number);
    printf("%d\n", all.high - all.low);
    return 0;
}"#,
        slip: ("high - all", "high + all"),
        cases: &[("3 9 4", "6\n"), ("7 2", "5\n"), ("5 5 8 1", "7\n")],
    },
    Sample {
        right: r#"int main(void) {
    int grid[2][3], sums[2] = {0, 0};
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 3; j++) {
            scanf("%d", &grid[i][j]);
            sums[i] += grid[i][j];
        }
    for (int row = 0; row < 2; row++) {
        double mean = sums[row] / 3.0;
        printf("%.2f\n", mean);
    }
    return 0;
}"#,
        slip: ("3.0", "3"),
        cases: &[
            ("1 2 4 3 3 3", "2.33\n3.00\n"),
            ("5 5 1 0 0 2", "3.67\n0.67\n"),
        ],
    },
    Sample {
        right: r#"int main(void) {
    int n, steps = 0;
    scanf("%d", &n);
    while (n > 1) {
        n /= 2;
        steps++;
    }
    printf("It takes %d halvings.\n", steps);
    return 0;
}"#,
        slip: ("It takes %d halvings.", "halvings: %d"),
        cases: &[
            ("9", "It takes 3 halvings.\n"),
            ("40", "It takes 5 halvings.\n"),
        ],
    },
    Sample {
        right: r#"int main(void) {
    int v[4], place = -1;
    for (int i = 0; i < 4; i++)
        scanf("%d", &v[i]);
    for (int k = 0; k < 4; k++)
        if (v[k] < 0) { place = k; break; }
    printf("%d\n", place);
    return 0;
}"#,
        slip: ("{ place = k; break; }", "place = k;"),
        cases: &[
            ("1 -2 3 -4", "1\n"),
            ("-1 -2 3 4", "0\n"),
            ("1 2 3 -4", "3\n"),
            ("1 2 3 4", "-1\n"),
        ],
    },
    Sample {
        right: r#"int main(void) {
    int n, sum = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) {
        for (int j = i; j <= n; j++)
            sum += j;
    }
    printf("%d\n", sum);
    return 0;
}"#,
        slip: ("j = i", "j = 1"),
        cases: &[("2", "5\n"), ("3", "14\n"), ("4", "30\n")],
    },
];

/// With an even seed the line of the slip keeps its spelling, so its fix has to be the right
/// program's line. With an odd one it is respelt too, and still has to be mended by one edit.
fn assert_same_fix(seeds: Range<u64>) {
    let mut others = String::new();
    for (number, sample) in (0..).zip(&SAMPLES) {
        let desk = Desk::new();
        desk.write(
            "course.toml",
            "[exercises.one]\nsource = \"one.c\"\nfix_fee = 10\n",
        );
        for (number, (input, answer)) in sample.cases.iter().enumerate() {
            desk.write(&format!("cases/one/{number}.in"), input)
                .write(&format!("cases/one/{number}.ans"), answer);
        }
        let right = format!("#include <stdio.h>\n{}\n", sample.right);
        let wrong = changed(&right, &[sample.slip]);
        let (index, line) = (right
            .lines()
            .enumerate()
            .find(|it| it.1.contains(sample.slip.0)))
        .unwrap();
        for seed in seeds.clone() {
            let kept = Vec::from_iter((seed % 2 == 0).then_some(index + 1));
            let program = respelt(&wrong, 1_000 * number + seed, &kept);
            assert_ne!(program, wrong);
            desk.write("one.c", &program);
            let check = "check one.c --config course.toml --quick --show-fix --format json";
            let fix = desk.grader(&Vec::from_iter(check.split(' '))).submission()["fix"].take();
            if fix["edits"] != 1
                || !kept.is_empty() && with_old_names(&added(&fix).concat()) != line.trim()
            {
                others += &format!("{program}{}\n", fix["patch"].as_str().unwrap_or("no fix"));
            }
        }
    }
    assert!(others.is_empty(), "{others}");
}

#[test]
fn a_respelt_program_gets_the_same_fix() {
    assert_same_fix(0..2);
}

#[test]
#[ignore = "slow"]
fn many_respelt_programs_get_the_same_fix() {
    assert_same_fix(2..12);
}
