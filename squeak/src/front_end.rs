//! Squeak as the runtime sees it.

use std::io::Write;
use std::rc::Rc;

use picmode_runtime::abi::{Type, Value};
use picmode_runtime::code::Asm;
use picmode_runtime::dispatch::{Keyed, Sequences};
use picmode_runtime::error::{Fallible, Stop};
use picmode_runtime::language::{FirstSend, Host, Image, Language, Reply};
use picmode_runtime::memory::{Memory, Needs};
use picmode_runtime::primitive::Primitive;
use picmode_runtime::program::{FunctionId, Lookup, Message, MethodId, PrimitiveId, Program, Variant};
use picmode_runtime::{Error, Options};

use crate::abort::{Abort, Attempt};
use crate::disk::Disk;
use crate::format::snapshot::Snapshot;
use crate::hidden::Hidden;
use crate::layout::stack;
use crate::load::{self, Plan};
use crate::mirror::{Mirror, fallback};
use crate::objects::{Objects, Store};
use crate::primitives::table::Table;
use crate::primitives::{self, events, perform};
use crate::session::{Session, Space};
use crate::settings::{Settings, Work};
use crate::translate::Translator;
use crate::vm::{Books, Vm};
use crate::{control, evaluation};

/// Every request starts with room for the small objects that it may make.
const SMALL_OBJECTS: u32 = 4096;
/// With less than this left, even the low-space signal is of no use.
const LAST_RESERVE: u32 = 64 << 10;

pub struct Squeak<'a> {
    options: &'a Options,
    plan: Plan<'a>,
    table: Rc<Table>,
    store: Store,
    mirror: Mirror,
    translator: Translator,
    books: Books,
    pub session: Session<'a>,
    pub disk: Disk,
    pub work: Work,
}

impl<'a> Squeak<'a> {
    pub fn new(
        snapshot: &'a Snapshot,
        options: &'a Options,
        settings: &'a Settings,
        output: &'a mut dyn Write,
        clock_mhz: u32,
    ) -> Squeak<'a> {
        let (table, session) = (Rc::new(primitives::all()), Session::new(settings, output, snapshot.window, clock_mhz));
        let name = std::path::Path::new(options.program.file_name().unwrap_or_default());
        let mirror = Mirror::new(name.into(), table.offers.clone(), settings.eval.is_some());
        let disk = Disk::new(
            &options.program,
            &settings.writable,
            session.heading.clock ^ (snapshot.objects.len() as u32) << 12,
        );
        let (store, translator, books, work) = Default::default();
        Squeak { options, plan: Plan::new(snapshot), table, store, mirror, translator, books, session, disk, work }
    }

    fn with_objects<T>(
        &mut self,
        (program, memory): (&mut Program, &mut Memory),
        work: impl FnOnce(&mut Objects, &mut Mirror, &mut Translator) -> Attempt<T>,
    ) -> Attempt<T> {
        work(
            &mut Objects { program, memory, model: &self.table.model, store: &mut self.store },
            &mut self.mirror,
            &mut self.translator,
        )
    }

    /// Counts the work under `purpose`.
    fn serve(
        &mut self,
        host: Host,
        purpose: &'static str,
        (method, operands): (Option<MethodId>, &[Value]),
        work: impl FnOnce(&mut Vm) -> Attempt<Reply>,
    ) -> Attempt<Reply> {
        let Squeak { options, table, store, mirror, translator, books, session, disk, .. } = self;
        let (before, o) = (
            host.memory.bytes_moved,
            Objects { program: host.program, memory: host.memory, model: &table.model, store },
        );
        let mut vm = Vm {
            o,
            mirror,
            translator,
            session,
            disk,
            books,
            stacks: host.stacks,
            arguments: &options.arguments,
            method,
            operands,
        };
        let reply = vm.reserve(SMALL_OBJECTS).and_then(|()| work(&mut vm));
        vm.store.copies.clear();
        vm.memory.flush()?;
        let effort = self.work.entry(purpose).or_default();
        (effort.calls, effort.bytes) = (effort.calls + 1, effort.bytes + vm.memory.bytes_moved - before);
        if let Err(Abort::Again) = reply { Ok(Reply::Again) } else { reply }
    }
}

