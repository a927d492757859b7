//! The directives that make bytes: data, padding, PIC lines and the PIC table.

use super::lexer::{Kind, Token};
use super::statement::{Section, Statement};
use super::{Assembler, Result, problem};
use crate::Op;
use crate::pic::{self, Entry, Type};

pub(super) struct Line {
    pub site: u32,
    /// `None` keeps the line out of the table.
    ty: Option<Type>,
    address: u32,
    length: u32,
    at: usize,
}

impl Assembler<'_> {
    pub(super) fn directive(&mut self, name: &str, statement: &Statement) -> Result<()> {
        let at = statement.at;
        if self.line.is_some() && !matches!(name, ".word" | ".long" | ".4byte" | ".endline") {
            return problem(at, "a line holds only instructions and .word");
        }
        match (name, &statement.operands[..]) {
            (".word" | ".long" | ".4byte", _) => self.data(4, statement)?,
            (".half" | ".short" | ".2byte", _) => self.data(2, statement)?,
            (".byte", _) => self.data(1, statement)?,
            (".ascii" | ".asciz" | ".string", operands) => {
                for operand in operands {
                    let [Token { kind: Kind::Text(text), .. }] = operand else {
                        return problem(operand[0].at, "expected a string in double quotes");
                    };
                    self.bytes.extend(text);
                    self.fill((name != ".ascii").into(), 0, at)?;
                }
            }
            (".zero" | ".space" | ".skip", [count, byte @ ..]) if byte.len() < 2 => {
                let count = self.size(count, statement)?;
                let byte = byte.first().map_or(Ok(None), |byte| self.sized(byte, 8, statement))?;
                self.fill(count.into(), byte.unwrap_or(0) as u8, at)?;
            }
            (".zero" | ".space" | ".skip", _) => {
                return problem(at, format!("{name} takes a size, and perhaps a byte"));
            }
            (".align" | ".p2align" | ".balign", [operand]) => {
                let size = self.size(operand, statement)?;
                match if name == ".balign" { Some(size) } else { 1u32.checked_shl(size) } {
                    Some(bytes) if bytes.is_power_of_two() => self.pad(bytes, statement)?,
                    _ => return problem(operand[0].at, "an alignment is a power of two below 2^32"),
                }
            }
            (".align" | ".p2align" | ".balign", _) => return problem(at, format!("{name} takes one operand")),
            (".line", [site, ty @ ..]) if ty.len() < 2 => {
                let ty = ty.first().map(|ty| self.value(ty, statement)).transpose()?.map(|ty| Type(ty as u32));
                let Some(pc) = self.sized(site, 32, statement)?.map(|pc| pc as u32).filter(|pc| pc.is_multiple_of(4))
                else {
                    return problem(site[0].at, "a send's address is a multiple of four, outside any line");
                };
                self.line = Some(Line { site: pc, ty, address: self.address(), length: 0, at });
            }
            (".line", _) => return problem(at, ".line takes the label of a send, and a type"),
            (".endline", []) => {
                let end = self.address();
                let line = self.line.take().filter(|line| line.ty.is_some());
                self.lines.extend(line.map(|line| Line { length: end.wrapping_sub(line.address) / 4, ..line }));
            }
            (".endline", _) => return problem(at, ".endline takes no operands"),
            (".pictable", _) => {
                let entries = self.table_entries(statement)?;
                if self.table.replace((self.bytes.len(), entries)).is_some() {
                    return problem(at, "a program has only one .pictable");
                }
                self.fill((entries * pic::ENTRY_BYTES).into(), 0, at)?;
            }
            _ => return problem(at, format!("unknown directive {name}")),
        }
        Ok(())
    }

    fn data(&mut self, bytes: u32, statement: &Statement) -> Result<()> {
        for operand in &statement.operands {
            let value = self.sized(operand, 8 * bytes, statement)?.unwrap_or(0);
            self.bytes.extend(&value.to_le_bytes()[..bytes as usize]);
        }
        Ok(())
    }

    /// Aligns. In code the padding is `nop`s, so that execution can run through it.
    fn pad(&mut self, bytes: u32, statement: &Statement) -> Result<()> {
        self.align(bytes.min(4), statement.at)?;
        let start = self.bytes.len();
        self.align(bytes, statement.at)?;
        if statement.section == Section::Text {
            self.bytes[start..].as_chunks_mut().0.fill(Op::Addi.bits().to_le_bytes());
        }
        Ok(())
    }

    fn table_entries(&mut self, statement: &Statement) -> Result<u32> {
        let [operand] = statement.operands[..] else {
            return problem(statement.at, ".pictable takes the number of entries");
        };
        match self.size(operand, statement)? {
            entries if entries.is_power_of_two() && entries <= 1 << pic::MASK_BITS => Ok(entries),
            _ => problem(operand[0].at, format!("a table has a power of two of entries, up to 2^{}", pic::MASK_BITS)),
        }
    }

    pub(super) fn align_table(&mut self, statement: &Statement) -> Result<()> {
        let entries = self.table_entries(statement)?;
        self.align(entries * pic::ENTRY_BYTES, statement.at)
    }

    /// Enters the lines in source order, each in the first free entry of its search.
    pub(super) fn fill_table(&mut self) -> Result<()> {
        let Some((offset, size)) = self.table else {
            return self.lines.first().map_or(Ok(()), |line| problem(line.at, "there is no .pictable for this line"));
        };
        let mut table = vec![Entry::default(); size as usize];
        for line in &self.lines {
            let (key, ty) = (pic::key(line.site), line.ty.unwrap_or_default());
            let ends_search = |entry: Entry| entry.key == pic::EMPTY || (entry.key, entry.ty) == (key, ty);
            let Some(index) = pic::probes(line.site, ty, size - 1).find(|&index| ends_search(table[index as usize]))
            else {
                return problem(line.at, format!("this line does not fit in a .pictable of {size}: make that larger"));
            };
            let entry = &mut table[index as usize];
            if entry.key != pic::EMPTY {
                return problem(line.at, format!("this send already has a line for type {}", ty.0));
            }
            *entry = Entry { key, ty, line: line.address, length: line.length };
        }
        let bytes = table.into_iter().flat_map(Entry::to_words).flat_map(u32::to_le_bytes);
        self.bytes[offset..].iter_mut().zip(bytes).for_each(|(place, byte)| *place = byte);
        Ok(())
    }
}
