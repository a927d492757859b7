//! Globals, files, output, time and the end of the run.

use std::io::Read;

use num_traits::ToPrimitive;
use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{Total, Value, Variable};
use picmode_runtime::code::{Asm, Emit, Note, Safepoint, Services};
use picmode_runtime::error::{Error, Fallible, StackTrace, Stop, fail};
use picmode_runtime::memory::heap;

use super::table::{Table, missing};
use crate::loader::Statics;
use crate::number::Number;
use crate::values::Invocation;
use crate::world::World;

pub fn declare(table: &mut Table) {
    table.declare("System", "global:", |it| {
        it.expect_symbol(1).and_then(|name| Ok(it.statics().global_value(&name)?.unwrap_or(it.host.program.nil)))
    });
    table.declare("System", "hasGlobal:", |it| {
        let global = it.expect_symbol(1).map(|name| it.host.program.global_named(&name))?;
        Ok(it.boolean(global.is_some_and(|global| it.host.program[global].is_bound)))
    });
    table.declare("System", "global:put:", put_global);
    table.declare("System", "load:", |it| {
        let (name, World { loader, translator, symbols, .. }) = (it.expect_symbol(1)?, &mut *it.world);
        let statics = &mut Statics { program: it.host.program, memory: it.host.memory, symbols };
        let class = loader.class_named(statics, &name)?.unwrap_or(statics.program.nil);
        translator.translate_short(loader, statics).map(|()| class)
    });
    table.declare("System", "loadFile:", load_file);
    table.declare("System", "exit:", exit);
    table.declare("System", "printString:", |it| {
        let units = it.expect_units(1)?;
        printed(it.world.output.print(units), it)
    });
    table.declare("System", "printNewline", |it| printed(it.world.output.print("\n".encode_utf16()), it));
    for (selector, end) in [("errorPrint:", ""), ("errorPrintln:", "\n")] {
        table.declare("System", selector, move |it| {
            let units = it.expect_units(1)?.into_iter().chain(end.encode_utf16());
            printed(it.world.errors.print(units), it)
        });
    }
    table.declare("System", "printStackTrace", |it| {
        it.host.backtrace().and_then(|backtrace| report(it, backtrace)).map(|_| it.boolean(true))
    });
    table.declare("Object", "inspect", |it| {
        it.header(0).and_then(|(ty, _)| report(it, format!("instance of {}", it.host.program.name_of(ty))))
    });
    table
        .declare("System", "fullGC", missing)
        .routine(|asm, it| full_collection(asm, &it.sequences.services, it.safepoint));
    table.declare("System", "ticks", |it| time(it, it.host.memory.now(), 1));
    table.declare("System", "time", |it| time(it, it.host.memory.now(), 1000));
    table.declare("System", "totalCompilationTime", |it| {
        time(it, it.host.statistics.install_cycles.saturating_add(it.host.statistics.optimizer_cycles), 1000)
    });
    table.declare("System", "gcStats", collector_figures);
}

fn printed(result: std::io::Result<()>, it: &Invocation) -> Fallible<Value> {
    Ok(result.map(|()| it.operands[0]).map_err(Error::Output)?)
}

fn report(it: &mut Invocation, text: impl ToString) -> Fallible<Value> {
    printed(it.world.errors.report(&text.to_string()), it)
}

/// A global whose value is built into code that may be running cannot change.
fn put_global(it: &mut Invocation) -> Fallible<Value> {
    let (name, value) = (&*it.expect_symbol(1)?, it.operands[2]);
    let advice = match name {
        "nil" | "true" | "false" if !it.world.loader.rebound.contains(name) => {
            format!("unless the program's class or a superclass has `global: #{name} put:` in its source")
        }
        "Block1" | "Block2" | "Block3" => format!("but a {name}.som on the class path replaces the class"),
        _ => return it.statics().bind(name, value).map(|()| it.operands[0]),
    };
    if it.statics().global_value(name)? == Some(value) {
        Ok(it.operands[0])
    } else {
        fail(format!("cannot rebind {name}, {advice}"))
    }
}

/// The file's text, or `nil` if it cannot be read. A device may have no end, so reading stops at the heap's size.
fn load_file(it: &mut Invocation) -> Fallible<Value> {
    let path = &it.expect_text(1)?;
    let (mut bytes, limit) = (Vec::new(), it.host.memory.map.heap.size());
    match std::fs::File::open(path).and_then(|file| file.take(u64::from(limit) + 1).read_to_end(&mut bytes)) {
        Err(_) => Ok(it.host.program.nil),
        Ok(length) if length > limit as usize => fail(format!("{path} is larger than the heap of {limit} bytes")),
        Ok(_) => it.new_string(&String::from_utf8_lossy(&bytes)),
    }
}

/// The library's `error:` prints its message and exits, which would leave the user without the place.
fn exit(it: &mut Invocation) -> Fallible<Value> {
    let status = it.expect_integer(1)?;
    let Some(status) = status.to_i32() else { return fail(format!("{status} is no exit status")) };
    let backtrace = if status == 0 { StackTrace::default() } else { it.host.backtrace()? };
    if backtrace.activations.iter().take(2).any(|activation| activation.method == "Object>>error:") {
        if it.world.settings.is_interactive {
            return fail("");
        }
        report(it, backtrace)?;
    }
    Err(Stop::Exit(status))
}

fn full_collection(asm: &mut Asm, services: &Services, safepoint: &Safepoint) {
    asm.li(T0, 0);
    asm.jal(T3, services.collect);
    asm.note(Note::Safepoint(safepoint.clone()));
    asm.mv(A0, TRUE);
    asm.ret();
}

/// Cycles, in units of this many microseconds.
fn time(it: &mut Invocation, cycles: u64, unit: u64) -> Fallible<Value> {
    it.new_number(Number::Integer((cycles / (unit * u64::from(it.host.memory.machine.config().clock_mhz))).into()))
}

fn collector_figures(it: &mut Invocation) -> Fallible<Value> {
    let memory = &mut *it.host.memory;
    let (collections, millisecond) = (memory.get(Variable::Collections)?, 1000 * memory.machine.config().clock_mhz);
    let (cycles, bytes) = (heap::total(memory, Total::CollectorCycles)?, heap::allocated_bytes(memory)?);
    it.new_integers(&[collections.into(), cycles / u64::from(millisecond), bytes])
}
