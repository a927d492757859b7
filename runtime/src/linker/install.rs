//! The linker itself: installs code, gives functions and calls their code, and undoes what a change has made wrong.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use picmode_isa::Op;

use super::entries::Entries;
use super::routines::Routines;
use crate::abi::{Address, Type};
use crate::call::{Call, Called};
use crate::code::{Asm, Blob, CodeCache, Jump, Place, Services};
use crate::copier::{Arrangement, Copied, FrameUse, Job, Points, Prologue, Start, Usual, copy};
use crate::dispatch::{Dispatcher, Site};
use crate::error::{Error, Fallible, Stop, if_room};
use crate::feedback::Feedback;
use crate::language::{Image, Language};
use crate::memory::Memory;
use crate::outcome::Statistics;
use crate::primitive::{Context, Primitive};
use crate::program::{Assumption, Callee, Change, Function, FunctionId, Lookup, Program, Variant};
use crate::routines::numbers::kernels::Kernels;

/// The tag of a trap that belongs to a layout or a prologue other than the usual.
pub struct Handler {
    pub place: Place,
    pub serve: Box<Serve>,
}

/// Serves the trap at an address, and returns where the core goes on. With the flag it must not trap there again.
pub type Serve = dyn Fn(&mut Linker, Address, bool) -> Fallible<Address>;
pub type LayOut = dyn Fn(&mut Linker, &Job) -> Fallible<Address>;

/// How the copier is used.
#[derive(Clone, Default)]
pub struct Copying {
    pub points: Option<Points>,
    /// Does a job by way of [`Linker::copy_as`]. `None` for whole functions.
    pub layout: Option<Rc<LayOut>>,
    /// Makes the prologue for one copy. `None` for lazy activation.
    pub prologue: Option<Rc<dyn Fn() -> Box<dyn Prologue>>>,
}

/// What lines and calls have been made with. It ends with them.
#[derive(Default)]
pub struct Links {
    /// The stub by which a site calls an entry.
    pub stubs: HashMap<(Address, Address), Address>,
    /// The sites and calls that take each thing for granted.
    pub dependents: HashMap<Assumption, BTreeSet<Address>>,
}

pub struct Linker<'a> {
    pub language: &'a mut dyn Language,
    pub program: Program,
    pub primitives: Vec<Primitive>,
    pub memory: Memory<'a>,
    pub cache: CodeCache,
    pub dispatcher: Dispatcher,
    pub copying: Copying,
    pub entries: Entries,
    pub routines: Routines,
    pub links: Links,
    pub feedback: Feedback,
    pub statistics: Statistics,
}

