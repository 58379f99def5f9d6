use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};

use proptest::prelude::*;
use tempfile::TempDir;

use super::*;
use crate::lms::seeded;
use crate::outcome::Points;
use crate::store::Store;

const TYPED: &str = "# Week 3\n\n  [[adjust]] # hers\nid = 'a'\n# See the mail.\npoints = 5\n\
                     reason = \"\"\"\nTwo\nlines\"\"\"\n\n[rubric.names]\ntext = 'Names.'  # kind\n\
                     points   = -2.0 # agreed\n# The end\n";

struct Folder {
    store: Store,
    _root: TempDir,
}

impl Folder {
    fn with(content: impl AsRef<[u8]>) -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::write(root.path().join(FILE_NAME), content).unwrap();
        Self {
            store: Store::open(root.path()).unwrap(),
            _root: root,
        }
    }

    fn file(&self) -> AdjustmentsFile {
        AdjustmentsFile::read(self.store.root()).unwrap()
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(self.store.path(FILE_NAME)).unwrap()
    }

    fn edit(&self, edit: impl FnOnce(&mut AdjustmentsFile)) -> Result<()> {
        let mut file = self.file();
        edit(&mut file);
        file.save(&self.store)
    }
}

fn stamp(by: &str) -> Stamp {
    Stamp {
        by: by.to_owned(),
        at: "2026-03-02T09:30:00.75Z".parse().unwrap(),
    }
}

fn add_points(file: &mut AdjustmentsFile) {
    let keys = Adjust::keys(
        "b",
        "frog",
        2,
        [("points".to_owned(), 2.5.into())],
        "Upheld.",
    );
    file.add(keys.into_iter().chain(stamp("Ada").keys()));
}

#[test]
fn an_entry_is_written_as_a_person_would_type_it() {
    let folder = Folder::with(TEMPLATE);
    folder.edit(add_points).unwrap();
    let entry = "\n[[adjust]]\nid = \"b\"\nassignment = \"frog\"\nfor_attempt = 2\npoints = 2.5\n\
                 reason = \"Upheld.\"\nby = \"Ada\"\nat = 2026-03-02T09:30:00Z\n";
    assert_eq!(text::decode(&folder.bytes()), format!("{TEMPLATE}{entry}"));
}

#[test]
fn the_comments_round_a_changed_or_removed_table_stay() {
    let folder = Folder::with(TYPED);
    let item = Some((Points(-150), "Better \"names\"."));
    folder.edit(|it| it.set_rubric_item("names", item)).unwrap();
    let changed = TYPED
        .replace("'Names.'", r#""Better \"names\".""#)
        .replace("-2.0", "-1.5");
    assert_eq!(text::decode(&folder.bytes()), changed);
    folder.edit(|it| drop(it.remove(0))).unwrap();
    folder.edit(|it| it.set_rubric_item("names", None)).unwrap();
    assert_eq!(
        text::decode(&folder.bytes()),
        "# Week 3\n# See the mail.\n# The end\n"
    );
}

#[test]
fn filling_in_adds_only_the_keys_that_an_entry_lacks() {
    let folder = Folder::with(TYPED);
    folder.edit(|it| it.fill_in(0, "frog", Some(1))).unwrap();
    folder.edit(|it| it.fill_in(0, "spider", Some(2))).unwrap();
    let keys = "lines\"\"\"\nassignment = \"frog\"\nfor_attempt = 1";
    assert_eq!(
        text::decode(&folder.bytes()),
        TYPED.replace("lines\"\"\"", keys)
    );
}

#[test]
fn entries_and_items_in_inline_form_are_edited_in_that_form() {
    let folder = Folder::with(
        "adjust = [\n  { id = 'a', points = 1, reason = 'r' }, # hers\n]\n\
         rubric = { a = { points = 1, text = 't' } }\n",
    );
    folder.edit(|it| it.fill_in(0, "frog", Some(3))).unwrap();
    folder.edit(add_points).unwrap();
    folder
        .edit(|it| it.set_rubric_item("b", Some((Points(0), "t"))))
        .unwrap();
    folder.edit(|it| it.set_rubric_item("a", None)).unwrap();
    let read = folder.file().content;
    let attempts = Vec::from_iter(read.entries.iter().map(|it| it.for_attempt));
    assert_eq!(
        (attempts, &*read.rubric[0].name),
        (vec![Some(3), Some(2)], "b")
    );
    assert!(text::decode(&folder.bytes()).contains("# hers"));
    folder.edit(|it| drop(it.remove(0))).unwrap();
    assert_eq!(folder.file().content.entries[0].id, "b");
}

#[test]
fn an_edit_that_would_break_the_file_is_refused_and_changes_nothing() {
    let used = "[rubric.a]\npoints = 1\ntext = 't'\n[[adjust]]\nid = 'a'\nrubric = 'a'\n";
    let folder = Folder::with(used);
    let error = folder.edit(|it| it.set_rubric_item("a", None)).unwrap_err();
    assert!(
        error.to_string().contains("no rubric item \"a\""),
        "{error}"
    );
    assert_eq!(folder.bytes(), used.as_bytes());
}

#[test]
fn a_save_keeps_the_link_the_permissions_and_an_edit_made_meanwhile() {
    let (folder, elsewhere) = (Folder::with(""), tempfile::tempdir().unwrap());
    let (link, target) = (
        folder.store.path(FILE_NAME),
        elsewhere.path().join("a.toml"),
    );
    fs::write(&target, TYPED).unwrap();
    fs::set_permissions(&target, Permissions::from_mode(0o660)).unwrap();
    fs::remove_file(&link).unwrap();
    symlink(&target, &link).unwrap();

    let mut stale = folder.file();
    folder.edit(add_points).unwrap();
    assert!(link.is_symlink());
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o660
    );

    stale.put_away("a warning", &stamp("Bo"));
    let error = stale.save(&folder.store).unwrap_err().to_string();
    assert!(error.contains("changed by someone else"), "{error}");
    let kept = folder.file().parse().unwrap();
    assert_eq!((kept.entries.len(), kept.put_away.len()), (2, 0));
    assert_eq!(fs::read_dir(elsewhere.path()).unwrap().count(), 1);
}

