//! Edits an x86-64 subject: chooses its back end, and adds a tracer.

mod probe;
mod translate;

use crate::Unavailable;
use crate::binary::Binary;
use crate::matrix::{Backend, Checker, Row, name};
use anyhow::{Context, Result, bail, ensure};
use events::marker;
use object::elf::{self, ProgramHeader64};
use object::read::elf::ElfFile64;
use object::{
    LittleEndian as LE, Object, ObjectSection, ObjectSegment, SectionKind, U32, U64, pod,
};
use std::{fs, path::PathBuf};

const PAGE: u64 = 4096;

/// What the library's `x86_features` would hold on a CPU whose best back end is this one.
///
/// The vector back ends are told that the CPU needs MXCSR's flags, so that the code which sets them
/// is checked too.
fn features(backend: Backend) -> u8 {
    let [mulx, avx2, ifma, avx512, mcdt] = [1, 2, 4, 8, 16];
    match backend {
        Backend::Ifma => mulx | avx2 | ifma | avx512 | mcdt,
        Backend::Avx2 => mulx | avx2 | mcdt,
        Backend::Mulx => mulx,
        _ => 0,
    }
}

/// Whether this CPU can run the back end. IFMA has an emulator.
fn can_run(backend: Backend) -> bool {
    core::cfg_select! {
        target_arch = "x86_64" => {
            let mulx = is_x86_feature_detected!("bmi2") && is_x86_feature_detected!("adx");
            match backend {
                Backend::Avx2 => mulx && is_x86_feature_detected!("avx2"),
                Backend::Mulx => mulx,
                _ => true,
            }
        }
        _ => false,
    }
}

/// Writes the program for `row` beside the original.
pub fn prepare(binary: &Binary, row: &Row) -> Result<PathBuf> {
    if !can_run(row.backend) {
        bail!(Unavailable("this CPU lacks its instructions".into()));
    }
    let mut image = Image {
        original: ElfFile64::parse(&binary.bytes[..])?,
        bytes: binary.bytes.clone(),
    };
    // The library caches what it detects of the CPU. Filling the cache in advance lets the default
    // build run each back end, even under memcheck, which executes ADX but hides it.
    let cache = binary.symbol(&["tautochrone", "x86_features", "DETECTED"])?;
    image.write(cache, &[features(row.backend)])?;
    if row.checker == Checker::Trace {
        add_tracer(&mut image, binary)?;
    }
    let path = binary
        .path
        .with_extension(format!("{}.{}", name(&row.backend), name(&row.checker)));
    fs::write(&path, image.bytes)?;
    fs::set_permissions(&path, fs::metadata(&binary.path)?.permissions())?;
    Ok(path)
}

/// Appends a copy of all the code, with probes. Execution enters the copy at the start marker, and
/// returns to the original at the stop marker.
fn add_tracer(image: &mut Image, binary: &Binary) -> Result<()> {
    let mut sections = Vec::new();
    for section in image
        .original
        .sections()
        .filter(|s| s.kind() == SectionKind::Text)
    {
        sections.push((section.address(), section.data()?));
    }
    let end = image
        .original
        .segments()
        .map(|s| s.address() + s.size())
        .max();
    // The gap keeps the new segment clear of the zero-filled end of the last one.
    let address = end.context("no segments")?.next_multiple_of(PAGE) + PAGE;

    let [start, stop, cursor] =
        [marker::START, marker::STOP, "trace_cursor"].map(|s| binary.symbol(&[s]));
    let (start, stop) = (start?, stop?);
    let mut copy = translate::Copy::new(&sections, address, cursor?)?;
    copy.leave_at(stop);
    image.write(start, &copy.entry_at(start)?)?;
    image.append_segment(address, &copy.into_segment())
}

struct Image<'a> {
    original: ElfFile64<'a, LE>,
    bytes: Vec<u8>,
}

impl Image<'_> {
    fn write(&mut self, address: u64, data: &[u8]) -> Result<()> {
        let offset = self.original.segments().find_map(|segment| {
            let (offset, size) = segment.file_range();
            let within = address
                .checked_sub(segment.address())
                .filter(|&at| at < size)?;
            Some((offset + within) as usize)
        });
        let offset = offset.with_context(|| format!("{address:#x} is not in the file"))?;
        self.bytes[offset..][..data.len()].copy_from_slice(data);
        Ok(())
    }

    /// Adds a loadable segment, by overwriting the header of a note that the program does not need.
    fn append_segment(&mut self, address: u64, data: &[u8]) -> Result<()> {
        ensure!(
            address + (data.len() as u64) < 1 << 31,
            "probes need 32-bit addresses"
        );
        let headers = self.original.elf_program_headers();
        let note = headers
            .iter()
            .rposition(|header| header.p_type.get(LE) == elf::PT_NOTE);
        let at = self.original.elf_header().e_phoff.get(LE) as usize
            + note.context("the subject has no note")? * size_of::<ProgramHeader64<LE>>();

        let offset = (self.bytes.len() as u64).next_multiple_of(PAGE);
        self.bytes.resize(offset as usize, 0);
        self.bytes.extend(data);
        let header = ProgramHeader64 {
            p_type: U32::new(LE, elf::PT_LOAD),
            p_flags: U32::new(LE, elf::PF_R | elf::PF_W | elf::PF_X),
            p_offset: U64::new(LE, offset),
            p_vaddr: U64::new(LE, address),
            p_paddr: U64::new(LE, address),
            p_filesz: U64::new(LE, data.len() as u64),
            p_memsz: U64::new(LE, data.len() as u64),
            p_align: U64::new(LE, PAGE),
        };
        self.bytes[at..][..size_of_val(&header)].copy_from_slice(pod::bytes_of(&header));
        Ok(())
    }
}
