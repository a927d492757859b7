//! Files and folders. A name is the host's own bytes.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

use picmode_runtime::abi::{Address, Value, types};

use super::events::EPOCH;
use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::layout::{Global, Kind};
use crate::mirror::Key;
use crate::objects::{count, natural, position};
use crate::vm::Vm;

type Primitive = fn(&mut Vm) -> Attempt<Value>;

const MAX_OPEN: usize = 512;

pub fn declare(table: &mut Table) {
    // Older images ask by number.
    let rows: [(u32, &str, usize, Primitive); 18] = [
        (150, "primitiveFileAtEnd", 1, |vm| {
            with_file(vm, |file| Ok(file.stream_position()? >= file.metadata()?.len())).map(|it| vm.boolean(it))
        }),
        (151, "primitiveFileClose", 1, |vm| {
            number(vm).and_then(|number| vm.disk.files.remove(&number).or_fail()).map(|_| vm.operands[0])
        }),
        (152, "primitiveFileGetPosition", 1, |vm| {
            with_file(vm, Seek::stream_position).and_then(|it| vm.new_integer(it))
        }),
        (153, "primitiveFileOpen", 2, open),
        (154, "primitiveFileRead", 4, read),
        (155, "primitiveFileSetPosition", 2, |vm| {
            let to = vm.o.unsigned(vm.operands[2])?;
            with_file(vm, |file| file.seek(SeekFrom::Start(to.into()))).map(|_| vm.operands[0])
        }),
        (156, "primitiveFileDelete", 1, |vm| change(vm, fs::remove_file)),
        (157, "primitiveFileSize", 1, |vm| {
            with_file(vm, |file| file.metadata()).and_then(|it| vm.new_integer(it.len()))
        }),
        (158, "primitiveFileWrite", 4, |vm| {
            let (start, bytes, _) = span(vm)?;
            let data = vm.memory.read_bytes(start, bytes)?;
            with_file(vm, |file| file.write_all(&data)).map(|()| vm.operands[4])
        }),
        (159, "primitiveFileRename", 2, |vm| {
            let to = path(vm, 2).and_then(|to| vm.disk.writable.entry(&to).or_fail())?;
            change(vm, |from| fs::rename(from, to))
        }),
        (160, "primitiveDirectoryCreate", 1, |vm| change(vm, fs::create_dir)),
        (161, "primitiveDirectoryDelimitor", 0, |vm| {
            vm.global(Global::Characters).and_then(|all| vm.element(all, b'/'.into()))
        }),
        (162, "primitiveDirectoryLookup", 2, look_up),
        (163, "primitiveDirectoryDelete", 1, |vm| change(vm, fs::remove_dir)),
        (169, "primitiveDirectorySetMacTypeAndCreator", 3, |vm| Ok(vm.operands[0])),
        (0, "primitiveFileFlush", 1, |vm| with_file(vm, Write::flush).map(|()| vm.operands[0])),
        (0, "primitiveFileTruncate", 2, |vm| {
            let length = vm.o.unsigned(vm.operands[2])?;
            with_file(vm, |file| file.set_len(length.into())).map(|()| vm.operands[0])
        }),
        (0, "primitiveGetFolderPath", 1, folder),
    ];
    for (number, name, arguments, run) in rows {
        let keys = (number != 0).then_some(Key::Number(number)).into_iter().chain([name.into()]);
        keys.for_each(|key| _ = table.answers(key, arguments, run));
    }
    table.answers("primitiveShortToLongPath", 1, |vm| path(vm, 1).map(|_| vm.operands[1]));
    table.answers("primitiveIsHidden", 1, |vm| path(vm, 1).map(|_| vm.boolean(false)));
}

fn path(vm: &mut Vm, operand: usize) -> Attempt<PathBuf> {
    Ok(OsString::from_vec(vm.o.bytes(vm.operands[operand])?).into())
}

