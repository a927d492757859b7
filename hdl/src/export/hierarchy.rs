//! A block's signals, code and children, copied out of rust-hdl's visitor into a plain tree.

use rust_hdl_core::prelude::*;

/// One instance of a block. Names are rust-hdl's: their parts are joined with `$`.
pub(super) struct Instance {
    pub name: String,
    pub signals: Vec<Declaration>,
    pub code: Verilog,
    pub children: Vec<Instance>,
    is_flip_flop: bool,
}

/// A signal or a constant.
pub(super) struct Declaration {
    pub name: String,
    pub kind: AtomKind,
    pub shape: TypeDescriptor,
    /// A constant's value.
    pub value: Option<VerilogLiteral>,
}

impl Instance {
    /// The type that this instance stores, if it is a `DFF`. Those become plain registers of their parent.
    pub fn stores(&self) -> Option<&TypeDescriptor> {
        self.is_flip_flop.then(|| &self.signals[0].shape)
    }
}

pub(super) fn capture(block: &dyn Block, name: &str) -> Instance {
    let mut capture = Capture::default();
    block.accept(name, &mut capture);
    capture.top.expect("a block opens and closes one scope")
}

#[derive(Default)]
struct Capture {
    open: Vec<Instance>,
    interfaces: Vec<String>,
    top: Option<Instance>,
}

impl Probe for Capture {
    fn visit_start_scope(&mut self, name: &str, node: &dyn Block) {
        let is_flip_flop = node.timing().iter().any(|timing| timing.name == "dff");
        self.open.push(Instance {
            name: name.into(),
            signals: vec![],
            code: node.hdl(),
            children: vec![],
            is_flip_flop,
        });
    }

    fn visit_start_namespace(&mut self, name: &str, _node: &dyn Block) {
        self.interfaces.push(format!("{name}$"));
    }

    fn visit_atom(&mut self, name: &str, signal: &dyn Atom) {
        let kind = signal.kind();
        let declaration = Declaration {
            name: self.interfaces.concat() + name,
            kind,
            shape: signal.descriptor(),
            value: (kind == AtomKind::Constant).then(|| signal.verilog()),
        };
        self.open.last_mut().expect("signals lie in a block").signals.push(declaration);
    }

    fn visit_end_namespace(&mut self, _name: &str, _node: &dyn Block) {
        self.interfaces.pop();
    }

    fn visit_end_scope(&mut self, _name: &str, _node: &dyn Block) {
        let finished = self.open.pop();
        match self.open.last_mut() {
            Some(parent) => parent.children.extend(finished),
            None => self.top = finished,
        }
    }
}
