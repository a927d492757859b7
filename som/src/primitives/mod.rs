//! The primitives of SOM's standard library, and of our own classes. Each is one declaration, with all its forms.

mod board;
mod halt;
mod numbers;
mod objects;
mod outside;
pub mod perform;
mod reflection;
mod string_routines;
mod strings;
mod system;
pub mod table;

use table::Table;

pub fn all() -> Table {
    let mut table = Table::default();
    // The first row is for those that a class declares and we lack.
    table.declare("", "", table::missing);
    [
        objects::declare,
        reflection::declare,
        perform::declare,
        numbers::declare,
        strings::declare,
        system::declare,
        board::declare,
        outside::declare,
        halt::declare,
    ]
    .into_iter()
    .for_each(|declare| declare(&mut table));
    table
}
