//! The source on a page.

use super::{PAGE_LIMIT, check};
use crate::ci_formats::course::{FORBIDDEN_ARRAY, desk_with, library};

/// The page of a right program that breaks a rule on the line after `padding`.
fn page_with(padding: &str) -> String {
    let source = format!(
        "{padding}{FORBIDDEN_ARRAY}{}// the end\n",
        library("strategy")
    );
    let page = check(&desk_with(&source), &["work"]);
    assert!(page.len() < PAGE_LIMIT, "{} bytes", page.len());
    let anchor = format!("frog-0-{}\"", padding.lines().count() + 1);
    assert!(
        page.contains(&format!("href=\"#{anchor}")) && page.contains(&format!("id=\"{anchor}"))
    );
    page
}

#[test]
#[ignore = "slow"]
fn a_long_source_loses_its_colours_first_and_its_marked_lines_never() {
    let declarations = |lines: usize| {
        format!(
            "#if 0\n{}#endif\n",
            "extern int unused[1 + 1];\n".repeat(lines)
        )
    };
    assert!(page_with(&declarations(2_000)).contains("<i>// the end</i>"));
    assert!(page_with(&declarations(9_000)).contains("<li>// the end</li>"));
    let cut = page_with(&declarations(40_000));
    assert!(cut.contains("value=\"40003\"") && cut.contains("lines cut short or left out"));
}

#[test]
fn an_enormous_line_is_cut_and_the_rest_is_listed() {
    let page = page_with(&format!("// {}\n", "\"".repeat(300_000)));
    assert!(page.contains("// the end") && page.contains("1 line cut short"));
}

#[test]
fn a_header_is_listed_with_its_own_marks() {
    let desk = desk_with(&format!("#include \"grid.h\"\n{}", library("strategy")));
    desk.write(
        "work/grid.h",
        [b"/* \xFE */\n", FORBIDDEN_ARRAY.as_bytes()].concat(),
    );
    let page = check(&desk, &["work"]);
    assert!(page.contains("id=\"frog-1-2\"") && !page.contains("id=\"frog-0-2\""));
    assert!(page.contains(r"<i>/* \xfe */</i>"));
}
