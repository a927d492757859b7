//! Tells the profiler what the code cache holds.

use picmode_isa::Instruction;
use picmode_sim::CodeNames;

use crate::abi::{Type, types};
use crate::code::{Blob, Note};
use crate::dispatch::{Boundary, Key, Mark, PlacedSite, Site, Sum};
use crate::linker::Linker;
use crate::optimiser::Exit;
use crate::outcome::SendSite;
use crate::profile::{self, Bytecode, Code, Profiler, Word};
use crate::program::{Op, Origin, Program, Variant};

/// Whether the instruction can run a line.
fn is_site(bits: u32) -> bool {
    Instruction::decode(bits).is_some_and(|instruction| instruction.op.may_send())
}

/// Reports the code that is new since the core last ran.
pub fn update(linker: &mut Linker, profiler: Option<&Profiler>) {
    let recent = linker.cache.recent.as_mut().map(std::mem::take).unwrap_or_default();
    profiler.into_iter().for_each(|profiler| recent.iter().for_each(|blob| profiler.install(describe(linker, blob))));
}

pub fn finish(Linker { program, memory, .. }: &Linker, profiler: &Profiler, sites: &[SendSite]) {
    profiler.name_receivers(sites, |ty| type_name(program, ty));
    memory.map.regions().for_each(|(range, name)| profiler.name_data(range, &format!("the {name}")));
}

fn type_name(program: &Program, ty: Type) -> String {
    if ty == types::LARGE_INTEGER { "a large Integer".to_owned() } else { program.describe_type(ty) }
}

/// Names the types from `first` on, and gives the next.
pub fn name_types(program: &Program, names: &CodeNames, first: u32) -> u32 {
    let known = (first..program.type_count()).map(Type).filter(|&ty| program[ty].class.is_some());
    known.for_each(|ty| names.name_type(ty, type_name(program, ty)));
    program.type_count()
}

fn describe(linker: &Linker, blob: &Blob) -> Code {
    let program = &linker.program;
    let mut words = Vec::from_iter(blob.code.words.iter().map(|&bits| Word { bits, ..Word::default() }));
    for (pc, note) in blob.notes() {
        let Some(word) = words.get_mut((pc - blob.start) as usize / 4) else { continue };
        match note {
            Note::Source(origin) => word.bytecodes.extend(describe_bytecode(program, *origin)),
            Note::Frame(event) => word.frame = Some(*event),
            _ if let Some(mark) = note.as_tag::<Mark>().filter(|mark| mark.1 == Boundary::Start) => {
                word.site = Some(Box::new(describe_site(program, &mark.0, linker.dispatcher.site(pc))));
            }
            _ if let Some(exit) = note.as_tag::<Exit>().filter(|_| is_site(word.bits)) => {
                word.site = Some(Box::new(describe_check(program, &exit)));
            }
            _ => {}
        }
    }
    let name = match words.iter().find_map(|word| word.bytecodes.first()) {
        Some(first) if first.place.in_block => format!("{} (line {})", blob.name, first.place.line),
        _ => blob.name.clone(),
    };
    let is_called = words.iter().any(|word| !word.bytecodes.is_empty());
    Code { name, start: blob.start, words, is_called }
}

fn describe_bytecode(program: &Program, origin: Origin) -> Option<Bytecode> {
    let (function, variant, index) = origin.bytecode?;
    let text = program.describe_op(program[function].code(variant)?.ops.get(index)?);
    Some(Bytecode { place: program.activation(origin), index, text })
}

/// A check in optimised code goes by the send that it was made for.
fn describe_check(program: &Program, exit: &Exit) -> profile::Site {
    let op = exit.made_for.and_then(|(function, at)| program[function].code(Variant::Fast)?.ops.get(at));
    let selector = if let Some(Op::Send(message)) = op { &message.selector } else { "(a type guard)" };
    site_at(program, exit.made_for.map(|at| program.origin(at)).or(exit.place.origin), selector)
}

fn site_at(program: &Program, origin: Option<Origin>, selector: &str) -> profile::Site {
    profile::Site {
        place: origin.map(|origin| program.activation(origin)),
        selector: selector.to_owned(),
        index: origin.and_then(|origin| origin.bytecode).map_or(0, |(.., index)| index),
        by_type: true,
        ..Default::default()
    }
}

fn describe_site(program: &Program, site: &Site, placed: Option<&PlacedSite>) -> profile::Site {
    let cache = placed.filter(|placed| placed.other != placed.pc).map(|cache| (cache.resume - cache.pc) as usize / 4);
    let selector = match site {
        Site::Send(send) | Site::Sum(Sum { send, .. }) => &send.message.selector,
        Site::Keyed(keyed) => keyed.name,
    };
    let by_type = !matches!(site.key(), Key::Word(_));
    profile::Site { by_type, cache, ..site_at(program, site.safepoint().place.origin, selector) }
}
