//! What an image asks about the virtual machine and its host.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};

use picmode_runtime::Error;
use picmode_runtime::abi::{Value, Variable, types};
use picmode_runtime::error::Stop;

use super::table::Table;
use crate::abort::{Abort, Attempt, OrFail, require};
use crate::layout::Global;
use crate::objects::{position, small};
use crate::settings::MARK_ATTRIBUTE;
use crate::vm::Vm;

const PARAMETERS: usize = 40;

pub fn declare(table: &mut Table) {
    table.replies(113, None, super::events::finish);
    table.replies(114, 0, |_| {
        Err(Stop::Fail("the image has given up, and asked for a debugger of the virtual machine".to_owned()).into())
    });
    table.answers(121, None, |vm| match *vm.operands {
        [_] => vm.o.new_string(vm.disk.image.as_os_str().as_bytes()),
        [receiver, name] => {
            vm.disk.image = OsString::from_vec(vm.bytes(name)?).into();
            Ok(receiver)
        }
        _ => Err(Abort::Failed),
    });
    table.answers(129, 0, |vm| vm.global(Global::Specials));
    table.answers(141, None, |vm| match *vm.operands {
        [receiver, text] => vm.bytes(text).map(|text| vm.session.clipboard = text).map(|()| receiver),
        _ => vm.o.afford(vm.session.clipboard.len()).and_then(|()| vm.o.new_string(&vm.session.clipboard)),
    });
    table.answers(142, 0, |vm| vm.o.new_string(vm.disk.image.with_file_name("").as_os_str().as_bytes()));
    table.answers(149, 1, attribute);
    table.answers(254, None, parameters);
    // No plug-in is a module that could be listed or unloaded.
    for number in [572, 573] {
        table.answers(number, 1, |vm| Ok(vm.nil()));
    }
    // There is no loudspeaker, no cursor but the window system's, and no full screen.
    for number in [101, 140, 233] {
        table.does(number, None, |_| Ok(()));
    }
    table.does("primitiveSetWindowTitle", None, |_| Ok(()));
    // Nothing is played, and the microphone never has a sample.
    for name in ["Stop", "StartRecording", "StopRecording", "SetRecordLevel"] {
        table.does(format!("primitiveSound{name}").as_str(), None, |_| Ok(()));
    }
    table.answers("primitiveSoundGetRecordingSampleRate", 0, |vm| vm.new_float(22050.0));
    table.answers("primitiveSoundRecordSamples", 2, |_| Ok(Value::small(0)));
}

fn attribute(vm: &mut Vm) -> Attempt<Value> {
    let text = match small(vm.operands[1])? {
        MARK_ATTRIBUTE => {
            vm.session
                .output
                .write_all(vm.session.settings.mark.as_ref().or_fail()?.as_bytes())
                .map_err(Error::Output)?;
            return Ok(vm.boolean(true));
        }
        0 => b"picmode".into(),
        1 => vm.disk.image.as_os_str().as_bytes().to_vec(),
        index @ 2..=1000 => vm.arguments.get(index as usize - 2).or_fail()?.clone().into_bytes(),
        1001 => b"unix".into(),
        1002 => std::env::consts::OS.into(),
        1003 => b"riscv32".into(),
        1004 => concat!("picmode ", env!("CARGO_PKG_VERSION")).into(),
        _ => return Err(Abort::Failed),
    };
    vm.new_string(&text)
}

/// The sizes of memory and the numbers of collections. The others read 0, and setting one changes nothing.
fn parameters(vm: &mut Vm) -> Attempt<Value> {
    let (old, heap) = (vm.store.old.iter().map(|part| part.end - part.start).sum::<u32>(), vm.memory.map.usable_heap());
    let mut all = [0; PARAMETERS];
    all[..3].copy_from_slice(&[old, old + heap - picmode_runtime::memory::free_bytes(vm.memory)?, old + heap]);
    let (collections, full) = (vm.memory.get(Variable::Collections)?, vm.memory.get(Variable::FullCollections)?);
    (all[6], all[8], all[PARAMETERS - 1]) = (full, collections - full, 4);
    let all = all.into_iter().map(|value| vm.new_integer(value)).collect::<Attempt<Vec<_>>>()?;
    require(vm.operands.len() <= 3)?;
    match vm.operands.get(1) {
        Some(&index) => all.get(position(index)?).copied().or_fail(),
        None => vm.new_values(types::ARRAY, &all),
    }
}
