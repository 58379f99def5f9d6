//! A folder on disk and an archive, as one kind of tree. Files are read only when asked for.

use std::cell::RefCell;
use std::fs;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use walkdir::WalkDir;
use zip::ZipArchive;

use super::limits::{self, Quota};
use super::names;
use crate::outcome::Ignored;
use crate::text::{self, NOT_A_FILE};

/// One entry of a folder or an archive.
#[derive(Clone)]
pub struct Node {
    pub name: String,
    /// Its path inside the folder or archive that was named on the command line.
    pub origin: String,
    pub kind: NodeKind,
}

#[derive(Clone)]
pub enum NodeKind {
    Folder(FolderContent),
    File(Blob),
    /// A link, with its target.
    Link(String),
    /// Something that cannot be read, with the cause.
    Unusable(String),
    /// An archive entry whose path leads out of the archive. Its name is that whole path.
    Stray,
}

#[derive(Clone)]
pub enum FolderContent {
    Disk(PathBuf),
    Packed(Rc<[Node]>),
}

/// Where a file's bytes are.
#[derive(Clone)]
pub enum Blob {
    Disk(PathBuf),
    Zip(Rc<RefCell<ZipArchive<Box<dyn Seekable>>>>, usize),
    Memory(Rc<[u8]>),
}

/// What an archive is read from.
pub trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

/// The reason that is given for ignoring a [`NodeKind::Stray`].
pub const STRAY: &str = "its path leads out of the archive";

impl Node {
    /// The folder at `path`, as the top of a tree.
    pub fn root(path: &Path) -> Self {
        Self {
            name: String::new(),
            origin: String::new(),
            kind: NodeKind::Folder(FolderContent::Disk(path.to_owned())),
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.kind, NodeKind::Folder(_))
    }

    /// What a folder holds, sorted by name. Links are not followed.
    pub fn children(&self) -> Result<Vec<Node>, String> {
        match &self.kind {
            NodeKind::Folder(FolderContent::Packed(nodes)) => Ok(nodes.to_vec()),
            NodeKind::Folder(FolderContent::Disk(path)) => {
                self.list(path).map_err(|cause| cause.to_string())
            }
            _ => Ok(Vec::new()),
        }
    }

    fn list(&self, path: &Path) -> io::Result<Vec<Node>> {
        let mut nodes = Vec::new();
        let walk = WalkDir::new(path).min_depth(1).max_depth(1);
        for entry in walk.sort_by_file_name() {
            // The walk's own message holds an absolute path, which a result must not.
            let entry = entry.map_err(|cause| {
                let kind = cause.io_error().map(io::Error::kind);
                io::Error::from(kind.unwrap_or(io::ErrorKind::Other))
            })?;
            let name = decode_name(entry.file_name().as_encoded_bytes());
            let (file_type, path) = (entry.file_type(), entry.path().to_owned());
            let kind = if file_type.is_symlink() {
                let target = fs::read_link(path)?;
                NodeKind::Link(decode_name(target.as_os_str().as_encoded_bytes()))
            } else if file_type.is_dir() {
                NodeKind::Folder(FolderContent::Disk(path))
            } else if file_type.is_file() {
                NodeKind::File(Blob::Disk(path))
            } else {
                NodeKind::Unusable(NOT_A_FILE.to_owned())
            };
            let origin = join(&self.origin, &name);
            nodes.push(Node { name, origin, kind });
        }
        Ok(nodes)
    }

    /// The entry at a relative `path` below this folder.
    pub fn find(&self, path: &str) -> Option<Node> {
        path.split('/').try_fold(self.clone(), |folder, name| {
            let mut children = folder.children().ok()?.into_iter();
            children.find(|child| child.name == name)
        })
    }

    /// The bytes of a file that is no larger than a source may be.
    pub fn read(&self, quota: &mut Quota) -> Result<Vec<u8>, String> {
        self.blob()?.read(limits::SOURCE_BYTES, quota)
    }