fn change(vm: &mut Vm, change: impl FnOnce(PathBuf) -> io::Result<()>) -> Attempt<Value> {
    path(vm, 1).and_then(|path| vm.disk.writable.entry(&path).and_then(change).or_fail()).map(|()| vm.operands[0])
}

/// A handle is the number of the run, and that of the file.
fn number(vm: &mut Vm) -> Attempt<u32> {
    let handle = u64::from_le_bytes(vm.o.bytes(vm.operands[1])?.try_into().or_fail()?);
    ((handle >> 32) as u32 == vm.disk.run).then_some(handle as u32).or_fail()
}

fn with_file<T>(vm: &mut Vm, work: impl FnOnce(&mut File) -> io::Result<T>) -> Attempt<T> {
    number(vm).and_then(|number| work(vm.disk.files.get_mut(&number).or_fail()?).or_fail())
}

fn open(vm: &mut Vm) -> Attempt<Value> {
    let (path, writes) = (path(vm, 1)?, vm.operands[2] == vm.boolean(true));
    // To open a pipe or a device could take for ever.
    require(vm.disk.files.len() < MAX_OPEN && (writes || path.is_file()))?;
    let path = if writes { vm.disk.writable.target(&path).or_fail()? } else { path };
    let file = File::options().read(true).write(writes).create(writes).open(path).or_fail()?;
    vm.disk.opened += 1;
    vm.disk.files.insert(vm.disk.opened, file);
    vm.o.new_bytes(vm.o.known().byte_array, &(u64::from(vm.disk.run) << 32 | u64::from(vm.disk.opened)).to_le_bytes())
}

/// What a read or a write concerns: its address, its bytes, and the bytes of one element.
fn span(vm: &mut Vm) -> Attempt<(Address, usize, usize)> {
    let [_, _, buffer, first, length] = vm.take()?;
    let (unit, (start, bytes)) = (if vm.kind(buffer)? == Kind::Words { 4 } else { 1 }, vm.data(buffer)?);
    let (first, length) = (unit * position(first)?, unit * natural(length)?);
    (first + length <= bytes).then_some((start + first as u32, length, unit)).or_fail()
}

fn read(vm: &mut Vm) -> Attempt<Value> {
    let ((start, bytes, unit), mut data) = (span(vm)?, Vec::new());
    with_file(vm, |file| file.take(bytes as u64).read_to_end(&mut data))?;
    vm.memory.write_bytes(start, &data)?;
    Ok(count(data.len() / unit))
}

/// A folder's entries come in the order of their names.
fn look_up(vm: &mut Vm) -> Attempt<Value> {
    let (folder, index) = (PathBuf::from(".").join(path(vm, 1)?), position(vm.operands[2])?);
    if index == 0 || vm.disk.listing.0 != folder {
        let mut entries = Vec::from_iter(fs::read_dir(&folder).or_fail()?.flatten().map(|entry| entry.path()));
        entries.sort();
        vm.disk.listing = (folder, entries);
    }
    let Some(entry) = vm.disk.listing.1.get(index).cloned() else { return Ok(vm.nil()) };
    let found = entry.metadata().or_else(|_| entry.symlink_metadata()).or_fail()?;
    let [made, changed] = [found.ctime(), found.mtime()].map(|time| vm.new_integer(time.max(0) as u64 + EPOCH));
    let (name, size) = (
        vm.new_string(entry.file_name().or_fail()?.as_bytes())?,
        vm.new_integer(if found.is_dir() { 0 } else { found.len() })?,
    );
    let fields = [name, made?, changed?, vm.boolean(found.is_dir()), size];
    vm.new_values(types::ARRAY, &fields)
}

/// The user's home, desktop, documents and so on are all the home if the image may write there, and otherwise the working
/// directory.
fn folder(vm: &mut Vm) -> Attempt<Value> {
    let home =
        std::env::home_dir().and_then(|home| home.canonicalize().ok()).filter(|home| vm.disk.writable.allows(home));
    vm.new_string(home.or(std::env::current_dir().ok()).or_fail()?.as_os_str().as_bytes())
}
