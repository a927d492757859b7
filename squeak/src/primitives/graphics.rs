//! The display, and BitBlt's primitives.

use picmode_runtime::abi::Value;

use super::events;
use super::table::Table;
use crate::abort::{Attempt, OrFail, require};
use crate::bitblt::{self, Blit, Form};
use crate::format::snapshot::special;
use crate::mirror::Key;
use crate::objects::{natural, position, small};
use crate::vm::Vm;

pub fn declare(table: &mut Table) {
    for key in [Key::Number(96), "primitiveCopyBits".into()] {
        table.answers(key, None, |vm| {
            let mut blit = Blit::load(&mut vm.o, vm.operands[0], &vm.operands[1..])?;
            let count = blit.copy(vm)?;
            drawn(vm, &blit)?;
            count.map_or(Ok(vm.operands[0]), |count| vm.new_integer(count))
        });
    }
    for key in [Key::Number(104), "primitiveDrawLoop".into()] {
        table.does(key, 2, |vm| {
            let (mut blit, delta) =
                (Blit::load(&mut vm.o, vm.operands[0], &[])?, [small(vm.operands[1])?, small(vm.operands[2])?]);
            blit.draw_line(vm, delta)?;
            [0, 1].into_iter().try_for_each(|axis| {
                vm.o.set_field(vm.operands[0], bitblt::DESTINATION + axis, Value::small(blit.at[axis] as i32))
            })?;
            drawn(vm, &blit)
        });
    }
    for key in [Key::Number(147), "primitiveWarpBits".into()] {
        table.does(key, None, |vm| {
            let mut blit = Blit::load(&mut vm.o, vm.operands[0], &[])?;
            bitblt::warp(&mut vm.o, &mut blit, vm.operands)?;
            drawn(vm, &blit)
        });
    }
    table.does("primitiveDisplayString", 6, display_string);
    table.does(102, 0, |vm| {
        vm.o.field(vm.operands[0], 3)?;
        vm.session.drew();
        vm.o.set_special(special::DISPLAY, vm.operands[0])
    });
    table.answers(91, 1, |vm| small(vm.operands[1]).map(|depth| vm.boolean(Form::is_depth(depth))));
    table.answers(106, 0, |vm| vm.o.new_point(vm.session.screen.size.0 as i32, vm.session.screen.size.1 as i32));
    table.does(126, 1, |vm| {
        require([vm.boolean(false), vm.boolean(true)].contains(&vm.operands[1]))?;
        vm.session.screen.is_deferred = vm.operands[1] == vm.boolean(true);
        Ok(())
    });
    table.does(127, 4, |vm| {
        vm.operands[1..].iter().try_for_each(|&bound| small(bound).map(drop))?;
        vm.session.drew();
        Ok(())
    });
    table.does(231, 0, events::present);
}

fn drawn(vm: &mut Vm, blit: &Blit) -> Attempt<()> {
    if blit.has_drawn && vm.special(special::DISPLAY)? == blit.destination.object {
        vm.session.drew();
    }
    Ok(())
}

fn display_string(vm: &mut Vm) -> Attempt<()> {
    let [receiver, string, first, last, glyphs, edges, kern] = vm.take()?;
    let (mut blit, kern) = (Blit::load(vm, receiver, &[])?, i64::from(small(kern)?));
    let (string, glyphs, edges) = (vm.bytes(string)?, vm.elements(glyphs)?, vm.elements(edges)?);
    let columns = |&character: &u8| {
        let glyph = natural(*glyphs.get(usize::from(character)).or_fail()?)?;
        let edge = |index: usize| small(*edges.get(index).or_fail()?).map(i64::from);
        Ok((edge(glyph)?, edge(glyph + 1)?))
    };
    let characters = string.get(position(first)?..natural(last)?).or_fail()?;
    for (left, right) in characters.iter().map(columns).collect::<Attempt<Vec<_>>>()? {
        (blit.from[0], blit.extent[0]) = (left, right - left);
        blit.copy(vm)?;
        blit.at[0] += right - left + kern;
    }
    vm.set_field(receiver, bitblt::DESTINATION, Value::small(blit.at[0].clamp(-1 << 30, (1 << 30) - 1) as i32))?;
    drawn(vm, &blit)
}
