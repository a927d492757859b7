//! Semaphores and the scheduler, on the core.
//!
//! A process that does not run keeps its stack. In place of a context it then has the address of that stack's record,
//! which the host replaces before the image can see it.

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, LENGTH, Reg, Variable, parked};
use picmode_runtime::code::{Asm, Emit, Label, Request, Test};
use picmode_runtime::primitive::Routine;
use picmode_runtime::program::Lookup;

use super::table::Table;
use crate::abort::Abort;
use crate::control;
use crate::format::snapshot::{field, special};
use crate::hidden::Hidden;
use crate::layout::{Global, Kind, Model, offset, stack};
use crate::mirror::Key;

/// The process that is to run, the one that does, the scheduler, a list, and the records of two stacks.
const NEW: Reg = A1;
const OLD: Reg = A2;
const SCHEDULER: Reg = A3;
const LIST: Reg = A4;
const RECORD: Reg = A5;
const ONE: i32 = 2;

pub fn declare(table: &mut Table) {
    table.replies(Hidden::Activate, 0, |vm| control::activate(vm, vm.operands[0]));
    let is_semaphore = |kind: Kind| kind.fields() > field::EXCESS_SIGNALS;
    let is_process = |kind: Kind| matches!(kind, Kind::Process(_));
    type Suits = fn(Kind) -> bool;
    type Write = fn(&mut Switch);
    let rows: [(Key, Suits, Write); 6] = [
        (85.into(), is_semaphore, signal),
        (Hidden::Signal.into(), is_semaphore, signal),
        (86.into(), is_semaphore, wait),
        (87.into(), is_process, resume),
        (88.into(), is_process, suspend),
        (167.into(), |_| true, give_way),
    ];
    for (key, suits, write) in rows {
        table.replies(key, 0, |_| Err(Abort::Failed)).routine(move |asm, it, model| {
            if suits(model.kind(it.ty)) {
                let mut switch = Switch { failed: it.host, asm, it, model };
                switch.load_scheduler();
                write(&mut switch);
            }
        });
    }
}

struct Switch<'s, 'a, 'm> {
    asm: &'s mut Asm,
    it: &'s Routine<'a, 'm>,
    model: &'s Model,
    failed: Label,
}

fn signal(s: &mut Switch) {
    s.asm.lw(T0, A0, offset(field::FIRST_LINK));
    s.asm.when(Test::Eq(T0, NIL), |asm| {
        asm.lw(T0, A0, offset(field::EXCESS_SIGNALS));
        asm.branch(Test::Pointer(T0), s.failed);
        asm.addi(T0, T0, ONE);
        asm.sw(T0, A0, offset(field::EXCESS_SIGNALS));
        asm.ret();
    });
    s.remove_first(A0);
    s.make_ready();
}

fn wait(s: &mut Switch) {
    s.asm.lw(T0, A0, offset(field::EXCESS_SIGNALS));
    s.asm.branch(Test::Pointer(T0), s.failed);
    s.asm.when(Test::Lt(ZERO, T0), |asm| {
        asm.addi(T0, T0, -ONE);
        asm.sw(T0, A0, offset(field::EXCESS_SIGNALS));
        asm.ret();
    });
    s.add_last(OLD, A0);
    s.run_highest();
}

fn resume(s: &mut Switch) {
    s.asm.lw(T0, A0, offset(field::SUSPENDED_CONTEXT));
    s.asm.branch(Test::Eq(T0, NIL), s.failed);
    s.asm.mv(NEW, A0);
    s.make_ready();
}

fn suspend(s: &mut Switch) {
    s.asm.branch(Test::Ne(A0, OLD), s.failed);
    s.asm.mv(A0, NIL);
    s.run_highest();
}

fn give_way(s: &mut Switch) {
    s.ready_list(OLD);
    s.asm.lw(T0, LIST, offset(field::FIRST_LINK));
    s.asm.when(Test::Eq(T0, NIL), Asm::ret);
    s.add_last(OLD, LIST);
    s.run_highest();
}

