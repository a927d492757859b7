//! GDB's `monitor` commands.

use std::fmt::Write;

use picmode_isa::pic::{self, Entry};
use picmode_isa::{Instruction, Op, csr, disassemble};
use picmode_sim::{Address, MachineError};

use super::wishes::Stopped;

const HELP: &str = "monitor backtrace        the Smalltalk activations
monitor code TEXT        the addresses of the code whose name contains TEXT, and of its sends
monitor lines [ADDRESS]  the lines of the send at ADDRESS, or at the PC";

pub fn answer(stopped: &mut Stopped, command: &str) -> String {
    let (name, argument) =
        command.trim().split_once(' ').map_or((command.trim(), ""), |(name, rest)| (name, rest.trim()));
    let answer = match name {
        "backtrace" | "bt" => stopped.hart().map(|hart| {
            stopped.debuggee.backtrace(&hart).unwrap_or("this is no Smalltalk program; use GDB's own backtrace".into())
        }),
        "code" => code(stopped, argument),
        "lines" if argument.is_empty() => stopped.hart().and_then(|hart| lines(stopped, hart.pc)),
        "lines" => match u32::from_str_radix(argument.trim_start_matches("0x"), 16) {
            Ok(site) => lines(stopped, Address(site)),
            Err(_) => Ok(format!("{argument} is no hexadecimal address")),
        },
        _ => Ok(HELP.to_owned()),
    };
    answer.unwrap_or_else(|error| error.to_string())
}

fn words(stopped: &mut Stopped, start: Address, count: u32) -> Result<Vec<u32>, MachineError> {
    let bytes = stopped.debuggee.machine().gather(&[(start, 4 * count as usize)])?;
    Ok(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect())
}

fn code(stopped: &mut Stopped, text: &str) -> Result<String, MachineError> {
    let mut answer = String::new();
    for (range, name) in stopped.names.find(text) {
        _ = writeln!(answer, "{} to {}  {name}", range.start, range.end);
        for (word, pc) in
            words(stopped, range.start, (range.end - range.start) / 4)?.into_iter().zip((range.start.0..).step_by(4))
        {
            if [Op::Send, Op::Sendr, Op::Sendi].iter().any(|op| op.matches(word)) {
                _ = writeln!(answer, "    {}  {}", Address(pc), disassemble(word, pc));
            }
        }
    }
    Ok(if answer.is_empty() { format!("no code has {text} in its name") } else { answer })
}

/// From the PIC table itself, so it serves any language.
fn lines(stopped: &mut Stopped, site: Address) -> Result<String, MachineError> {
    let (hart, word, mut answer) = (stopped.hart()?, stopped.word(site)?, String::new());
    let Some(send) = Instruction::decode(word).filter(|it| it.op.may_send()) else {
        return Ok(format!("{site} holds {}, which runs no line", disassemble(word, site.0)));
    };
    let mut add = |stopped: &mut Stopped, ty, start, length: u32, place| {
        _ = writeln!(answer, "for {}, {place}:", stopped.names.type_name(ty));
        let slots = words(stopped, start, length.min(pic::MAX_SKIPPED + 1))?;
        for (slot, offset) in slots.into_iter().zip((0..).step_by(4)) {
            _ = writeln!(answer, "    {}", disassemble(slot, if start == site + 4 { start + offset } else { site }.0));
        }
        Ok::<_, MachineError>(())
    };
    if send.op == Op::Sendi {
        add(stopped, send.expectation().0, site + 4, send.expectation().1, "in place")?;
    }
    let table = hart.csr(csr::MPICTABLE).zip(hart.csr(csr::MPICMASK));
    if let Some((table, mask)) = table.filter(|&(table, _)| stopped.debuggee.machine().config().is_memory(table)) {
        for entry in
            words(stopped, Address(table), 4 * (mask + 1))?.as_chunks().0.iter().map(|&it| Entry::from_words(it))
        {
            if entry.key == pic::key(site.0) {
                add(stopped, entry.ty, Address(entry.line & !3), entry.length, "in the table")?;
            }
        }
    }
    Ok(format!(
        "{site}  {}\n{}",
        disassemble(word, site.0),
        if answer.is_empty() { "it has no line yet" } else { &answer }
    ))
}
