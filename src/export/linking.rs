//! What a Linux program needs in order to start, read from its ELF headers.

use elf::abi::{DT_NEEDED, DT_SONAME, EM_X86_64};
use elf::endian::AnyEndian;
use elf::{ElfBytes, ParseError};

/// The glibc of Ubuntu 22.04, the oldest system that an export has to start on.
const OLDEST_GLIBC: [u32; 2] = [2, 35];

/// The name of glibc's loader.
pub const LOADER: &str = "ld-linux-x86-64.so.2";

/// The libraries that every Ubuntu image has.
const EVERYWHERE: [&str; 7] = [
    LOADER,
    "libc.so.6",
    "libm.so.6",
    "libdl.so.2",
    "librt.so.1",
    "libpthread.so.0",
    "libgcc_s.so.1",
];

/// How an x86-64 program or library is linked.
#[derive(Default)]
pub struct Linking {
    /// The name under which programs ask for this library.
    pub soname: Option<String>,
    libraries: Vec<String>,
    newest_glibc: Vec<u32>,
}

impl Linking {
    /// `None` for anything but an x86-64 ELF file.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let file = ElfBytes::<AnyEndian>::minimal_parse(bytes).ok()?;
        (file.ehdr.e_machine == EM_X86_64).then(|| Self::of(&file).ok())?
    }

    fn of(file: &ElfBytes<'_, AnyEndian>) -> Result<Self, ParseError> {
        let mut linking = Self::default();
        let (Some(entries), Some((symbols, strings))) =
            (file.dynamic()?, file.dynamic_symbol_table()?)
        else {
            return Ok(linking);
        };
        for entry in entries.iter() {
            let name = || strings.get(entry.d_val() as usize).map(str::to_owned);
            match entry.d_tag {
                DT_NEEDED => linking.libraries.push(name()?),
                DT_SONAME => linking.soname = Some(name()?),
                _ => {}
            }
        }
        if let Some(versions) = file.symbol_version_table()? {
            for symbol in 0..symbols.len() {
                let needed = versions.get_requirement(symbol)?;
                if let Some(version) = needed.and_then(|it| it.name.strip_prefix("GLIBC_")) {
                    let numbers = version.split('.').map_while(|number| number.parse().ok());
                    linking.newest_glibc = linking.newest_glibc.max(numbers.collect());
                }
            }
        }
        Ok(linking)
    }

    /// What the program needs that Ubuntu 22.04 lacks, if anything.
    pub fn lacking(&self) -> Option<String> {
        if self.newest_glibc.as_slice() > OLDEST_GLIBC.as_slice() {
            let numbers: Vec<String> = self.newest_glibc.iter().map(u32::to_string).collect();
            return Some(format!("glibc {}", numbers.join(".")));
        }
        let is_rare = |library: &&String| !EVERYWHERE.contains(&library.as_str());
        self.libraries.iter().find(is_rare).cloned()
    }
}