impl Language for Squeak<'_> {
    fn needs(&self) -> Needs {
        Needs { static_bytes: self.plan.bytes(), stacks: stack::COUNT, is_interactive: true }
    }

    fn primitives(&self) -> Vec<Primitive> {
        self.table.forms.clone()
    }

    fn load(&mut self, Image { program, memory, .. }: Image) -> Fallible<FirstSend> {
        let Squeak { plan, table, store, mirror, translator, .. } = self;
        let o = &mut Objects { program, memory, model: &table.model, store };
        let loaded = mirror.start(o, &table.hidden).and_then(|()| plan.load(o, mirror));
        match loaded.and_then(|()| translator.translate_short(o, mirror)).and_then(|()| load::upload(o)) {
            Ok(()) => Ok(FirstSend { message: Hidden::Start.message(), operands: vec![Value(0)] }),
            Err(Abort::Stop(stop)) => Err(stop),
            Err(_) => {
                let path = self.options.program.display();
                Err(Error::Unsupported(format!(
                    "cannot run {path}: it is damaged: a special object or a class is not valid"
                ))
                .into())
            }
        }
    }

    fn translate(&mut self, Image { program, memory, .. }: Image, function: FunctionId, _: Variant) -> Fallible<()> {
        let translated =
            self.with_objects((program, memory), |o, mirror, translator| translator.translate(o, mirror, function));
        translated.map_err(|abort| abort.fatal(&program.title(program[function].method)))
    }

    fn not_understood(
        &mut self,
        Image { program, memory, sequences }: Image,
        message: &Message,
        lookup: Lookup,
        ty: Type,
    ) -> Fallible<Asm> {
        let made = self.with_objects((program, memory), |o, mirror, _| {
            perform::not_understood(o, mirror, sequences, (message, lookup), ty)
        });
        made.map_err(|abort| abort.fatal("the selector doesNotUnderstand:"))
    }

    fn on_key(&mut self, Image { program, sequences, .. }: Image, site: &Keyed, key: Value) -> Fallible<Asm> {
        Ok(perform::on_key(program, &self.mirror, sequences, site, key))
    }

    fn home_has_returned(&self, asm: &mut Asm, sequences: &Sequences) {
        sequences.tail_send(asm, Hidden::Escape.message(), Lookup::Receiver);
    }

    fn run_primitive(&mut self, host: Host, method: MethodId, id: PrimitiveId, operands: &[Value]) -> Fallible<Reply> {
        let (table, is_hidden) = (self.table.clone(), host.program[method].holder == self.mirror.top);
        let (purpose, run) = &table.hosts[id.0];
        let reply = self.serve(host, purpose, (Some(method), operands), |vm| match run(vm) {
            Err(Abort::Failed) if !is_hidden => vm.call(fallback(method), operands),
            reply => reply,
        });
        reply.map_err(|abort| abort.fatal("a context or a process"))
    }

    fn finished(&mut self, host: Host, answer: Value) -> Fallible<Reply> {
        let reply = self.serve(host, primitives::CONTEXTS, (None, &[answer]), |vm| {
            if !evaluation::has_ended(vm)? {
                return control::go_on(vm, answer);
            }
            let text = vm.bytes(answer).map_err(|_| Stop::Fail("printString has answered no string".to_owned()))?;
            vm.session.output.write_all(&[&text[..], b"\n"].concat()).map_err(Error::Output)?;
            events::finish(vm)
        });
        reply.map_err(|abort| abort.fatal("a context"))
    }

    fn heap_is_low(&mut self, host: Host) -> bool {
        if self.session.space == Space::Enough {
            self.session.space = Space::Low;
        }
        events::interrupt_soon(host.memory, &self.session);
        picmode_runtime::memory::free_bytes(host.memory).is_ok_and(|bytes| bytes >= LAST_RESERVE)
    }
}