#[test]
fn a_mistake_in_the_new_keys_is_named_with_its_line() {
    for (typed, cause) in [
        (
            "[[adjust]]\nid='a'\nrubric='nmes'",
            "the nearest is \"names\"",
        ),
        (
            "[[adjust]]\nid='a'\npoints=1\nline=3\nreason='r'",
            "only with `rubric`",
        ),
        ("[[adjust]]\nid='a'\npoints=1", "needs `id`, `reason`"),
        ("[[adjust]]\ndrop=true\nreason='r'", "needs `id`, `reason`"),
        ("[rubric.b]\npoints=1", "needs `points` and `text`"),
        ("[[put_away]]\nby='Ada'", "needs `warning`"),
    ] {
        let typed = format!("[rubric.names]\npoints=1\ntext='t'\n{typed}");
        let error = parse("f", &typed).err().unwrap().to_string();
        assert!(
            error.starts_with("f, line 4: ") && error.contains(cause),
            "{error}"
        );
    }
}

/// A file in one of the forms in which editors save it.
fn saved_file() -> impl Strategy<Value = Vec<u8>> {
    let texts = prop::sample::select(vec!["", "# é\n", TEMPLATE, TYPED]);
    let ends = prop::sample::select(vec!["\n", "\r\n"]);
    (texts, ends, 0..4).prop_map(|(text, end, form)| {
        let text = text.replace('\n', end);
        match form {
            0 => text.into_bytes(),
            1 => format!("\u{FEFF}{text}").into_bytes(),
            2 => text::with_mark(Some(encoding_rs::UTF_16LE), text.into_bytes()),
            _ => [b"# \xFE\xFD", end.as_bytes(), text.as_bytes()].concat(),
        }
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_text_stays_text_and_removing_it_gives_the_file_back(
        before in saved_file(),
        words in "x[a.\"'\\\\\n\r\t\x1A\x7F#=\\[\\]é\u{FEFF} ]{0,8}x",
        is_item_last in any::<bool>(),
    ) {
        let folder = Folder::with(&before);
        let count = folder.file().parse().unwrap().entries.len();
        let item = |it: &mut AdjustmentsFile| it.set_rubric_item(&words, Some((Points(-25), &words)));
        let keys = [("rubric".to_owned(), quoted(&words))];
        let entry = |it: &mut AdjustmentsFile| it.add([Adjust::keys(&words, &words, 1, keys, &words), stamp(&words).keys().into()].concat());
        folder.edit(|it| match is_item_last {
            true => { entry(it); item(it) },
            false => { item(it); entry(it) },
        }).unwrap();

        let read = folder.file().parse().unwrap();
        let (added, shown) = (&read.entries[count], text::one_line(&words));
        prop_assert_eq!((&added.id, added.assignment.as_ref()), (&words, Some(&words)));
        prop_assert_eq!((&added.decision.reason, added.decision.by.as_ref()), (&shown, Some(&shown)));
        let expected = RubricItem { name: words.clone(), points: Points(-25), text: words.clone() };
        prop_assert_eq!(added.decision.item.as_ref(), Some(&expected));

        folder.edit(|it| { it.remove(count); it.set_rubric_item(&words, None) }).unwrap();
        prop_assert_eq!(folder.bytes().escape_ascii().to_string(), before.escape_ascii().to_string());

        folder.edit(|it| it.put_away(&words, &stamp(&words))).unwrap();
        prop_assert_eq!(folder.file().parse().unwrap().put_away, [words]);
    }
}
