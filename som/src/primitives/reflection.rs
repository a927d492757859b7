//! What objects, classes and methods say of themselves.

use std::rc::Rc;

use num_traits::ToPrimitive;
use picmode_runtime::abi::registers::*;
use picmode_runtime::abi::{Address, Part, Type, Value, object, types};
use picmode_runtime::code::{Asm, Emit, Label, Services, Test};
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::ir::Types;
use picmode_runtime::program::{MethodId, Program};

use super::table::Table;
use crate::values::{Invocation, out_of_bounds};

pub fn declare(table: &mut Table) {
    table.declare("Object", "objectSize", |it| match it.header(0)? {
        (types::ARRAY, length) => Ok(Value::small(length as i32 / 2 + 1)),
        (ty, _) => Ok(Value::small(fields(it.host.program, ty).len() as i32 + 1)),
    });
    table
        .declare("Object", "instVarAt:", |it| field_at(it).and_then(|field| it.host.memory.word(field).map(Value)))
        .routine(|asm, it| indexed_field(asm, &it.sequences.services, false, fields(it.program, it.ty).len(), it.host));
    let put = |it: &mut Invocation| {
        field_at(it).map(|field| it.host.memory.store(field, &[it.operands[2].0]))?;
        Ok(it.operands[0])
    };
    table
        .declare("Object", "instVarAt:put:", put)
        .routine(|asm, it| indexed_field(asm, &it.sequences.services, true, fields(it.program, it.ty).len(), it.host));
    table.declare("Object", "instVarNamed:", |it| {
        let (ty, name) = (it.header(0)?.0, it.expect_symbol(1)?);
        match fields(it.host.program, ty).iter().rposition(|field| *field == name) {
            Some(index) => it.host.memory.word(it.operands[0].at(object::offset(Part::Field(index as u32)))).map(Value),
            None => fail(format!("there is no field {name}")),
        }
    });
    let name = |it: &mut Invocation| {
        let name = it.expect_class().map(|class| it.host.program[class].name.clone())?;
        it.statics().symbol(&name)
    };
    table
        .declare("Class", "name", name)
        .line(|body, it| it.program[it.ty].describes.map(|class| body.li(it.result, it.program[class].symbol.0)))
        .quiet(Types::any());
    let above = |program: &Program, class| program.object_of(program.superclass(class));
    table
        .declare("Class", "superclass", move |it| it.expect_class().map(|class| above(it.host.program, class)))
        .line(move |body, it| {
            it.program[it.ty].describes.map(|id| it.services.load(body, it.result, above(it.program, id)))
        })
        .quiet(Types::any());
    table.declare("Class", "fields", |it| {
        let class = it.expect_class()?;
        if !it.world.fields.contains_key(&class) {
            let names: Fallible<Vec<_>> =
                it.host.program[class].fields.clone().iter().map(|name| it.statics().symbol(name)).collect();
            it.world.fields.insert(class, it.host.program.new_constant(it.host.memory, &object::array(&names?))?);
        }
        Ok(it.world.fields[&class])
    });
    table.declare("Class", "methods", |it| {
        let class = it.expect_class()?;
        if !it.world.methods.contains_key(&class) {
            let all: Fallible<Vec<_>> =
                it.world.loader.methods[&class].clone().into_iter().map(|id| method_object(it, id)).collect();
            it.world.methods.insert(class, it.host.program.new_constant(it.host.memory, &object::array(&all?))?);
        }
        Ok(it.world.methods[&class])
    });
    table.declare("Method|Primitive", "signature", |it| {
        let selector = it.expect_method().map(|method| it.host.program[method].selector.clone())?;
        it.statics().symbol(&selector)
    });
    table.declare("Method|Primitive", "holder", |it| {
        it.expect_method().map(|method| it.host.program[it.host.program[method].holder].object)
    });
}

/// Objects with a layout of the runtime's own have none.
fn fields(program: &Program, ty: Type) -> &[Rc<str>] {
    program[ty].class.map_or(&[], |class| &program[class].fields)
}

fn field_at(it: &mut Invocation) -> Fallible<Address> {
    let (ty, index) = (it.header(0)?.0, it.expect_integer(1)?);
    let count = fields(it.host.program, ty).len();
    match index.to_usize() {
        Some(index @ 1..) if index <= count => Ok(it.operands[0].at(object::offset(Part::Field(index as u32 - 1)))),
        _ => out_of_bounds(&index, count),
    }
}

fn method_object(it: &mut Invocation, method: MethodId) -> Fallible<Value> {
    let name = if it.host.program.function_of(method).is_some() { "Method" } else { "Primitive" };
    let class = it.world.loader.loaded(name);
    it.statics().instance(class).inspect(|&object| _ = it.world.method_objects.insert(object, method))
}

/// Reads the field whose index is `A1`, or with `store` puts `A2` there.
fn indexed_field(asm: &mut Asm, services: &Services, store: bool, fields: usize, host: Label) {
    asm.addi(T0, A1, Value::small(-1).0 as i32);
    asm.li(T1, Value::small(fields as i32).0);
    asm.branch(Test::Pointer(A1), host);
    asm.branch(Test::Geu(T0, T1), host);
    asm.slli(T0, T0, 1);
    asm.add(T0, T0, A0);
    match store {
        true => services.store_in_object(asm, A2, T0, object::offset(Part::Field(0))),
        false => asm.lw(A0, T0, object::offset(Part::Field(0))),
    }
    asm.ret();
}
