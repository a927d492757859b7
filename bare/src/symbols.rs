//! The names of a program's code and data, and its source lines.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use addr2line::gimli::{Dwarf, EndianSlice, LittleEndian, SectionId};
use object::read::elf::ElfFile32;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind};
use picmode_isa::Program;
use picmode_sim::{Address, Config};

#[derive(Debug)]
pub struct Symbol {
    pub name: String,
    pub range: Range<Address>,
    pub is_code: bool,
    pub is_data: bool,
}

#[derive(Debug, Default)]
pub struct Symbols {
    /// In the order of their addresses. No two overlap.
    pub spans: Vec<Symbol>,
    addresses: HashMap<String, Address>,
    /// The sections of DWARF, by name.
    debugging: HashMap<String, Vec<u8>>,
}

impl Symbols {
    /// Each reaches at most to the next. Of several at one address, the last stays.
    fn with_spans(mut self, symbols: impl Iterator<Item = Symbol>) -> Symbols {
        let by_start = BTreeMap::from_iter(symbols.filter(|it| !it.range.is_empty()).map(|it| (it.range.start, it)));
        for symbol in by_start.into_values() {
            self.spans.last_mut().into_iter().for_each(|last| last.range.end = last.range.end.min(symbol.range.start));
            self.spans.push(symbol);
        }
        self
    }

    pub fn of_assembly(program: &Program) -> Symbols {
        let whole = Address(program.origin)..Address(program.origin) + program.bytes.len() as u32;
        let all = BTreeMap::from_iter(program.symbols.iter().map(|(name, &value)| (name.clone(), Address(value))));
        let labels =
            all.iter().filter(|(name, start)| whole.contains(start) && start.0 % 4 == 0 && !name.starts_with(".L"));
        let spans = labels.map(|(name, &start)| Symbol {
            name: name.clone(),
            range: start..whole.end,
            is_code: true,
            is_data: true,
        });
        Symbols { addresses: all.clone().into_iter().collect(), ..Symbols::default() }.with_spans(spans)
    }

    pub fn of_elf(file: &ElfFile32<object::LittleEndian>, config: &Config) -> Symbols {
        let defined = || file.symbols().filter_map(|symbol| Some((symbol.name().ok()?, symbol)));
        let mut spans = Vec::new();
        for (name, symbol) in defined().filter(|(name, _)| !name.is_empty() && !name.starts_with(['$', '.'])) {
            let Some(section) = symbol.section_index().and_then(|index| file.section_by_index(index).ok()) else {
                continue;
            };
            let (start, is_code) =
                (symbol.address(), section.kind() == SectionKind::Text && symbol.kind() != SymbolKind::Data);
            // A label in assembly has no size.
            let end =
                if symbol.size() == 0 && is_code { section.address() + section.size() } else { start + symbol.size() };
            let home = config.memories().find(|region| region.contains(start as u32));
            let end = home.map_or(0, |region| end.min(u64::from(region.base + region.bytes)));
            let range = Address(start as u32 & if is_code { !3 } else { !0 })..Address(end as u32);
            spans.push((symbol.size() != 0, Symbol { name: name.to_owned(), range, is_code, is_data: !is_code }));
        }
        spans.sort_by_key(|(has_size, _)| *has_size);
        let sections = file.sections().filter_map(|section| Some((section.name().ok()?, section.data().ok()?)));
        let debugging = sections.filter(|(name, _)| name.starts_with(".debug_"));
        Symbols {
            addresses: defined().map(|(name, symbol)| (name.to_owned(), Address(symbol.address() as u32))).collect(),
            debugging: debugging.map(|(name, bytes)| (name.to_owned(), bytes.to_vec())).collect(),
            spans: Vec::new(),
        }
        .with_spans(spans.into_iter().map(|(_, symbol)| symbol))
    }

    pub fn address(&self, name: &str) -> Option<Address> {
        self.addresses.get(name).copied()
    }

    /// A line for the function at `pc`, and for each that it is inlined in. Each starts with a line break.
    pub fn describe(&self, pc: Address) -> String {
        let symbol = self.spans.iter().find(|symbol| symbol.is_code && symbol.range.contains(&pc));
        match (self.sources(pc, symbol).filter(|lines| !lines.is_empty()), symbol) {
            (Some(lines), _) => lines,
            (None, Some(symbol)) => format!("\n  at {}+{:#x}", symbol.name, pc - symbol.range.start),
            (None, None) => String::new(),
        }
    }

    fn sources(&self, pc: Address, symbol: Option<&Symbol>) -> Option<String> {
        let section = |id: SectionId| {
            Ok::<_, ()>(EndianSlice::new(self.debugging.get(id.name()).map_or(&[][..], |bytes| bytes), LittleEndian))
        };
        let context = addr2line::Context::from_dwarf(Dwarf::load(section).ok()?).ok()?;
        let (mut frames, mut lines) = (context.find_frames(pc.0.into()).skip_all_loads().ok()?, String::new());
        while let Some(frame) = frames.next().ok()? {
            let name = frame.function.as_ref().and_then(|function| function.raw_name().ok());
            let (name, place) = (name.as_deref().or(symbol.map(|symbol| &*symbol.name))?, frame.location?);
            lines += &format!("\n  at {name} ({}:{})", place.file?, place.line?);
        }
        Some(lines)
    }
}
