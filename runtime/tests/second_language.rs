//! A front end of a few lines, with methods in bytecode and classes that change while their code runs.

use std::path::Path;

use picmode_runtime::abi::{Type, Value, types};
use picmode_runtime::code::Asm;
use picmode_runtime::dispatch::{Keyed, Sequences};
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::language::{FirstSend, Host, Image, Language, Reply};
use picmode_runtime::primitive::Primitive;
use picmode_runtime::program::{
    Bytecode, ClassId, Counter, FunctionId, Implementation, Message, Method, MethodId, Op, PrimitiveId, Program,
    Variant,
};
use picmode_runtime::{Dispatch, Jit, Options};
use picmode_sim::{Config, Engine};

const TURNS: i32 = 40;
/// The turn at whose end the program changes.
const CHANGE_AT: usize = 20;

/// `Child` and its two possible superclasses.
#[derive(Clone, Copy)]
struct Classes {
    child: ClassId,
    parent: ClassId,
    stranger: ClassId,
}

struct Toy {
    /// What the loop sends to its receiver.
    asked: &'static str,
    change: fn(&mut Program, Classes),
    classes: Option<Classes>,
    answers: Vec<i32>,
}

fn send(selector: &str, arguments: usize) -> Op {
    Op::Send(Message::new(selector, arguments))
}

fn add(program: &mut Program, holder: ClassId, selector: &str, implementation: Implementation) {
    let (arguments, file) = (selector.matches(':').count(), Path::new("toy").into());
    let method = program.new_method(Method {
        holder,
        selector: selector.into(),
        arguments,
        implementation,
        file,
        source_line: 1,
    });
    program.set_method(holder, &selector.into(), Some(method));
}

fn define(program: &mut Program, holder: ClassId, selector: &str, ops: &[Op]) {
    let (function, ops) = (program.new_function(), [&[Op::Jump(1)], ops, &[Op::Return]].concat());
    add(program, holder, selector, Implementation::Function(function));
    let code = Bytecode { source_lines: vec![1; ops.len()], ops, slots: 3, max_stack: 2, ..Bytecode::default() };
    program.define(function, Variant::Fast, code);
}

fn number(value: i32) -> Op {
    Op::Constant(Value::small(value))
}

impl Language for Toy {
    fn primitives(&self) -> Vec<Primitive> {
        vec![Primitive::default()]
    }

    fn load(&mut self, Image { program, memory, .. }: Image) -> Fallible<FirstSend> {
        let mut class = |name, superclass| program.new_class(memory, name, superclass, []).unwrap();
        let (parent, stranger) = (class("Parent", None), class("Stranger", None));
        let child = class("Child", Some(parent));
        self.classes = Some(Classes { child, parent, stranger });
        program[types::NIL].class = Some(stranger);
        define(program, parent, "one", &[number(1)]);
        define(program, stranger, "one", &[number(2)]);
        define(program, child, "nested", &[Op::Load(0), send("one", 0)]);
        define(program, child, "above", &[Op::Load(0), Op::Send(Message { to_super: true, ..Message::new("one", 0) })]);
        add(program, child, "note:", Implementation::Primitive(PrimitiveId(0)));
        let counter = Counter { value: 1, limit: 2, step: 1 };
        let start = [number(1), Op::Store(1), number(TURNS), Op::Store(2), Op::CountFirst(counter, 12)];
        let turn =
            [Op::Load(0), Op::Load(0), send(self.asked, 0), send("note:", 1), Op::Pop, Op::CountNext(counter, 6)];
        define(program, child, "run", &[&start[..], &turn, &[number(0)]].concat());
        program.expect_instances(program[child].instances);
        let receiver = program.new_constant(memory, &program.instance_words(child))?;
        Ok(FirstSend { message: Message::new("run", 0), operands: vec![receiver] })
    }

    fn run_primitive(&mut self, host: Host, _: MethodId, _: PrimitiveId, operands: &[Value]) -> Fallible<Reply> {
        self.answers.extend(operands[1].as_small());
        if self.answers.len() == CHANGE_AT {
            (self.change)(host.program, self.classes.unwrap());
        }
        Ok(Reply::Answer(operands[0]))
    }

    fn not_understood(
        &mut self,
        _: Image,
        message: &Message,
        _: picmode_runtime::program::Lookup,
        _: Type,
    ) -> Fallible<Asm> {
        fail(format!("no {}", message.selector))
    }

    fn translate(&mut self, _: Image, _: FunctionId, _: Variant) -> Fallible<()> {
        fail("every method has its bytecode, and no guard")
    }

    fn on_key(&mut self, _: Image, _: &Keyed, _: Value) -> Fallible<Asm> {
        fail("no site is keyed")
    }

    fn home_has_returned(&self, _: &mut Asm, _: &Sequences) {}

    fn inspect_caller(&mut self, _: Host) -> Fallible<Value> {
        fail("there are no blocks")
    }
}

/// In every mode, each of the three ways to reach `one` must answer 1 before the change, and `after` it.
#[track_caller]
fn check(change: fn(&mut Program, Classes), after: [Result<i32, &str>; 3]) {
    for (dispatch, jit) in
        [Dispatch::Pic, Dispatch::Software].into_iter().flat_map(|it| [(it, Jit::Off), (it, Jit::Eager)])
    {
        for (asked, after) in ["one", "nested", "above"].into_iter().zip(after) {
            let (mut options, mut toy) =
                (Options::default(), Toy { asked, change, classes: None, answers: Vec::new() });
            (options.dispatch, options.jit, options.max_cycles) = (Some(dispatch), jit, Some(1_000_000));
            let mut machine = Engine::Model.machine(&Config::default(), Default::default()).unwrap();
            let outcome = picmode_runtime::run(&mut *machine, &options, &mut toy);
            let later = after.map_or(Vec::new(), |answer| vec![answer; TURNS as usize - CHANGE_AT]);
            assert_eq!(toy.answers, [vec![1; CHANGE_AT], later].concat(), "{asked}, {dispatch:?}, {jit:?}");
            let error = outcome.result.err().map(|error| error.to_string());
            assert_eq!(error.as_deref().and_then(|error| error.lines().next()), after.err());
            assert_eq!(outcome.statistics.deoptimizations > 0, jit == Jit::Eager, "{asked}, {dispatch:?}");
        }
    }
}

#[test]
fn a_replaced_method_runs_at_once_in_lines_calls_and_optimised_code() {
    check(|program, classes| define(program, classes.parent, "one", &[number(3)]), [Ok(3); 3]);
}

#[test]
fn a_new_override_is_found_by_all_but_a_send_to_super() {
    check(|program, classes| define(program, classes.child, "one", &[number(4)]), [Ok(4), Ok(4), Ok(1)]);
}

#[test]
fn a_removed_method_is_no_longer_understood() {
    check(|program, classes| program.set_method(classes.parent, &"one".into(), None), [Err("no one"); 3]);
}

#[test]
fn a_new_superclass_brings_its_methods() {
    check(|program, classes| program.set_superclass(classes.child, Some(classes.stranger)), [Ok(2); 3]);
}
