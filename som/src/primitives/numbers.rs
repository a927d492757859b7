//! Integers and doubles.

use picmode_runtime::abi::{Value, types};
use picmode_runtime::error::Fallible;
use picmode_runtime::ir::Types;
use picmode_runtime::numeric;
use picmode_runtime::routines::numbers::operations::{Binary, Unary};

use super::table::Table;
use crate::number::Number;
use crate::values::Invocation;

const BINARY: [(&str, Binary); 13] = [
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("*", Binary::Multiply),
    ("/", Binary::Divide),
    ("//", Binary::DoubleDivide),
    ("%", Binary::Modulo),
    ("rem:", Binary::Remainder),
    ("&", Binary::And),
    ("bitXor:", Binary::Xor),
    ("<<", Binary::ShiftLeft),
    (">>>", Binary::ShiftRight),
    ("=", Binary::Equal),
    ("<", Binary::Less),
];
const UNARY: [(&str, Unary); 8] = [
    ("sqrt", Unary::Sqrt),
    ("sin", Unary::Sin),
    ("cos", Unary::Cos),
    ("round", Unary::Round),
    ("asInteger", Unary::AsInteger),
    ("asDouble", Unary::AsDouble),
    ("as32BitSignedValue", Unary::Signed32),
    ("as32BitUnsignedValue", Unary::Unsigned32),
];

pub fn declare(table: &mut Table) {
    for (selector, operation) in BINARY {
        *table.declare("Integer|Double", selector, move |it| binary(it, operation)) = numeric::binary(operation);
    }
    for (selector, operation) in UNARY {
        let unary =
            move |it: &mut Invocation| it.expect_number(0)?.unary(operation).and_then(|number| it.new_number(number));
        *table.declare("Integer|Double", selector, unary) = numeric::unary(operation);
    }
    table
        .declare("Integer|Double", "asString", |it| {
            it.expect_number(0).and_then(|number| it.new_string(&number.to_string()))
        })
        .quiet(Types::one(types::STRING));
    table.declare("Integer", "atRandom", |it| {
        // som-java draws a fraction of the receiver, and SOM++ a multiple. Each one's programs need its meaning.
        let (receiver, drawn) = (it.expect_integer(0)?, it.world.random.u64(..));
        let is_multiple = it.world.outside.is_for_som_plus_plus;
        let chosen = if is_multiple { receiver * (drawn >> 33) } else { receiver * drawn / (1u128 << 64) };
        it.new_number(Number::Integer(chosen))
    });
    table.declare("Integer class", "fromString:", |it| {
        Number::parse_integer(&it.expect_text(1)?).and_then(|number| it.new_number(number))
    });
    table.declare("Double class", "fromString:", |it| {
        let double = it.expect_text(1)?.trim().parse().unwrap_or(f64::NAN);
        it.new_number(Number::Double(double))
    });
    table.declare("Double class", "PositiveInfinity", |it| it.new_number(Number::Double(f64::INFINITY)));
}

fn binary(it: &mut Invocation, operation: Binary) -> Fallible<Value> {
    let left = it.expect_number(0)?;
    match (operation, it.number(1)?) {
        (Binary::Equal, None) => Ok(it.boolean(false)),
        (_, None) => it.wrong_type(1, "a number"),
        (Binary::Equal | Binary::Less, Some(right)) => Ok(it.boolean(left.compare(operation, &right))),
        (_, Some(right)) => it.new_number(left.binary(operation, &right)?),
    }
}
