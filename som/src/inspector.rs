//! Shows the core's objects as text, without running any Smalltalk.

use picmode_runtime::abi::{Part, Value, object, types};
use picmode_runtime::error::Fallible;

use crate::number::Number;
use crate::values::Invocation;

const LONGEST_TEXT: usize = 200;
const MOST_ELEMENTS: usize = 100;

pub fn part(it: &mut Invocation, value: Value, part: Part) -> Fallible<Value> {
    it.host.memory.word(value.at(object::offset(part))).map(Value)
}

/// The value of a variable, which may be in a cell.
pub fn content(it: &mut Invocation, value: Value) -> Fallible<Value> {
    if it.host.memory.header(value)?.0 == types::CELL { part(it, value, Part::Content) } else { Ok(value) }
}

/// One line that says what the value is.
pub fn brief(it: &mut Invocation, value: Value) -> Fallible<String> {
    let ((ty, length), program) = (it.host.memory.header(value)?, &*it.host.program);
    if let Some(&class) = it.world.loader.by_object.get(&value) {
        return Ok(program[class].name.to_string());
    }
    Ok(match ty {
        types::NIL | types::TRUE | types::FALSE => program.name_of(ty).to_lowercase(),
        types::ARRAY => format!("an Array of {}", length / 2),
        types::STRING | types::SYMBOL => {
            let text = String::from_utf16_lossy(&it.units_of(value)?.unwrap_or_default());
            let shown = String::from_iter(text.chars().take(LONGEST_TEXT).flat_map(char::escape_debug));
            let more = if text.chars().nth(LONGEST_TEXT).is_some() { "..." } else { "" };
            if ty == types::SYMBOL { format!("#{shown}{more}") } else { format!("'{shown}{more}'") }
        }
        _ if program[ty].block.is_some() => program.describe_type(ty),
        _ => match it.number_of(value)? {
            Some(Number::Integer(integer)) => integer.to_string(),
            Some(Number::Double(double)) => format!("{double:?}"),
            None => format!("instance of {}", it.host.program.name_of(ty)),
        },
    })
}

/// An array's element by its index, or an instance's field by its name.
pub fn member(it: &mut Invocation, value: Value, name: &str) -> Fallible<Option<Value>> {
    let (ty, length) = it.host.memory.header(value)?;
    let address = match ty {
        types::ARRAY => name
            .parse::<u32>()
            .ok()
            .filter(|&index| (1..=length / 2).contains(&(index as usize)))
            .map(|index| value.at(object::FROM_ONE) + 4 * index),
        _ => names(it, value)?
            .iter()
            .rposition(|known| known == name)
            .map(|index| value.at(object::offset(Part::Field(index as u32)))),
    };
    address.map(|address| it.host.memory.word(address).map(Value)).transpose()
}

/// Of its fields, or of its first elements.
pub fn names(it: &mut Invocation, value: Value) -> Fallible<Vec<String>> {
    let ((ty, length), program) = (it.host.memory.header(value)?, &*it.host.program);
    Ok(match program[ty].class {
        _ if ty == types::ARRAY => (1..=MOST_ELEMENTS.min(length / 2)).map(|index| index.to_string()).collect(),
        class => class.iter().flat_map(|&class| program[class].fields.iter()).map(|name| name.to_string()).collect(),
    })
}
