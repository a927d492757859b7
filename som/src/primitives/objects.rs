//! Identity, instances, arrays and blocks.

use std::rc::Rc;

use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{FROM_ONE, HASH, LENGTH, MAX_LENGTH, Part, Type, Value, Variable, object, types};
use picmode_runtime::code::{Asm, Body, Emit, Label, Safepoint, Services, Test, fill_with_nil, select_boolean};
use picmode_runtime::error::fail;
use picmode_runtime::ir::{CallSite, Cond, GraphBuilder, Op, Path, Types, Word};
use picmode_runtime::primitive::{Inline, Meaning, Routine};

use super::table::{Table, missing};
use crate::values::{Invocation, out_of_bounds};

/// An odd step, so that all 2^30 hashes come before any repeats; near 2^30 divided by the golden ratio.
const HASH_STEP: i32 = 663_608_943;

pub fn declare(table: &mut Table) {
    table
        .declare("Object", "class", missing)
        .line_for(|_| true, |body, it| it.services.load(body, it.result, it.program.object_of(it.program[it.ty].class)))
        .optimised(|b, _, ty, _| Some(b.constant(b.program.object_of(b.program[ty].class))));
    table
        .declare("Object", "==", missing)
        .line_for(|_| true, |body, it| select_boolean(body, it.result, Test::Eq(it.operands[0], it.operands[1]), T0))
        .optimised(|b, site, _, path| Some(b.boolean(path, Cond::Eq, &site.operands)))
        .meaning = Some(Meaning::Identity);
    table
        .declare("Object", "hashcode", missing)
        .line(|body, it| (it.ty == types::SMALL_INTEGER).then(|| body.mv(it.result, it.operands[0])))
        .routine(|asm, _| identity_hash(asm))
        .optimised(|_, site, ty, _| (ty == types::SMALL_INTEGER).then_some(site.operands[0]))
        .quiet(Types::any())
        .ignores_type = true;
    let new = |it: &mut Invocation| {
        let class = it.expect_class()?;
        it.host.program.expect_instances(it.host.program[class].instances);
        it.host.memory.new_object(&it.host.program.instance_words(class))
    };
    table.declare("Class", "new", new).routine(new_instance).optimised = Some(Rc::new(|b, site, ty, path| {
        // A class's first instance may break what code has assumed, so only a send makes it.
        let class = b.program[ty].describes.map(|class| &b.program[class]);
        let Some(class) = class.filter(|class| b.program[class.instances].has_instances) else {
            return (vec![b.send(site, path)], None);
        };
        let object = b.new_object(&path, class.instances, &vec![b.graph.nil(); class.fields.len()], &site.after);
        (vec![(path, object)], None)
    }));
    for (classes, selector) in [("Block|Block1", "value"), ("Block2", "value:"), ("Block3", "value:with:")] {
        table.declare(classes, selector, |it| it.wrong_type(0, "a block that takes this many arguments"));
    }
    declare_arrays(table);
}

fn declare_arrays(table: &mut Table) {
    let is_array = |ty| ty == types::ARRAY;
    let misused = |it: &mut Invocation| match it.header(0)? {
        (types::ARRAY, length) => out_of_bounds(&it.expect_integer(1)?, length / 2),
        _ => it.wrong_type(0, "an Array made by new:"),
    };
    table
        .declare("Array", "length", misused)
        .line_for(is_array, |body, it| body.lw(it.result, it.operands[0], LENGTH))
        .optimised(|b, site, ty, path| (ty == types::ARRAY).then(|| b.length(path, site.operands[0])));
    table
        .declare("Array", "at:", misused)
        .line_for(is_array, |body, it| element(body, it).lw(it.result, T1, FROM_ONE))
        .optimised(|b, site, ty, path| {
            guard_index(b, site, ty, path)?;
            Some(b.compute(path, Op::Load(Word::Element(0)), &site.operands, Types::any(), None))
        })
        .quiet(Types::any());
    table
        .declare("Array", "at:put:", misused)
        .line_for(is_array, |body, it| {
            element(body, it).store_in_object(it.operands[2], T1, FROM_ONE);
            body.mv(it.result, it.operands[0]);
        })
        .optimised(|b, site, ty, path| {
            guard_index(b, site, ty, path)?;
            b.effect(path, Op::Store(Word::Element(0)), &site.operands, None);
            Some(site.operands[0])
        });
    table
        .declare("Array class", "new:", |it| fail(format!("cannot make an Array of length {}", it.expect_integer(1)?)))
        .routine(|asm, it| new_array(asm, &it.sequences.services, it.safepoint, it.host))
        .optimised(|b, site, _, path| site.guesses.then(|| b.new_array(path, site, MAX_LENGTH + 2)))
        .quiet(Types::any());
}

/// Checks an index, and leaves in `T1` a base from which `FROM_ONE` reaches its element.
fn element<'b>(body: &'b mut Body, it: &Inline) -> &'b mut Body {
    body.locate(it.operands[0], it.operands[1], LENGTH);
    body
}

fn guard_index(b: &mut GraphBuilder, site: &CallSite, ty: Type, path: &mut Path) -> Option<()> {
    let length = (ty == types::ARRAY && site.guesses).then(|| b.length(path, site.operands[0]))?;
    b.guard(path, Cond::Index, &[site.operands[1], length], &site.before);
    Some(())
}

fn new_instance(asm: &mut Asm, it: &mut Routine) {
    let Some(class) = it.program[it.ty].describes.map(|class| &it.program[class]) else { return };
    it.makes = Some(class.instances);
    it.sequences.services.allocate(
        asm,
        A0,
        class.instances,
        object::fixed_bytes(class.fields.len()),
        it.safepoint.clone(),
    );
    (0..class.fields.len() as u32).for_each(|field| asm.sw(NIL, A0, object::offset(Part::Field(field))));
    asm.ret();
}

fn new_array(asm: &mut Asm, services: &Services, safepoint: &Safepoint, host: Label) {
    asm.branch(Test::Pointer(A1), host);
    asm.srli(T0, A1, 30);
    asm.branch(Test::Ne(T0, ZERO), host);
    services.allocate_sized(asm, A0, types::ARRAY, A1, safepoint);
    fill_with_nil(asm, A0);
    asm.ret();
}

/// The hash is kept in the object, so it survives a move.
fn identity_hash(asm: &mut Asm) {
    let done = asm.label();
    asm.lw(T0, A0, HASH);
    asm.branch(Test::Ne(T0, ZERO), done);
    asm.get(T0, Variable::LastHash);
    asm.li(T1, Value::small(HASH_STEP).0);
    asm.add(T0, T0, T1);
    asm.slli(T0, T0, 1);
    asm.srli(T0, T0, 1);
    asm.set(Variable::LastHash, T0);
    asm.sw(T0, A0, HASH);
    asm.bind(done);
    asm.mv(A0, T0);
    asm.ret();
}
