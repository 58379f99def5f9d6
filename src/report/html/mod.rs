//! The pages. Each is one file that loads nothing, and is complete without its script.
//!
//! `maud` escapes every value. Only our own style sheets and scripts are written raw, and the
//! scripts read data from attributes, so nothing that a student wrote is ever parsed as code.

mod attempts;
mod attention;
mod cases;
mod checker;
mod class;
mod failure;
mod findings;
mod heading;
mod highlight;
mod item;
mod listing;
mod overview;
mod parts;
mod replay;
mod score;
mod staff;
mod student;

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use class::class_page;
pub use staff::{Neighbour, staff_page};
pub use student::student_page;

/// The Content Security Policy. It makes the browser refuse any network request from a page.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// The bytes that a page's body may take. With its styles and scripts, it stays under 500 KB.
const BODY_BYTES: usize = 460_000;

const SUBMISSION_STYLE: &str = concat!(include_str!("submission.css"), include_str!("replay.css"));

/// A whole page around `body`, with the shared styles and its own.
fn document(
    title: &str,
    styles: &[&'static str],
    scripts: &[&'static str],
    body: Markup,
) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                link rel="icon" href="data:,";
                style { (PreEscaped(include_str!("base.css"))) @for style in styles { (PreEscaped(style)) } }
            }
            body {
                main { (body) }
                script { (PreEscaped(include_str!("print.js"))) @for script in scripts { (PreEscaped(script)) } }
            }
        }
    };
    page.into_string() + "\n"
}

/// `page` as a server sends it, with a `style` and a `script` of its own. The server's policy takes the
/// place of ours, and lets only scripts with `nonce` run. All other text in a page is escaped, so these
/// tags can only be those of [`document`].
pub fn served(page: &str, nonce: &str, style: &str, script: &str) -> String {
    let policy = html! { meta http-equiv="Content-Security-Policy" content=(POLICY); };
    let opening = format!("<script nonce=\"{nonce}\">");
    let own = format!("<script nonce=\"{nonce}\" type=\"module\">{script}</script></body>");
    let style = if script.is_empty() { "" } else { style };
    page.replacen(&policy.0, "", 1)
        .replacen("</style>", &format!("{style}</style>"), 1)
        .replacen("<script>", &opening, 1)
        .replacen("</body>", &own, 1)
}
