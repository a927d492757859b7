//! The primitives. One that is not here fails, and its method's bytecodes run.

mod blocks;
mod copying;
pub mod events;
mod files;
mod filters;
mod floats;
mod graphics;
mod indexing;
mod instances;
mod integers;
mod jpeg;
mod large;
mod memory;
mod packing;
pub mod perform;
mod processes;
mod reflection;
mod strings;
mod system;
pub mod table;

use table::Table;

pub const CONTEXTS: &str = "contexts";

type Declare = fn(&mut Table);

pub fn all() -> Table {
    let mut table = Table::default();
    // Each with the name under which the host's share of it is counted.
    let groups: [(&str, Declare); 19] = [
        ("large integers", integers::declare),
        ("large integers", large::declare),
        ("floats", floats::declare),
        ("objects", indexing::declare),
        ("objects", copying::declare),
        ("objects", instances::declare),
        ("objects", strings::declare),
        ("objects", reflection::declare),
        ("objects", perform::declare),
        (CONTEXTS, blocks::declare),
        (CONTEXTS, processes::declare),
        ("passes over all objects", memory::declare),
        ("time and input", events::declare),
        ("graphics", graphics::declare),
        ("graphics", filters::declare),
        ("graphics", packing::declare),
        ("graphics", jpeg::declare),
        ("files", files::declare),
        ("system", system::declare),
    ];
    for (purpose, declare) in groups {
        table.purpose = purpose;
        declare(&mut table);
    }
    table
}
