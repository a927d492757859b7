//! `perform:`, `invokeOn:with:` and `doesNotUnderstand:arguments:`, on the core.
//!
//! Symbols, classes and methods never move, so each can be the key of a site. Its line leads to code made for that
//! selector, which ends in an ordinary send.

use std::rc::Rc;

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{ELEMENTS, LENGTH, SIZED_HEADER, Type, Value, object, types};
use picmode_runtime::code::{Asm, Emit, Request, Safepoint, Test};
use picmode_runtime::dispatch::{Keyed, Sequences, Site};
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::language::Image;
use picmode_runtime::program::{Lookup, MAX_ARGUMENTS, Message};

use super::table::{Table, missing};
use crate::loader::Statics;
use crate::values::meaning;
use crate::world::World;

const NOT_UNDERSTOOD: &str = "doesNotUnderstand:arguments:";

#[derive(Clone, Debug)]
struct Perform {
    key: Stage,
    /// Whether `A2` holds an array of arguments.
    with_arguments: bool,
}

/// What the site's key is.
#[derive(Clone, Debug)]
enum Stage {
    Selector { class_follows: bool },
    Class(Rc<str>),
    Method,
}

pub fn declare(table: &mut Table) {
    let by_selector = |class_follows| Stage::Selector { class_follows };
    for (classes, selector, key, with_arguments) in [
        ("Object", "perform:", by_selector(false), false),
        ("Object", "perform:withArguments:", by_selector(false), true),
        ("Object", "perform:inSuperclass:", by_selector(true), false),
        ("Object", "perform:withArguments:inSuperclass:", by_selector(true), true),
        ("Method|Primitive", "invokeOn:with:", Stage::Method, true),
    ] {
        let perform = Perform { key, with_arguments };
        table
            .declare(classes, selector, missing)
            .routine(move |asm, it| site(asm, it.sequences, it.safepoint, perform.clone()))
            .ignores_type = true;
    }
}

fn site(asm: &mut Asm, sequences: &Sequences, safepoint: &Safepoint, perform: Perform) {
    let register = match perform.key {
        Stage::Method => A0,
        Stage::Selector { .. } => A1,
        Stage::Class(_) if perform.with_arguments => A3,
        Stage::Class(_) => A2,
    };
    sequences.site(
        asm,
        Site::Keyed(Keyed { register, name: "perform:", safepoint: safepoint.clone(), purpose: Rc::new(perform) }),
    );
}

fn arity(selector: &str) -> usize {
    match selector.chars().next() {
        Some(first) if first.is_ascii_punctuation() && first != '_' => 1,
        _ => selector.matches(':').count(),
    }
}

/// The code that follows once a site's key is known.
pub fn on_key(world: &World, Image { program, memory, sequences }: Image, keyed: &Keyed, key: Value) -> Fallible<Asm> {
    let (perform, mut asm) = (keyed.purpose.downcast_ref::<Perform>().expect("no other site is keyed"), Asm::default());
    let (selector, lookup) = match &perform.key {
        Stage::Selector { class_follows } => {
            let selector = meaning(program, memory, &world.symbols.names, key, "a Symbol")?;
            if *class_follows {
                site(&mut asm, sequences, &keyed.safepoint, Perform { key: Stage::Class(selector), ..perform.clone() });
                return Ok(asm);
            }
            (selector, Lookup::Receiver)
        }
        Stage::Class(selector) => {
            (selector.clone(), Lookup::From(Some(meaning(program, memory, &world.loader.by_object, key, "a class")?)))
        }
        Stage::Method => {
            let method = meaning(program, memory, &world.method_objects, key, "a method of a class")?;
            asm.mv(A0, A1);
            (program[method].selector.clone(), Lookup::Exactly(method))
        }
    };
    let arguments = arity(&selector);
    if arguments > MAX_ARGUMENTS {
        return fail(format!("#{selector} takes {arguments} arguments; the limit is {MAX_ARGUMENTS}"));
    }
    let mismatch = format!("wrong number of arguments: #{selector} needs an Array of {arguments}");
    if arguments > 0 && !perform.with_arguments {
        return fail(mismatch);
    }
    if perform.with_arguments {
        let wrong = asm.cold(|asm| {
            sequences.services.ask_host(asm, Request::Fail(mismatch.into()), keyed.safepoint.place.clone())
        });
        asm.mv(T0, A2);
        asm.branch(Test::Integer(T0), wrong);
        for (offset, expected) in [(object::TYPE, types::ARRAY.0), (object::LENGTH, Value::small(arguments as i32).0)] {
            asm.lw(T1, T0, offset);
            asm.li(T2, expected);
            asm.branch(Test::Ne(T1, T2), wrong);
        }
        (0..arguments).for_each(|index| asm.lw(VALUES[index + 1], T0, object::ELEMENTS + 4 * index as i32));
    }
    sequences.tail_send(&mut asm, Message::new(selector, arguments), lookup);
    Ok(asm)
}

/// A routine that turns a send's arguments into those of `doesNotUnderstand:arguments:`, and sends that.
pub fn not_understood(statics: &mut Statics, sequences: &Sequences, message: &Message, ty: Type) -> Fallible<Asm> {
    let (&Message { ref selector, arguments, .. }, mut asm) = (message, Asm::default());
    if &**selector == NOT_UNDERSTOOD {
        return fail(format!("{} does not understand {NOT_UNDERSTOOD}", statics.program.name_of(ty)));
    }
    let selector = statics.symbols.named(selector).map_or_else(|| statics.symbol(selector), Ok)?;
    let (array, bytes) = (VALUES[arguments + 1], SIZED_HEADER + 4 * arguments as u32);
    sequences.services.allocate(&mut asm, array, types::ARRAY, bytes, Safepoint::leaf(None, arguments + 1));
    asm.li(T0, Value::small(arguments as i32).0);
    asm.sw(T0, array, LENGTH);
    (0..arguments).for_each(|index| asm.sw(VALUES[index + 1], array, ELEMENTS + 4 * index as i32));
    asm.mv(A2, array);
    asm.li(A1, selector.0);
    sequences.tail_send(&mut asm, Message::new(NOT_UNDERSTOOD, 2), Lookup::Receiver);
    Ok(asm)
}