impl<'a> Linker<'a> {
    pub fn context(&self) -> Context<'_> {
        Context { program: &self.program, primitives: &self.primitives, sequences: &self.dispatcher.sequences }
    }

    /// The front end, and what it works with.
    pub fn front_end(&mut self) -> (&mut dyn Language, Image<'_, 'a>) {
        let Linker { language, program, memory, dispatcher, .. } = self;
        (*language, Image { program, memory, sequences: &dispatcher.sequences })
    }

    pub fn services(&self) -> Services {
        self.dispatcher.sequences.services
    }

    /// Lets the core wait for the host.
    pub fn delay(&mut self, cycles: u64) {
        self.memory.machine.charge(cycles);
        self.statistics.host_delay_cycles = self.statistics.host_delay_cycles.saturating_add(cycles);
    }

    /// Installs code, and aims those of its calls that there is room for.
    pub fn install(&mut self, name: impl Into<String>, asm: Asm) -> Fallible<Rc<Blob>> {
        let blob = self.cache.install(&mut self.memory, name, asm)?;
        self.adopt(&blob);
        for (pc, call) in blob.tags::<Call>() {
            match self.aim(pc, &call) {
                // Such as a callee that is too long, which the program may never call.
                Err(Stop::Error(error)) if matches!(*error, Error::Limit(_)) => {}
                aimed => _ = if_room(aimed)?,
            }
        }
        Ok(blob)
    }

    /// Takes note of code whose sites and calls all trap.
    pub fn adopt(&mut self, blob: &Rc<Blob>) {
        let owner = |site: &Site| site.safepoint().place.origin.map(|origin| self.program.title(origin.method));
        self.dispatcher.adopt(blob, |site| format!("a stub of {}", owner(site).as_deref().unwrap_or("a routine")));
        blob.tags::<Call>().for_each(|(pc, call)| self.entries.set_call(pc, call, None));
        if let Some(copied) = self.cache.tag::<Copied>(blob.start) {
            self.entries.of(copied.0).copies.push(blob.clone());
        }
    }

    pub fn translate(&mut self, function: FunctionId, variant: Variant) -> Fallible<()> {
        let (language, image) = self.front_end();
        if image.program[function].code(variant).is_some() {
            Ok(())
        } else {
            language.translate(image, function, variant)
        }
    }

    pub fn copy(&mut self, job: &Job) -> Fallible<Address> {
        self.translate(job.function, job.variant)?;
        match self.copying.layout.clone() {
            Some(lay_out) => lay_out(self, job),
            None => Ok(self.copy_as(job, &mut Usual)?.start),
        }
    }

    pub fn copy_as(&mut self, job: &Job, arrangement: &mut dyn Arrangement) -> Fallible<Rc<Blob>> {
        let mut prologue = self.copying.prologue.as_ref().map_or(Box::new(Usual) as Box<dyn Prologue>, |make| make());
        let (asm, now) = copy::copy(self.context(), job, self.copying.points, (arrangement, &mut *prologue))?;
        if job.variant == Variant::Fast {
            let FrameUse { builds, leaves_without } = self.entries.of(job.function).frame_use.get_or_insert_default();
            (*builds, *leaves_without) = (*builds || now.builds, *leaves_without || now.leaves_without);
        }
        let Function { method, captures, .. } = &self.program[job.function];
        self.install(
            format!("{}{}", if captures.is_some() { "a block in " } else { "" }, self.program.title(*method)),
            asm,
        )
    }

    /// The code that a new call should run, copied now if there is none.
    pub fn entry(&mut self, function: FunctionId) -> Fallible<Address> {
        if let Some(entry) = self.entries.of(function).best() {
            return Ok(entry);
        }
        let entry = self.copy(&Job { function, variant: Variant::Fast, start: Start::Entry })?;
        self.statistics.methods_compiled += 1;
        self.feedback.history_mut(function).was_copied = true;
        let code = self.entries.of(function);
        if code.evictions > 0 {
            code.renew(&self.cache);
        }
        Ok(*code.copied.insert(entry))
    }

    /// As [`Linker::entry`], for a function or a primitive.
    pub fn entry_of(&mut self, callee: Callee, ty: Type) -> Fallible<Address> {
        let (method, id) = match callee {
            Callee::Function(function) => return self.entry(function),
            Callee::Primitive(method, id) => (method, id),
        };
        let context =
            Context { program: &self.program, primitives: &self.primitives, sequences: &self.dispatcher.sequences };
        let key = Routines::key(context, method, id, ty);
        if let Some(&routine) = self.routines.primitives.get(&key) {
            return Ok(routine);
        }
        let (asm, makes) = self.routines.make(context, (&mut self.cache, &mut self.memory), (method, id, ty))?;
        makes.into_iter().for_each(|ty| self.program.expect_instances(ty));
        let routine = self.install(format!("the primitive {}", self.program.title(method)), asm)?.start;
        Ok(*self.routines.primitives.entry(key).or_insert(routine))
    }

    /// The function that a call is for, if it is for one.
    pub fn function_called(&self, call: &Call) -> Option<FunctionId> {
        match &call.called {
            Called::Function(function) => Some(*function),
            Called::Super(holder, message) => {
                self.program.function_of(self.program.lookup(self.program.superclass(*holder), &message.selector)?)
            }
            _ => None,
        }
    }

    /// Makes the word at `pc` the call that it stands for.
    pub fn aim(&mut self, pc: Address, call: &Rc<Call>) -> Fallible<()> {
        let function = self.function_called(call);
        if let Called::Super(_, message) = &call.called {
            self.depend(pc, Assumption::Lookup(message.selector.clone()));
        }
        let to = match (&call.called, function) {
            (&Called::Function(function), _) | (_, Some(function)) => self.entry(function)?,
            (&Called::Primitive(method, ty), _) => self.entry_of(self.program.callee(method, ty), ty)?,
            (Called::Super(holder, message), _) => {
                let mut asm = Asm::default();
                self.dispatcher.sequences.tail_send(&mut asm, message.clone(), Lookup::Above(*holder));
                self.install("a routine", asm)?.start
            }
            (&Called::Kernel(operation), _) => {
                let Linker { dispatcher, cache, memory, routines, .. } = self;
                let (services, installed) = (&dispatcher.sequences.services, &mut routines.kernels);
                Kernels { services, cache, memory, installed }.raw_kernel(operation)?
            }
        };
        self.entries.set_call(pc, call.clone(), function);
        self.cache.patch_jump(&mut self.memory, pc, Jump { rd: call.rd, to })
    }

    pub fn redirect(&mut self, function: FunctionId) {
        self.entries.redirect(&mut self.cache, &mut self.memory, function, self.copying.points);
    }

    pub fn depend(&mut self, pc: Address, assumption: Assumption) {
        self.links.dependents.entry(assumption).or_default().insert(pc);
    }

    /// Makes the sites and calls that a change has made wrong trap again.
    pub fn invalidate(&mut self, change: &Change) {
        let dependents = &mut self.links.dependents;
        let broken: BTreeSet<Address> = match (change, change.only_victim()) {
            (_, Some(assumption)) => dependents.remove(&assumption).unwrap_or_default(),
            (Change::Superclass(_), _) => dependents
                .extract_if(|assumption, _| self.program.breaks(change, assumption))
                .flat_map(|it| it.1)
                .collect(),
            _ => return,
        };
        for pc in broken {
            self.statistics.invalidations += u64::from(self.dispatcher.unlink(&mut self.memory, pc));
            if let Some(call) = self.entries.call_at(pc) {
                self.entries.set_call(pc, call, None);
                self.memory.write(pc, &[Op::Ebreak.bits()]);
            }
        }
    }
}
