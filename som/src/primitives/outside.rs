//! Standard input, and the writing of files.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use num_traits::ToPrimitive;
use picmode_runtime::abi::Value;
use picmode_runtime::error::{Error, Fallible, fail};
use picmode_runtime::files;

use super::table::Table;
use crate::values::Invocation;
use crate::workspace;

/// How long Ctrl-C may go unnoticed in a sleep.
const NAP: Duration = Duration::from_millis(50);

pub fn declare(table: &mut Table) {
    table.declare("Terminal class", "readLine", |it| answer(it, read_line));
    table.declare("Terminal class", "getChar", |it| {
        answer(it, |it| Ok(it.world.options.ask(|keys| keys.read_key())?.map(String::from)))
    });
    for (selector, on) in [("init", true), ("uninit", false)] {
        table.declare("Terminal class", selector, move |it| {
            it.world.outside.is_for_som_plus_plus = it.world.loader.find_file("Terminal").is_some();
            it.world.options.ask(|keys| keys.take_keys(on))?;
            Ok(it.operands[0])
        });
    }
    table.declare("Terminal class", "sleepFor:", sleep);
    table.declare("File class", "write:to:", |it| write(it, files::replace));
    table.declare("File class", "append:to:", |it| {
        write(it, |path, bytes| File::options().create(true).append(true).open(path)?.write_all(bytes))
    });
    table.declare(workspace::CLASS, "nextInput", workspace::next_input);
}

/// The request is made again if the heap has no room, and must not read again then.
fn answer(it: &mut Invocation, read: fn(&mut Invocation) -> Fallible<Option<String>>) -> Fallible<Value> {
    let Some(text) = it.world.outside.unanswered.take().map_or_else(|| read(it), |text| Ok(Some(text)))? else {
        return Ok(it.host.program.nil);
    };
    it.new_string(&text).inspect_err(|_| it.world.outside.unanswered = Some(text))
}

fn read_line(it: &mut Invocation) -> Fallible<Option<String>> {
    let limit = it.host.memory.map.heap.size() as usize;
    let line = it.world.options.ask(|keys| keys.read_line(limit + 1))?;
    if line.len() > limit {
        return fail(format!("a line of the input is larger than the heap of {limit} bytes"));
    }
    it.world.outside.lines_read += 1;
    let text = String::from_utf8_lossy(&line);
    let text = text.strip_prefix('\u{feff}').filter(|_| it.world.outside.lines_read == 1).unwrap_or(&text);
    Ok(text.lines().next().map(str::to_owned))
}

fn sleep(it: &mut Invocation) -> Fallible<Value> {
    let time = it.expect_integer(1)?;
    let Some(time) = time.to_u32() else {
        return fail(format!("cannot sleep for {time} milliseconds: the range is 0 to {}", u32::MAX));
    };
    it.world.output.flush().map_err(Error::Output)?;
    let end = Instant::now() + Duration::from_millis(time.into());
    while Instant::now() < end && !it.world.options.is_interrupted() {
        std::thread::sleep(NAP.min(end - Instant::now()));
    }
    let machine = &mut it.host.memory.machine;
    machine.wait(1000 * u64::from(time) * u64::from(machine.config().clock_mhz));
    Ok(it.operands[0])
}

fn write(it: &mut Invocation, put: fn(&Path, &[u8]) -> io::Result<()>) -> Fallible<Value> {
    let (text, path, outside) = (it.expect_text(1)?, it.expect_text(2)?, &mut it.world.outside);
    outside.has_written_files = true;
    match outside.writable.target(path.as_ref()).and_then(|real| put(&real, text.as_bytes())) {
        Ok(()) => Ok(it.operands[0]),
        Err(_) if outside.writable.refused.take().is_some() => {
            fail(format!("the program is not allowed to write {path}; --allow-write DIR allows more"))
        }
        Err(error) => fail(format!("cannot write {path}: {error}")),
    }
}
