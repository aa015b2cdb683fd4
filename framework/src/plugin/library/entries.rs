//! Finding a library's entries without running it.

use std::env::consts::ARCH;

use object::macho::{FatArch32, FatArch64, MH_BUNDLE};
use object::read::macho::{FatArch, MachHeader, MachOFatFile};
use object::{Architecture, BinaryFormat, File, FileKind, Object, ObjectKind, ObjectSegment};

use super::{ENTRY_PREFIX, LoadProblem};

const THIS_FORMAT: BinaryFormat = if cfg!(windows) {
    BinaryFormat::Pe
} else if cfg!(target_vendor = "apple") {
    BinaryFormat::MachO
} else {
    BinaryFormat::Elf
};

/// The names of the library's entries. A truncated file is refused here, since the system's loader would crash on it.
pub fn names(bytes: &[u8]) -> Result<Vec<String>, LoadProblem> {
    let file = parse(bytes)?;
    match file.format() {
        format if format == THIS_FORMAT => exported(&file),
        BinaryFormat::Pe => Err(LoadProblem::OtherSystem("Windows")),
        BinaryFormat::MachO => Err(LoadProblem::OtherSystem("macOS")),
        _ => Err(LoadProblem::OtherSystem("Linux or another Unix")),
    }
}

fn parse(bytes: &[u8]) -> Result<File<'_>, LoadProblem> {
    let image = match FileKind::parse(bytes).or(Err(LoadProblem::NotALibrary))? {
        FileKind::MachOFat32 => this_processors_part::<FatArch32>(bytes),
        FileKind::MachOFat64 => this_processors_part::<FatArch64>(bytes),
        _ => Some(bytes),
    };
    let file = image.and_then(|image| File::parse(image).ok()).ok_or(LoadProblem::Truncated)?;
    if file.kind() != ObjectKind::Dynamic && !is_bundle(&file) {
        Err(LoadProblem::NotALibrary)
    } else if file.segments().any(|segment| segment.data().is_err()) {
        Err(LoadProblem::Truncated)
    } else {
        Ok(file)
    }
}

/// A universal library holds one for each of several processors. If this one has none, the system's loader will say so.
fn this_processors_part<Fat: FatArch>(bytes: &[u8]) -> Option<&[u8]> {
    let ours = if ARCH == "aarch64" { Architecture::Aarch64 } else { Architecture::X86_64 };
    let parts = MachOFatFile::<Fat>::parse(bytes).ok()?.arches();
    let part = parts.iter().find(|part| part.architecture() == ours).or(parts.first())?;
    part.data(bytes).ok()
}

/// What `cc -bundle` and CMake's `MODULE` make on macOS: a library that can be loaded, but not linked against.
fn is_bundle(file: &File) -> bool {
    matches!(file, File::MachO64(file) if file.macho_header().filetype(file.endian()) == MH_BUNDLE)
}

fn exported(file: &File) -> Result<Vec<String>, LoadProblem> {
    let mut names = Vec::new();
    for export in file.exports().or(Err(LoadProblem::Truncated))? {
        let export = export.or(Err(LoadProblem::Truncated))?;
        let name = String::from_utf8_lossy(export.name().into_name().unwrap_or_default());
        // Mach-O files put an underscore before each name.
        let name = name.strip_prefix('_').unwrap_or(&name);
        if name.starts_with(ENTRY_PREFIX) {
            names.push(name.to_owned());
        }
    }
    names.sort();
    if names.is_empty() { Err(LoadProblem::NoEntry) } else { Ok(names) }
}

#[cfg(test)]
mod tests {
    use super::*;

    const X86_64: u32 = 0x0100_0007;
    const ARM64: u32 = 0x0100_000c;
    const PROGRAM: u32 = 2;
    const DYLIB: u32 = 6;
    const BUNDLE: u32 = 8;

    /// The least Mach-O file that exports one symbol.
    fn mach_o(processor: u32, kind: u32, symbol: &str) -> Vec<u8> {
        let strings = format!("\0{symbol}\0");
        let header = [0xfeed_facf, processor, 0, kind, 1, 24, 0, 0];
        // LC_SYMTAB: one symbol at byte 56, and the strings at byte 72.
        let command = [2, 24, 56, 1, 72, strings.len() as u32];
        // Its name is at byte 1 of the strings; it is external, and absolute.
        let symbol = [1, 0x03, 0, 0];
        let words = header.into_iter().chain(command).chain(symbol);
        words.flat_map(u32::to_le_bytes).chain(strings.bytes()).collect()
    }

    /// A library for each processor, whose entry is named after that.
    fn universal() -> Vec<u8> {
        let intel = mach_o(X86_64, DYLIB, "_delve_plugin_x86_64");
        let arm = mach_o(ARM64, DYLIB, "_delve_plugin_aarch64");
        let header = [0xcafe_babe, 2];
        let first = [X86_64, 0, 48, intel.len() as u32, 0];
        let second = [ARM64, 0, 48 + intel.len() as u32, arm.len() as u32, 0];
        let words = header.into_iter().chain(first).chain(second);
        words.flat_map(u32::to_be_bytes).chain(intel).chain(arm).collect()
    }

    fn entries(bytes: &[u8]) -> Result<Vec<String>, String> {
        parse(bytes).and_then(|file| exported(&file)).map_err(|problem| problem.to_string())
    }

    #[test]
    fn a_bundle_is_a_library_and_a_program_is_not() {
        for kind in [DYLIB, BUNDLE] {
            assert_eq!(entries(&mach_o(ARM64, kind, "_delve_plugin_mine")).unwrap(), ["delve_plugin_mine"]);
        }
        assert_eq!(entries(&mach_o(ARM64, PROGRAM, "_delve_plugin_mine")).unwrap_err(), "it is not a shared library");
    }

    #[test]
    fn a_universal_library_gives_the_entries_for_this_processor() {
        assert_eq!(entries(&universal()).unwrap(), [format!("delve_plugin_{ARCH}")]);
        assert_eq!(entries(&universal()[..100]).unwrap_err(), "it is truncated or damaged");
    }

    #[test]
    #[cfg(not(target_vendor = "apple"))]
    fn a_library_for_another_system_is_called_that() {
        assert_eq!(names(&universal()).unwrap_err().to_string(), "it is a library for macOS");
    }
}
