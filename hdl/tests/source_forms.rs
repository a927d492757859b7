//! rust-hdl's macro drops some Rust before the exporter can see it, so the source itself is checked for those forms.

use std::path::Path;

use syn::visit::{self, Visit};
use syn::{BinOp, Expr, RangeLimits};

#[derive(Default)]
struct Finder {
    in_hardware: bool,
    functions: usize,
    found: Vec<&'static str>,
}

fn is_index(expr: &Expr) -> bool {
    match expr {
        Expr::Paren(inner) => is_index(&inner.expr),
        Expr::MethodCall(call) => call.method == "index",
        _ => false,
    }
}

impl Visit<'_> for Finder {
    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.in_hardware = function.attrs.iter().any(|attribute| attribute.path().is_ident("hdl_gen"));
        self.functions += usize::from(self.in_hardware);
        visit::visit_impl_item_fn(self, function);
        self.in_hardware = false;
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let problem = match expr {
            Expr::Match(cases) if cases.arms.iter().any(|arm| arm.guard.is_some()) => Some("a match guard is dropped"),
            Expr::Range(range) if matches!(range.limits, RangeLimits::Closed(_)) => Some("..= loses its last turn"),
            Expr::Binary(binary)
                if (is_index(&binary.left) || is_index(&binary.right))
                    && matches!(binary.op, BinOp::Add(_) | BinOp::Sub(_) | BinOp::Mul(_) | BinOp::Shl(_)) =>
            {
                Some("arithmetic on index() wraps in Verilog but not in Rust")
            }
            _ => None,
        };
        self.found.extend(problem.filter(|_| self.in_hardware));
        visit::visit_expr(self, expr);
    }
}

fn examine(source: &str) -> Finder {
    let mut finder = Finder::default();
    finder.visit_file(&syn::parse_file(source).unwrap());
    finder
}

/// Checks every file below `folder`, and returns the number of hardware functions there.
fn check(folder: &Path) -> usize {
    let files = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let functions = files.map(|path| {
        if path.is_dir() {
            return check(&path);
        }
        let finder = examine(&std::fs::read_to_string(&path).unwrap());
        assert!(finder.found.is_empty(), "{}: {:?}", path.display(), finder.found);
        finder.functions
    });
    functions.sum()
}

#[test]
fn no_block_uses_a_form_that_the_macro_drops() {
    assert!(check(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src")) > 30);
}

#[test]
fn each_such_form_is_found_in_hardware_and_only_there() {
    let body = "fn update(&mut self) { match x { 1 if y => {} _ => {} } for i in 0..=3 {} z = (a.index()) + 1; }";
    assert_eq!(examine(&format!("impl Logic for B {{ #[hdl_gen] {body} }}")).found.len(), 3);
    assert_eq!(examine(&format!("impl B {{ {body} }}")).found.len(), 0);
}
