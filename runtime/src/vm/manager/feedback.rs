//! The types that each send of the program has met.
//!
//! A send is known by its bytecode, so its record covers all its copies and outlives their lines.

use std::collections::HashMap;
use std::rc::Rc;

use picmode_isa::pic::Type;

use crate::SendSite;
use crate::som::bytecode::{Index, Variant};
use crate::vm::Vm;
use crate::vm::code::Origin;
use crate::vm::functions::FunctionId;
use crate::vm::link::Site;

struct Record {
    origin: Origin,
    index: Index,
    selector: Rc<str>,
    types: Vec<Type>,
}

#[derive(Default)]
pub(in crate::vm) struct Feedback {
    records: Vec<Record>,
    by_bytecode: HashMap<(FunctionId, Variant, Index), usize>,
}

impl Feedback {
    pub fn types(&self, bytecode: (FunctionId, Variant, Index)) -> &[Type] {
        self.by_bytecode.get(&bytecode).map_or(&[], |&record| &self.records[record].types)
    }
}

impl Vm<'_> {
    pub(super) fn record(&mut self, site: &Site, ty: Type) {
        let (Site::Send(send), Some(origin @ Origin { bytecode: Some(bytecode), .. })) = (site, site.place().origin)
        else {
            return;
        };
        let Feedback { records, by_bytecode } = &mut self.feedback;
        let record = *by_bytecode.entry(bytecode).or_insert_with(|| {
            records.push(Record { origin, index: bytecode.2, selector: send.selector.clone(), types: Vec::new() });
            records.len() - 1
        });
        let types = &mut records[record].types;
        types.extend((!types.contains(&ty)).then_some(ty));
    }

    pub(in crate::vm) fn list_sites(&mut self) -> Vec<SendSite> {
        let describe = |vm: &mut Self, Record { origin, index, selector, types }| SendSite {
            place: vm.activation(origin),
            index,
            selector: selector.to_string(),
            receivers: types.into_iter().map(|ty| vm.describe(ty)).collect(),
        };
        std::mem::take(&mut self.feedback).records.into_iter().map(|record| describe(self, record)).collect()
    }

    pub(in crate::vm) fn describe(&mut self, ty: Type) -> String {
        let Some(block) = self.classes[ty].block else { return self.classes.name_of(ty).to_owned() };
        let origin = Origin { method: self.functions[block].method, bytecode: Some((block, Variant::Fast, 0)) };
        let place = self.activation(origin);
        format!("a block in {} (line {})", place.method, place.line)
    }
}
