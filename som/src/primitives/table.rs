//! The table of primitives.

use std::collections::HashMap;

use picmode_runtime::abi::Value;
use picmode_runtime::error::{Fallible, fail};
use picmode_runtime::primitive::Primitive;
use picmode_runtime::program::{Implementation, PrimitiveId};

use crate::values::Invocation;

type Fallback = dyn Fn(&mut Invocation) -> Fallible<Value>;

#[derive(Default)]
pub struct Table {
    /// By titles such as `Array>>at:`.
    pub names: HashMap<String, Implementation>,
    pub forms: Vec<Primitive>,
    pub fallbacks: Vec<Box<Fallback>>,
}

impl Table {
    /// Adds a primitive with its fallback on the host, and returns it for its other forms. `|` parts the classes.
    pub fn declare(
        &mut self,
        classes: &str,
        selector: &str,
        fallback: impl Fn(&mut Invocation) -> Fallible<Value> + 'static,
    ) -> &mut Primitive {
        let id = PrimitiveId(self.forms.len());
        let row = if classes.starts_with("Block") { Implementation::Block(id) } else { Implementation::Primitive(id) };
        self.names.extend(classes.split('|').map(|class| (format!("{class}>>{selector}"), row)));
        self.fallbacks.push(Box::new(fallback));
        self.forms.push_mut(Primitive::default())
    }
}

/// The fallback of a primitive whose forms leave nothing undone.
pub fn missing(it: &mut Invocation) -> Fallible<Value> {
    fail(format!("there is no primitive {}", it.host.program.title(it.method)))
}
