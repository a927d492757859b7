//! Reads assembly text or an ELF. Invariant: an `Executable` fits the machine's memory.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::Path;

use object::read::elf::{ElfFile32, FileHeader, ProgramHeader, SectionHeader};
use object::{FileKind, LittleEndian as Le, Object, elf};
use picmode_isa::Program;
use picmode_sim::{Address, Config, Region};

use crate::Error;
use crate::symbols::Symbols;

/// A bound on what is read, so that an endless file is an error.
const MAX_FILE_BYTES: u64 = 256 << 20;
const BUILD_HINT: &str = "build it with -march=rv32im -mabi=ilp32";

#[derive(Debug)]
pub struct Executable {
    pub(crate) blocks: Vec<(Address, Vec<u8>)>,
    pub(crate) entry: Address,
    pub(crate) symbols: Symbols,
    /// A RISC-V test may hold such instructions, which it runs only on a core that has them.
    pub is_compressed: bool,
}

impl Executable {
    pub fn tohost(&self) -> Option<Address> {
        self.symbols.address("tohost")
    }

    /// The program in the file at `path`, or `None` if `path` names a SOM program.
    pub fn load(path: &Path, config: &Config) -> Result<Option<Executable>, Error> {
        let extension = path.extension().map(|extension| extension.to_ascii_lowercase());
        if extension.as_ref().is_some_and(|extension| extension == "som") {
            return Ok(None);
        }
        let could_be_class = extension.is_none() && path.file_name() == Some(path.as_os_str());
        let bytes = match read(path) {
            Ok(bytes) => bytes,
            Err(_) if could_be_class && !path.is_file() => return Ok(None),
            Err(error) => return Err(Error::Usage(format!("cannot read {}: {error}", path.display()))),
        };
        let image = if bytes.starts_with(&elf::ELFMAG) {
            Executable::from_elf(&bytes, config)
        } else if extension.is_some_and(|extension| extension == "s") {
            let program = assemble(path, &bytes, config.start())?;
            let (entry, symbols) = (Address(program.entry()), Symbols::of_assembly(&program));
            check_fits(program.origin, program.bytes.len(), config).map(|()| Executable {
                blocks: vec![(Address(program.origin), program.bytes)],
                entry,
                symbols,
                is_compressed: false,
            })
        } else if could_be_class {
            return Ok(None);
        } else {
            Err("it is not a .som file, a .s file or an ELF".to_owned())
        };
        image.map(Some).map_err(|problem| Error::Usage(format!("cannot run {}: {problem}", path.display())))
    }

    fn from_elf(bytes: &[u8], config: &Config) -> Result<Executable, String> {
        if FileKind::parse(bytes).is_ok_and(|kind| kind == FileKind::Elf64) {
            return Err(format!("it is a 64-bit ELF; {BUILD_HINT}"));
        }
        let file =
            ElfFile32::<Le>::parse(bytes).map_err(|error| format!("the ELF is damaged or cut short ({error})"))?;
        let header = file.elf_header();
        let object::FileFlags::Elf { e_flags: flags, .. } = file.flags() else { return Err("it is no ELF".to_owned()) };
        let symbols = Symbols::of_elf(&file, config);
        let compressed = flags.0 & elf::EF_RISCV_RVC.0 != 0;
        if header.e_machine(Le) != elf::EM_RISCV {
            return Err("it is an ELF for another processor than RISC-V".to_owned());
        } else if header.e_type(Le) != elf::ET_EXEC {
            return Err("it is not linked as a static executable".to_owned());
        } else if compressed && symbols.address("tohost").is_none() {
            return Err(format!("it uses compressed instructions; {BUILD_HINT}"));
        } else if flags.0 & elf::EF_RISCV_FLOAT_ABI != 0 {
            return Err(format!("it uses floating-point registers; {BUILD_HINT}"));
        }
        // The linker maps the file's own headers in front of the first section, where there may be no RAM.
        let sections = file.elf_section_table().iter().filter(|section| section.sh_flags(Le).0 & elf::SHF_ALLOC.0 != 0);
        let headers = sections.map(|section| section.sh_offset(Le)).min().unwrap_or(0);
        let (mut blocks, mut occupied) = (Vec::new(), Vec::new());
        for segment in file.elf_program_headers().iter().filter(|segment| segment.p_type(Le) == elf::PT_LOAD) {
            let data = segment.data(Le, bytes).map_err(|()| "the ELF is cut short in a segment")?;
            let skip = headers.saturating_sub(segment.p_offset(Le)).min(data.len() as u32);
            let (address, data) = (segment.p_paddr(Le).wrapping_add(skip), &data[skip as usize..]);
            let (start, length) = (segment.p_vaddr(Le).wrapping_add(skip), segment.p_memsz(Le).saturating_sub(skip));
            check_fits(start, length as usize, config)?;
            occupied.extend((length > 0).then(|| u64::from(start)..u64::from(start) + u64::from(length)));
            check_fits(address, data.len(), config)?;
            blocks.extend((!data.is_empty()).then(|| (Address(address), data.to_vec())));
        }
        // A board's RAM is not zero. The zeros go first, since one segment may be loaded where another will run.
        blocks.splice(..0, zeros(occupied));
        Ok(Executable { blocks, entry: Address(header.e_entry(Le)), symbols, is_compressed: compressed })
    }
}

/// Blocks that clear `ranges`, and no byte twice.
fn zeros(mut ranges: Vec<Range<u64>>) -> impl Iterator<Item = (Address, Vec<u8>)> {
    ranges.sort_by_key(|range| range.start);
    let mut cleared = 0;
    ranges.into_iter().filter_map(move |Range { start, end }| {
        let start = start.max(cleared);
        cleared = cleared.max(end);
        (start < end).then(|| (Address(start as u32), vec![0; (end - start) as usize]))
    })
}

fn assemble(path: &Path, bytes: &[u8], origin: u32) -> Result<Program, Error> {
    let file = path.to_string_lossy();
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
        Error::Program(format!("{file}:{line}: this is not UTF-8; save the file in that encoding"))
    })?;
    let program = picmode_isa::assemble(&file, text, origin).map_err(|error| Error::Program(error.to_string()))?;
    if program.bytes.is_empty() {
        return Err(Error::Program(format!("{file}: the program is empty: it has no instructions and no data")));
    }
    Ok(program)
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match File::open(path)?.take(MAX_FILE_BYTES).read_to_end(&mut bytes)? as u64 {
        MAX_FILE_BYTES => Err(io::ErrorKind::FileTooLarge.into()),
        _ => Ok(bytes),
    }
}

fn check_fits(address: u32, length: usize, config: &Config) -> Result<(), String> {
    let holds =
        |region: Region| u64::from(address.wrapping_sub(region.base)) + length as u64 <= u64::from(region.bytes);
    if length == 0 || config.memories().any(holds) {
        return Ok(());
    }
    let ram = Address(config.ram_base);
    Err(format!(
        "its {length} bytes at {} lie outside RAM, which is {} bytes at {ram}",
        Address(address),
        config.ram_bytes
    ))
}
