//! What a program's file says about how it must be run.

use std::fs::File;
use std::io;
use std::path::Path;

use elf::ElfStream;
use elf::endian::AnyEndian;

/// Names that a sanitizer's runtime brings, as a library or linked in.
const SANITIZER_NAMES: [&str; 5] = [
    "libasan.so",
    "libubsan.so",
    "liblsan.so",
    "libtsan.so",
    "__sanitizer_",
];

/// Nothing is known of a script, or of any other file that is not ELF.
#[derive(Clone, Copy, Default)]
pub struct Executable {
    /// What it reserves before it starts: its code and its global arrays.
    pub static_bytes: u64,
    pub has_sanitizer: bool,
}

impl Executable {
    pub fn read(path: &Path) -> io::Result<Self> {
        let Ok(mut file) = ElfStream::<AnyEndian, _>::open_stream(File::open(path)?) else {
            return Ok(Self::default());
        };
        let loaded = file
            .segments()
            .iter()
            .filter(|it| it.p_type == elf::abi::PT_LOAD);
        let static_bytes = loaded.fold(0, |sum, it| it.p_memsz.saturating_add(sum));
        let mut tables = file.section_headers().clone();
        tables.retain(|it| it.sh_type == elf::abi::SHT_STRTAB);
        let has_sanitizer = tables.iter().any(|table| {
            file.section_data(table).is_ok_and(|(names, _)| {
                let mut names = names.split(|&byte| byte == 0);
                names.any(|name| {
                    SANITIZER_NAMES
                        .iter()
                        .any(|it| name.starts_with(it.as_bytes()))
                })
            })
        });
        Ok(Self {
            static_bytes,
            has_sanitizer,
        })
    }
}
