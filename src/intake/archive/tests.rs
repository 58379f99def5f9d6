//! Properties of the archive reader, on archives that the `zip` and `tar` crates write.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::sample::Index;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::paths::Builder;
use crate::intake::limits::Quota;
use crate::intake::tree::{Blob, Node, NodeKind};
use crate::lms::seeded;

type Files = BTreeMap<String, Vec<u8>>;

fn files() -> impl Strategy<Value = Files> {
    btree_map(
        "([a-cé李 ,]{1,60}/){0,3}[a-c]{1,3}\\.c",
        vec(any::<u8>(), 0..700),
        1..6,
    )
}

fn zip(files: &Files, method: CompressionMethod) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(path, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &Files) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    tar.into_inner().unwrap()
}

/// `files` as a deflated zip, a tar.gz, a stored zip and a tar.
fn archives(files: &Files) -> [Vec<u8>; 4] {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&tar(files)).unwrap();
    [
        zip(files, CompressionMethod::Deflated),
        gzip.finish().unwrap(),
        zip(files, CompressionMethod::Stored),
        tar(files),
    ]
}

/// The entries under `nodes` that are not folders.
fn leaves(nodes: Vec<Node>) -> Vec<Node> {
    let inside = |node: Node| {
        if node.is_folder() {
            leaves(node.children().unwrap())
        } else {
            vec![node]
        }
    };
    nodes.into_iter().flat_map(inside).collect()
}

fn read(archive: &[u8]) -> Result<Files, String> {
    let mut quota = Quota::submission();
    let node = Node {
        name: "archive".to_owned(),
        origin: String::new(),
        kind: NodeKind::File(Blob::Memory(archive.into())),
    };
    let leaves = leaves(super::open(&node, &mut quota)?);
    leaves
        .iter()
        .map(|it| Ok((it.origin.clone(), it.read(&mut quota)?)))
        .collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_is_packed_is_read_back(files in files()) {
        for archive in archives(&files) {
            prop_assert_eq!(&read(&archive).unwrap(), &files);
        }
    }

    #[test]
    fn an_archive_that_is_cut_short_loses_no_file_silently(files in files(), end: Index) {
        for archive in archives(&files) {
            let end = end.index(archive.len());
            for end in [end, end / 512 * 512] {
                prop_assert!(read(&archive[..end]).ok().is_none_or(|read| read == files));
            }
        }
    }

    #[test]
    fn a_changed_byte_never_gives_other_content(files in files(), at: Index, change in 1..=255_u8) {
        // A plain tar has no checksum of its content.
        for mut archive in archives(&files).into_iter().take(3) {
            *at.get_mut(&mut archive) ^= change;
            for bytes in read(&archive).unwrap_or_default().values() {
                prop_assert!(files.values().any(|it| it == bytes));
            }
        }
    }

    #[test]
    fn no_path_leads_out_of_the_tree(paths in vec("(\\.\\.|\\.|/|\\\\|C:|a|é){0,8}", 0..20)) {
        let mut tree = Builder::default();
        for path in &paths {
            tree.add(path, false, Some(NodeKind::Link(String::new())));
        }
        for node in leaves(tree.finish("")).iter().filter(|it| !matches!(it.kind, NodeKind::Stray)) {
            prop_assert!(node.origin.split('/').all(|part| !["", ".", ".."].contains(&part)));
        }
    }
}

#[test]
fn a_zip_cut_after_a_zip_inside_it_is_not_taken_for_that_one() {
    let inner = zip(
        &[("a.c".to_owned(), b"int a;".to_vec())].into(),
        CompressionMethod::Stored,
    );
    let files = [
        ("1.zip".to_owned(), inner),
        ("2.c".to_owned(), vec![b' '; 600]),
    ]
    .into();
    let outer = zip(&files, CompressionMethod::Stored);
    assert!(read(&outer[..500]).unwrap_err().contains("cut short"));
}