impl Switch<'_, '_, '_> {
    fn global(&mut self, register: Reg, global: Global) {
        self.asm.load_static(register, self.model.address(global), self.it.sequences.services.gp);
    }

    fn load_scheduler(&mut self) {
        self.global(T0, Global::Specials);
        self.asm.lw(T0, T0, ELEMENTS + 4 * special::SCHEDULER as i32);
        self.asm.lw(SCHEDULER, T0, offset(field::VALUE));
        self.asm.lw(OLD, SCHEDULER, offset(field::ACTIVE_PROCESS));
    }

    /// Leaves in `LIST` that of a process's priority.
    fn ready_list(&mut self, process: Reg) {
        let asm = &mut *self.asm;
        asm.lw(LIST, SCHEDULER, offset(field::READY_LISTS));
        asm.lw(T0, process, offset(field::PRIORITY));
        asm.lw(T1, LIST, LENGTH);
        asm.addi(T0, T0, -ONE);
        asm.branch(Test::Geu(T0, T1), self.failed);
        asm.slli(T0, T0, 1);
        asm.add(T0, T0, LIST);
        asm.lw(LIST, T0, ELEMENTS);
    }

    fn add_last(&mut self, process: Reg, list: Reg) {
        let asm = &mut *self.asm;
        const _: () = assert!(field::FIRST_LINK == field::NEXT_LINK, "an empty list serves as its own last link");
        asm.lw(T0, list, offset(field::FIRST_LINK));
        asm.mv(T1, list);
        asm.when(Test::Ne(T0, NIL), |asm| asm.lw(T1, list, offset(field::LAST_LINK)));
        self.it.sequences.services.store_in_object(asm, process, T1, offset(field::NEXT_LINK));
        self.it.sequences.services.store_in_object(asm, process, list, offset(field::LAST_LINK));
        self.it.sequences.services.store_in_object(asm, list, process, offset(field::MY_LIST));
    }

    /// Into `NEW`, from a list that is not empty.
    fn remove_first(&mut self, list: Reg) {
        let asm = &mut *self.asm;
        asm.lw(NEW, list, offset(field::FIRST_LINK));
        asm.lw(T0, list, offset(field::LAST_LINK));
        asm.lw(T1, NEW, offset(field::NEXT_LINK));
        asm.when(Test::Eq(T0, NEW), |asm| {
            asm.sw(NIL, list, offset(field::LAST_LINK));
            asm.mv(T1, NIL);
        });
        self.it.sequences.services.store_in_object(asm, T1, list, offset(field::FIRST_LINK));
        asm.sw(NIL, NEW, offset(field::NEXT_LINK));
    }

    /// Lets `NEW` run, at once if its priority is the higher.
    fn make_ready(&mut self) {
        let preempts = self.asm.label();
        self.ready_list(NEW);
        self.asm.lw(T0, OLD, offset(field::PRIORITY));
        self.asm.lw(T1, NEW, offset(field::PRIORITY));
        self.asm.branch(Test::Lt(T0, T1), preempts);
        self.add_last(NEW, LIST);
        self.asm.ret();
        self.asm.bind(preempts);
        self.ready_list(OLD);
        self.add_last(OLD, LIST);
        self.transfer();
    }

    fn run_highest(&mut self) {
        let (asm, Routine { sequences, safepoint, .. }) = (&mut *self.asm, self.it);
        let none = asm.cold(|asm| {
            sequences.services.ask_host(
                asm,
                Request::Fail("no process is ready to run".into()),
                safepoint.place.clone(),
            )
        });
        asm.lw(T1, SCHEDULER, offset(field::READY_LISTS));
        asm.lw(T2, T1, LENGTH);
        asm.slli(T2, T2, 1);
        asm.add(T2, T2, T1);
        let next = asm.here();
        asm.branch(Test::Eq(T2, T1), none);
        asm.lw(LIST, T2, ELEMENTS - 4);
        asm.addi(T2, T2, -4);
        asm.lw(T0, LIST, offset(field::FIRST_LINK));
        asm.branch(Test::Eq(T0, NIL), next);
        self.remove_first(LIST);
        self.transfer();
    }

    /// Parks the running stack, which is to get `A0` for an answer, and goes on with `NEW`.
    fn transfer(&mut self) {
        let (running, has_no_stack) = (self.model.address(Global::Stack), self.asm.label());
        self.global(RECORD, Global::Stack);
        let asm = &mut *self.asm;
        asm.get(T0, Variable::Home);
        let saved = [(SP, parked::SP), (RA, parked::RA), (T0, stack::HOME), (A0, stack::ANSWER), (OLD, stack::PROCESS)];
        saved.into_iter().for_each(|(register, offset)| asm.sw(register, RECORD, offset));
        asm.sw(RECORD, OLD, offset(field::SUSPENDED_CONTEXT));
        self.it.sequences.services.store_in_object(asm, NEW, SCHEDULER, offset(field::ACTIVE_PROCESS));
        asm.lw(RECORD, NEW, offset(field::SUSPENDED_CONTEXT));
        asm.branch(Test::Pointer(RECORD), has_no_stack);
        asm.sw(NIL, NEW, offset(field::SUSPENDED_CONTEXT));
        asm.sw(RECORD, ZERO, running.0 as i32);
        let restored =
            [(T0, stack::HOME), (RA, parked::RA), (SP, parked::SP), (STACK_LIMIT, stack::LIMIT), (A0, stack::ANSWER)];
        restored.into_iter().for_each(|(register, offset)| asm.lw(register, RECORD, offset));
        asm.set(Variable::Home, T0);
        [parked::SP, stack::ANSWER, stack::PROCESS].into_iter().for_each(|offset| asm.sw(ZERO, RECORD, offset));
        asm.ret();
        asm.bind(has_no_stack);
        asm.mv(A0, NEW);
        self.global(RA, Global::Base);
        self.it.sequences.tail_send(self.asm, Hidden::Activate.message(), Lookup::Receiver);
    }
}