    /// The file's content, or why there is none.
    pub fn blob(&self) -> Result<&Blob, String> {
        match &self.kind {
            NodeKind::File(blob) => Ok(blob),
            NodeKind::Folder(_) => Err("it is a folder".to_owned()),
            NodeKind::Link(_) => {
                Err("it is a link, and not to a file of the submission".to_owned())
            }
            NodeKind::Unusable(cause) => Err(cause.clone()),
            NodeKind::Stray => Err(STRAY.to_owned()),
        }
    }

    /// This entry, as one that was not graded.
    pub fn ignored(&self, reason: impl Into<String>) -> Ignored {
        Ignored {
            path: self.origin.clone(),
            reason: reason.into(),
        }
    }

    /// Whether it is a folder, or is named as a source or an archive.
    pub fn may_be_work(&self) -> bool {
        let stem = names::source_stem(&self.name).or(names::archive_stem(&self.name));
        self.is_folder() || stem.is_some()
    }

    /// What a file says, or the files in a folder; empty if that cannot be read.
    pub fn text(&self) -> String {
        let mut quota = Quota::submission();
        let files = self.children().unwrap_or_default();
        let texts = files
            .iter()
            .chain([self])
            .filter_map(|file| file.read(&mut quota).ok());
        texts.map(|bytes| text::decode(&bytes)).collect()
    }
}

impl Blob {
    /// How many bytes it says that it has, without reading them.
    pub fn size(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::Disk(path) => fs::metadata(path).map_or(0, |it| it.len()),
            Self::Zip(archive, index) => archive
                .borrow()
                .by_index_data(*index)
                .map_or(0, |it| it.size()),
        }
    }

    /// All the bytes, if there are at most `limit`.
    pub fn read(&self, limit: u64, quota: &mut Quota) -> Result<Vec<u8>, String> {
        let mut read = |reader: &mut dyn Read, size: u64| {
            if size > limit {
                return Err(text::too_large(limit));
            }
            quota.hold(size)?;
            let mut bytes = Vec::new();
            // Ask for one byte more, since an archive verifies its checksum only at the end of the
            // file.
            let read = reader.take(size + 1).read_to_end(&mut bytes);
            match read {
                Ok(length) if length as u64 == size => Ok(bytes),
                Ok(_) => Err(corrupt("its size is not as stated")),
                Err(cause) => Err(corrupt(cause)),
            }
        };
        match self {
            Self::Memory(bytes) => read(&mut &bytes[..], bytes.len() as u64),
            Self::Disk(path) => {
                let mut file = fs::File::open(path).map_err(|cause| cause.to_string())?;
                let size = file.metadata().map_err(|cause| cause.to_string())?.len();
                read(&mut file, size)
            }
            Self::Zip(archive, index) => {
                let mut archive = archive.borrow_mut();
                let file = archive.by_index(*index);
                let mut file = file.map_err(|cause| format!("it cannot be unpacked ({cause})"))?;
                let size = file.size();
                read(&mut file, size)
            }
        }
    }
}

/// A name as text. A byte that is not UTF-8 is spelled as `%E9`, which keeps any two names apart.
pub fn decode_name(bytes: &[u8]) -> String {
    let mut name = String::new();
    for chunk in bytes.utf8_chunks() {
        name += chunk.valid();
        name.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
    }
    name
}

/// Why an archive cannot be read.
pub fn corrupt(cause: impl std::fmt::Display) -> String {
    // After a colon, the archive library may quote the bad bytes, which help nobody.
    let cause = cause.to_string();
    let cause = text::one_line(cause.split(':').next().unwrap_or_default());
    format!("it is corrupt or cut short ({cause})")
}

/// `name` inside `folder`, which is empty at the top.
pub fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() {
        name.to_owned()
    } else {
        format!("{folder}/{name}")
    }
}
