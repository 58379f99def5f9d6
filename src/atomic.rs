//! The one way in which a file of the user's is replaced: in one step, so that a kill or a full
//! disk leaves the old file or the new one.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::error::{Error, Result};

/// Replaces `path` with `content`.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    let beside = path.parent().unwrap_or(Path::new(""));
    write_with(path, beside, |out| io::Write::write_all(out, content))
}

/// Replaces `path` with what `write` writes, and makes the folders above it. The draft lies in
/// `drafts`, which must be on the same file system.
pub fn write_with(
    path: &Path,
    drafts: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    let attempt = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // The umask narrows these permissions, as it does for any new file.
        let draft = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(drafts)?;
        let mut out = BufWriter::new(draft.as_file());
        write(&mut out)?;
        out.into_inner().map_err(io::IntoInnerError::into_error)?;
        draft.persist(path).map(drop).map_err(io::Error::from)
    };
    attempt().map_err(|cause| Error::unwritable(path, cause))
}

/// Like [`write_with`], and the file outlasts a power cut once this returns.
pub fn write_durably(
    path: &Path,
    drafts: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<()> {
    write_with(path, drafts, |out| {
        write(out)?;
        io::Write::flush(out)?;
        out.get_ref().sync_data()
    })?;
    // The new name is part of the folder. Some network file systems cannot sync one, and need not.
    let _ = File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}
