//! Archives that are odd, broken or past a limit.

use super::*;

/// `archive` with `from` replaced wherever it stands, for names that no writer would accept.
fn patched(mut archive: Vec<u8>, from: &[u8], to: &[u8]) -> Vec<u8> {
    for at in 0..archive.len() {
        if archive[at..].starts_with(from) {
            archive[at..at + to.len()].copy_from_slice(to);
        }
    }
    archive
}

#[test]
fn a_bad_archive_is_an_error_for_its_student_alone() {
    let good = zip(&[("frog.c", RIGHT)]);
    let mut encrypted = good.clone();
    let directory = good.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    encrypted[6] |= 1;
    encrypted[directory + 8] |= 1;
    let mut damaged = good.clone();
    damaged[60] ^= 0xFF;
    let nested = (0..5).fold(good.clone(), |inner, _| zip(&[("more.zip", &inner)]));
    let names: Vec<String> = (0..10_001).map(|number| number.to_string()).collect();
    let many: Vec<(&str, &[u8])> = names.iter().map(|name| (&**name, &b""[..])).collect();
    let mut huge = tar::Header::new_gnu();
    huge.set_path("frog.c").unwrap();
    huge.set_size(1 << 40);
    huge.set_cksum();
    let bad: [(&str, &[u8], &str); 12] = [
        ("cut.zip", &good[..100], "corrupt"),
        ("damaged.zip", &damaged, "corrupt"),
        (
            "deep.zip",
            &zip(&[(&("d/".repeat(500) + "frog.c"), RIGHT)]),
            "40 folders",
        ),
        ("encrypted.zip", &encrypted, "encrypted"),
        ("fake.zip", RIGHT, "not the zip"),
        ("huge.tar", huge.as_bytes(), "256 MiB"),
        (
            "long.zip",
            &zip(&[("frog.c", &vec![b' '; 17 << 20])]),
            "16 MiB",
        ),
        ("many.tgz", &tar_gz(&many), "10000 files"),
        ("nested.zip", &nested, "3 archives"),
        ("rar.rar", b"Rar!\x1A\x07\x00", "RAR"),
        ("seven.zip", b"7z\xBC\xAF\x27\x1C", "7z"),
        ("up.zip", &zip(&[("../frog.c", RIGHT)]), "leads out"),
    ];
    let desk = desk(&bad.map(|(name, bytes, _)| (name, bytes)));
    desk.write("class/good/frog.c", RIGHT)
        .write("class/good/old.rar", "Rar!\x1A");
    let json = results(&desk, &["class"]);
    for (name, _, cause) in bad {
        let student = student(&json, name.split('.').next().unwrap());
        assert_eq!(student["status"], "error", "{name}");
        says(&student["message"], &[cause]);
    }
    assert_eq!(student(&json, "good")["score"], 100.0);
    says(&student(&json, "good")["notes"], &["old.rar"]);
}

#[test]
fn a_download_that_is_cut_short_is_refused() {
    let files: &Files = &[("a/frog.c", RIGHT), ("b/frog.c", WRONG)];
    for (name, archive) in [("class.zip", zip(files)), ("class.tar.gz", tar_gz(files))] {
        let desk = desk(&[]);
        desk.write(name, &archive[..archive.len() - 30]);
        grade_one_case(&desk, &[name])
            .exits(2)
            .complains(&[name, "cut short"]);
    }
}

#[test]
fn a_class_is_refused_by_the_sizes_that_its_zip_declares() {
    // Each file says that it has 15 MiB, so reading any would find it corrupt.
    let inflated = |names: &[String]| {
        let files: Vec<(&str, &[u8])> = names.iter().map(|it| (&**it, &[b' '; 777][..])).collect();
        patched(
            zip(&files),
            &777_u32.to_le_bytes(),
            &(15_u32 << 20).to_le_bytes(),
        )
    };
    let names = |name: fn(u32) -> String| (0..150).map(name).collect::<Vec<_>>();
    let desk = desk(&[("good/frog.c", RIGHT)]);
    desk.write("class.zip", inflated(&names(|it| format!("e{it}/frog.c"))));
    grade_one_case(&desk, &["class.zip"])
        .exits(2)
        .complains(&["class.zip", "2048 MiB"]);

    desk.write("class/heavy.zip", inflated(&names(|it| format!("{it}.c"))));
    let json = results(&desk, &["class"]);
    assert_eq!(outcomes(&json), ["good: 100", "heavy: error"]);
    says(&student(&json, "heavy")["message"], &["256 MiB"]);
}

#[test]
fn a_path_that_leads_out_is_listed_and_never_written() {
    let desk = desk(&[]);
    let absolute = desk.path("absolute.c");
    let absolute = absolute.to_str().unwrap();
    let files: &Files = &[
        ("a/frog.c", RIGHT),
        ("a/../../up.c", WRONG),
        (absolute, WRONG),
    ];
    desk.write("class/class.zip", zip(files));
    let json = results(&desk, &["class/class.zip"]);
    assert_eq!(outcomes(&json), ["a: 100"]);
    assert_eq!(ignored(&json), [absolute, "a/../../up.c"]);
    assert!(!desk.path("absolute.c").exists() && !desk.path("up.c").exists());
}

#[test]
fn old_zip_names_stay_apart_and_a_repeated_one_is_an_error() {
    let archive = zip(&[
        ("Jos1/frog.c", RIGHT),
        ("Jos2/frog.c", WRONG),
        ("Jos3\\1/frog.c", RIGHT),
        ("Jos3\\2/frog.c", WRONG),
        ("back\\src\\frog.c", RIGHT),
        ("twin1/frog.c", RIGHT),
        ("twin2/frog.c", WRONG),
    ]);
    let archive = patched(patched(archive, b"Jos1", b"Jos\x82"), b"Jos2", b"Jos\x8A");
    // In GBK, the byte of a backslash is also the second half of a letter.
    let archive = patched(archive, b"Jos3", b"Jos\x81");
    let desk = desk(&[]);
    desk.write("class.zip", patched(archive, b"twin2", b"twin1"));
    let json = results(&desk, &["class.zip"]);
    assert_eq!(
        outcomes(&json),
        [
            "Josè: 0",
            "José: 100",
            "Josü\\1: 100",
            "Josü\\2: 0",
            "back: 100",
            "twin1: error"
        ]
    );
}
