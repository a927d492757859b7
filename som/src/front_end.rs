//! SOM as the runtime sees it.

use std::io::{self, Write};

use picmode_runtime::abi::{Type, Value};
use picmode_runtime::code::Asm;
use picmode_runtime::dispatch::{Keyed, Sequences};
use picmode_runtime::error::Fallible;
use picmode_runtime::files::Writable;
use picmode_runtime::language::{FirstSend, Host, Image, Language, Reply};
use picmode_runtime::primitive::Primitive;
use picmode_runtime::program::{FunctionId, Lookup, Message, MethodId, PrimitiveId, Variant};
use picmode_runtime::{Error, Options};

use crate::loader::{Loader, Statics};
use crate::primitives::table::Table;
use crate::primitives::{self, perform};
use crate::settings::Settings;
use crate::streams::Stream;
use crate::syntax::ast::Literal;
use crate::syntax::source::Source;
use crate::values::Invocation;
use crate::world::{Outside, World};
use crate::{escaped, standard, workspace};

pub struct Som<'a> {
    table: Table,
    pub world: World<'a>,
}

impl<'a> Som<'a> {
    pub fn new(
        options: &'a Options,
        settings: &'a Settings,
        output: &'a mut dyn Write,
        errors: &'a mut dyn Write,
    ) -> Som<'a> {
        let (table, output, errors) = (primitives::all(), Stream::new(output), Stream::new(errors));
        let (loader, random) = (Loader::new(table.names.clone()), fastrand::Rng::with_seed(0));
        let (translator, symbols, fields, methods, method_objects) = Default::default();
        let writable = Writable::new(&options.program, &settings.writable);
        let (unanswered, lines_read, inputs, has_written_files, is_for_som_plus_plus) = Default::default();
        let outside = Outside { unanswered, lines_read, inputs, writable, has_written_files, is_for_som_plus_plus };
        #[rustfmt::skip]
        let world = World {
            options, settings, outside, loader, translator, symbols, output, errors, random, fields, methods, method_objects,
        };
        Som { table, world }
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.world.output.flush().and(self.world.errors.end_line())
    }
}

impl Language for Som<'_> {
    fn primitives(&self) -> Vec<Primitive> {
        self.table.forms.clone()
    }

    fn load(&mut self, Image { program, memory, .. }: Image) -> Fallible<FirstSend> {
        let World { options, settings, loader, translator, symbols, .. } = &mut self.world;
        let statics = &mut Statics { program, memory, symbols };
        let mut class = loader.load_core_classes(statics, options)?;
        if settings.eval.is_some() || settings.is_interactive {
            class = workspace::CLASS.to_owned();
        }
        let text = Source::new(
            "",
            &[&class]
                .into_iter()
                .chain(&options.arguments)
                .chain(&settings.eval)
                .fold(String::new(), |all, word| all + word + " "),
        );
        loader.may_halt = settings.is_interactive || loader.leads_to_halt(text);
        let system = loader.require(statics, "System").and_then(|class| statics.instance(class))?;
        statics.bind("system", system)?;
        loader.require(statics, &class)?;
        loader.has_started = true;
        translator.standard = standard::find(loader, statics)?;
        translator.translate_short(loader, statics)?;
        let arguments = std::iter::once(&class).chain(&options.arguments).cloned().map(Literal::String);
        let arguments = symbols.literal(program, memory, &Literal::Array(arguments.collect()))?;
        Ok(FirstSend { message: Message::new("initialize:", 1), operands: vec![system, arguments] })
    }

    fn translate(
        &mut self,
        Image { program, memory, .. }: Image,
        function: FunctionId,
        variant: Variant,
    ) -> Fallible<()> {
        let World { loader, translator, symbols, .. } = &mut self.world;
        translator.translate(loader, &mut Statics { program, memory, symbols }, function, variant)
    }

    fn not_understood(
        &mut self,
        Image { program, memory, sequences }: Image,
        message: &Message,
        _: Lookup,
        ty: Type,
    ) -> Fallible<Asm> {
        perform::not_understood(
            &mut Statics { program, memory, symbols: &mut self.world.symbols },
            sequences,
            message,
            ty,
        )
    }

    fn on_key(&mut self, image: Image, site: &Keyed, key: Value) -> Fallible<Asm> {
        perform::on_key(&self.world, image, site, key)
    }

    fn home_has_returned(&self, asm: &mut Asm, sequences: &Sequences) {
        escaped::emit(asm, sequences);
    }

    fn run_primitive(&mut self, host: Host, method: MethodId, id: PrimitiveId, operands: &[Value]) -> Fallible<Reply> {
        self.table.fallbacks[id.0](&mut Invocation { host, world: &mut self.world, method, operands })
            .map(Reply::Answer)
    }

    fn starts_again(&mut self, error: &Error) -> bool {
        workspace::survives(&mut self.world, error)
    }

    fn inspect_caller(&mut self, host: Host) -> Fallible<Value> {
        escaped::find_receiver(host)
    }
}
