//! The zip that Moodle or Canvas takes back, with each student's report in it.

use std::io::{self, Cursor, Seek, Write};

use serde::{Deserialize, Serialize};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::outcome::Record;
use crate::text;

const PAGE: &str = "report.html";

/// Where a report has to lie in a zip for the LMS to return it to a student.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Address {
    MoodleFolder(String),
    CanvasFile(String),
}

/// A zip that is being written. It keeps no student's report in memory.
pub struct Zip<W: Write + Seek> {
    writer: ZipWriter<W>,
    reports: usize,
    upload: Option<&'static str>,
    /// The ids of the students whose report cannot be returned through the LMS.
    left_out: Vec<String>,
}

/// What a finished zip holds.
pub struct Packed {
    pub reports: usize,
    /// Where in the LMS to upload it; `None` if it holds no report.
    pub upload: Option<&'static str>,
    pub warning: Option<String>,
}

impl Address {
    pub fn path(&self) -> &str {
        let (Self::MoodleFolder(path) | Self::CanvasFile(path)) = self;
        path
    }
}

impl<W: Write + Seek> Zip<W> {
    pub fn new(out: W) -> Self {
        Self {
            writer: ZipWriter::new(out),
            reports: 0,
            upload: None,
            left_out: Vec::new(),
        }
    }

    /// Adds the report on `record`. `page` is the student's page, `plain` the same report as text,
    /// and `source` their main file. `is_second` says that another assignment has the same address.
    pub fn add(
        &mut self,
        address: Option<&Address>,
        is_second: bool,
        record: &Record,
        source: Option<&[u8]>,
        page: &[u8],
        plain: &str,
    ) -> io::Result<()> {
        // Canvas shows the report under the name of the student's upload, so it needs the same file
        // type.
        let (path, bytes) = match address {
            Some(Address::MoodleFolder(folder)) => {
                self.upload = Some(
                    "with Moodle's \"Upload multiple feedback files in a zip\", after the grades",
                );
                (format!("{folder}/{PAGE}"), page.to_vec())
            }
            Some(Address::CanvasFile(file))
                if let Some(bytes) = in_kind(file, source, page, plain)? =>
            {
                self.upload = Some("with Canvas's \"Re-Upload Submissions\"");
                // It ignores a name whose last part starts with `link`. It goes by the ids before that
                // part, so this one is free to change.
                match file.rsplit_once('_') {
                    Some((ids, name)) if name.starts_with("link") => {
                        (format!("{ids}_report-{name}"), bytes)
                    }
                    _ => (file.clone(), bytes),
                }
            }
            _ => {
                self.left_out.push(record.id.clone());
                return Ok(());
            }
        };
        let path = match path.rsplit_once('.').filter(|_| is_second) {
            Some((stem, ending)) => format!("{stem}-{}.{ending}", record.assignment),
            None => path,
        };
        self.writer
            .start_file(&path, SimpleFileOptions::default())?;
        self.reports += 1;
        self.writer.write_all(&bytes)
    }

    pub fn finish(mut self) -> io::Result<Packed> {
        self.writer.finish()?;
        self.left_out.dedup();
        let ids = text::list(self.left_out.iter().map(String::as_str), usize::MAX);
        let warning = (self.upload.is_some() && !ids.is_empty()).then(|| {
            format!(
                "the LMS has no way to take back the report of these, so send them their page from \
                 reports/ yourself: {ids}"
            )
        });
        Ok(Packed {
            reports: self.reports,
            upload: self.upload,
            warning,
        })
    }
}

/// The report as a file that opens under the name `file`, if that is a zip or a text.
fn in_kind(
    file: &str,
    source: Option<&[u8]>,
    page: &[u8],
    plain: &str,
) -> io::Result<Option<Vec<u8>>> {
    let ending = file
        .rsplit_once('.')
        .map_or("", |(_, ending)| ending)
        .to_lowercase();
    Ok(match &*ending {
        "zip" => {
            let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
            zip.start_file(PAGE, SimpleFileOptions::default())?;
            zip.write_all(page)?;
            Some(zip.finish()?.into_inner())
        }
        "" | "c" | "cc" | "cpp" | "cxx" | "c++" | "h" | "txt" => {
            Some(commented_source(source, plain))
        }
        _ => None,
    })
}

/// The student's own source, with the report in a comment after it, so that its lines keep the
/// numbers that the report cites.
fn commented_source(source: Option<&[u8]>, report: &str) -> Vec<u8> {
    let report = report.replace("*/", "* /").replace("/*", "/ *");
    let lines = report
        .lines()
        .map(|line| format!(" * {line}").trim_end().to_owned() + "\n");
    let comment = format!("/* Your report\n *\n{} */\n", lines.collect::<String>());
    match source {
        Some(source) => {
            let pointer = b"/* Your report is at the end of this file. */ ";
            [pointer, source, b"\n\n", comment.as_bytes()].concat()
        }
        None => comment.into_bytes(),
    }
}
