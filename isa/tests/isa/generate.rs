//! Random sources in the syntax that this assembler shares with GNU as.

use fastrand::Rng;

use crate::gnu::PROLOGUE;

/// How each section is first entered, and whether it holds code.
const SECTIONS: &[(&str, &str, bool)] = &[
    (".text", "", true),
    (".text.unlikely", ", \"ax\", @progbits", true),
    (".text.startup", "", true),
    (".fast-code", ", \"ax\"", true),
    (".data", "", false),
    (".rodata", "", false),
    (".sdata", ", \"aw\"", false),
    (".rodata.str1.4", ", \"a\", @progbits", false),
];

/// Each `<kind>` is drawn by [`Writer::piece`].
const CODE: &[&str] = &[
    "<add sub sll slt sltu xor sra mul mulhsu remu sgt sgtu> <reg>, <reg>, <reg>",
    "<addi slti sltiu xori andi add and or slt sltu ADDI> <reg>, <reg>, <low>",
    "<slli srai sll srl> <reg>, <reg>, (<known>) & 31",
    "<mv not neg seqz snez sltz sgtz zext.b jalr> <reg>, <reg>",
    "<lui auipc> <reg>, <high>",
    "<lb lhu lw sb sh sw jalr> <reg>, <low>(<reg>)",
    "<lb lhu lw la lla> <reg>, <address>",
    "<sb sh sw> <reg>, <address>, <reg>",
    "<li la lla> <reg>, <word>",
    "la <reg>, <constant>",
    "li <reg>, %lo(<address>)<offset>",
    "<beq bne blt bgeu bgt ble bgtu bleu> <reg>, <reg>, <target>",
    "<beqz bnez blez bgez bltz bgtz> <reg>, <target>",
    "<j jal call tail> <target>",
    "<jal call> <reg>, <target>",
    "jump <target>, <reg>",
    "<call tail> <label>@plt",
    "<nop ret ecall ebreak mret wfi fence fence.i fence.tso unimp>",
    "<fmv.d fneg.s fabs.d fsqrt.d fcvt.d.s> <ft0 f9 fa7>, <fs11 f31>",
    "<fgt.d fge.s feq.d> <reg>, <ft0 f9 fa7>, <fs11 f31>",
    "<flw fld fsw fsd> <ft0 f9 fa7>, <low>(<reg>)",
    "<flw fld fsw fsd> <ft0 f9 fa7>, <address>, <reg>",
    "<frcsr fscsr frrm fsrm frflags fsflags> <reg>",
    "<fscsr fsrm fsflags> <reg>, <reg>",
    "<fsrmi fsflagsi> <1 a0,4>",
    "fence <r rw io iorw>, <w ow iorw>",
    "<csrrw csrrs csrrc> <reg>, <mepc mie 0x7c0>, <a0 zero 0 31>",
    "<csrw csrs csrc> <mscratch mtvec 5>, <t1 7>",
    "7: auipc <reg>, %pcrel_hi(<address>)<offset>; <lw sw> <reg>, %pcrel_lo(7b)(<reg>)",
    ".insn i <CUSTOM_0 CUSTOM_2 0x7b>, <0 3 7>, <reg>, <low>(<reg>)",
    ".insn i <CUSTOM_0 OP_IMM>, <0 2>, <reg>, <reg>, <low>",
    ".insn r <CUSTOM_1 OP 0x0b>, <0 5>, <0 1 127>, <reg>, <reg>, <reg>",
    ".insn s <STORE CUSTOM_3>, <1 6>, <reg>, <low>(<reg>)",
    ".insn <b sb> BRANCH, <0 5>, <reg>, <reg>, <target>",
    ".insn <j uj> JAL, <reg>, <target>",
    ".insn u <LUI AUIPC CUSTOM_3>, <reg>, <high>",
    ".insn <0x13 4,0xfff5000b>",
    ".word <address>, <late>",
    ".ascii \"<text>\"; .balign <8 16>",
    ".byte <byte>; .balign 4, <0 0xff>",
    ".<align p2align> <0 2 3 5>",
    ".zero <4 64 5000>",
];
const DATA: &[&str] = &[
    ".byte <byte>, <byte>",
    ".<half short 2byte> (<late>) & 0xffff",
    ".<word long 4byte> <address>, <word>, <late>",
    ".<quad dword 8byte> <known>",
    ".word <label> - <label>, <label> - .",
    ".<ascii asciz string> \"<text>\", \"<text>\"",
    ".<zero space skip> (<known>) & 15",
    ".<space skip> <1 3 8>, <byte>",
    ".balign <1 2 4 16 64>",
    ".<align p2align> <0 1 2 3>, <byte>",
];
const ANYWHERE: &[&str] = &[
    "<1 2 10>:",
    ".pushsection .bss; .balign <1 8>; <1 2>: .zero <1 6>; .popsection",
    ".pushsection .debug_info, \"\", @progbits; .4byte <label>; .uleb128 <number>; .popsection",
    ".option <push;.option\tpop norvc nopic norelax>",
    ".globl <label>",
    ".type <label>, @<function object>",
    "# \"a comment's ; nop /*",
    "/* a comment ; # \n of two lines */",
];

const LABELS: usize = 6;
const CONSTANTS: usize = 6;

struct Writer {
    rng: Rng,
    /// The constants that are defined so far.
    constants: usize,
}

impl Writer {
    fn pick<'a>(&mut self, choices: &[&'a str]) -> &'a str {
        choices[self.rng.usize(..choices.len())]
    }

    fn any_of(&mut self, templates: &[&str]) -> String {
        let mut rest = self.pick(templates);
        let mut text = String::new();
        while let Some((before, kind, after)) = rest
            .split_once('<')
            .and_then(|(before, rest)| rest.split_once('>').map(|(kind, after)| (before, kind, after)))
        {
            text += before;
            text += &self.piece(kind);
            rest = after;
        }
        text + rest
    }

    fn piece(&mut self, kind: &str) -> String {
        match kind {
            "reg" => self.any_of(&["<zero ra sp t0 fp a0 a5 s11 t6 x0 x17>"]),
            "label" => format!("L{}", self.rng.usize(..LABELS)),
            "constant" => format!("K{}", self.rng.usize(..CONSTANTS)),
            "target" => self.any_of(&["<label>", "<label>", "<1b 1f 2b 2f 10b 10f>", ". + <4 8>", "<label> + 4"]),
            "address" => self.any_of(&["<target><offset>", "<8 0x7ff> + <label>", "(<label>)<offset>", "ALIAS"]),
            "offset" => self.any_of(&["", "", "+<4 2047 2048 4096>", " - <1 0x801>", "+2*<3 1024>"]),
            "high" => self.any_of(&["%hi(<address>)<offset>", "(%hi(<word>)<|1 &-8 /3>)", "(<known>) & 0xfffff"]),
            "low" => self.any_of(&["%lo(<address>)<offset>", "%lo(<word>)<|1 &-8 /3>", "(<known>) % 2048", "<byte>"]),
            "word" => self.any_of(&["(<known>) & 0xffffffff", "(<known>) % 0x80000000", "(<known>) & 0xff000"]),
            "late" => self.any_of(&["(<constant> <+ - * | ^> <known>) & 0xffffffff"]),
            "byte" => self.any_of(&["<0 255 -128 0x7f 017>", "'<a # ; \" \\n \\\\ \\' \\t>'"]),
            "text" => (0..self.rng.usize(..5)).map(|_| self.any_of(&[TEXT])).collect(),
            "number" => self.number(),
            "known" => self.expression(3),
            _ => self.pick(&kind.split(' ').collect::<Vec<_>>()).to_owned(),
        }
    }

    fn number(&mut self) -> String {
        let number = self.rng.u64(..) >> self.rng.u32(..64);
        let spellings = [format!("{number}"), format!("{number:#x}"), format!("0{number:o}"), format!("{number:#b}")];
        self.rng.choice(spellings).unwrap()
    }

    fn expression(&mut self, depth: u32) -> String {
        let inner = |writer: &mut Writer| writer.expression(depth - 1);
        match self.rng.u32(..if depth == 0 { 2 } else { 6 }) {
            0 if self.constants > 0 => format!("K{}", self.rng.usize(..self.constants)),
            0 | 1 => self.number(),
            2 => format!("{}({})", self.pick(&["", "-", "~", "+"]), inner(self)),
            3 => format!("{} {} {}", inner(self), self.pick(&["/", "%", "<<", ">>"]), self.rng.u32(1..40)),
            _ => format!("{}{}{}", inner(self), self.pick(&["+", " - ", "*", " & ", "|", "^"]), inner(self)),
        }
    }

    /// Defines the next constant, as a number or as the length of some data or code.
    fn constant(&mut self) -> String {
        let name = format!("K{}", self.constants);
        let text = match self.rng.u32(..4) {
            1 => format!(".pushsection .text; 3: {}; {name} = . - 3b; .popsection", self.any_of(CODE)),
            0 => format!(".pushsection .data; 3: {}; {name} = . - 3b; .popsection", self.any_of(&DATA[..8])),
            _ => self.any_of(&[&format!("{name} = <word>"), &format!(".<equ set> {name}, <word>")]),
        };
        self.constants += 1;
        text
    }
}

const TEXT: &str = "<a b F 8 é # ; /* ' \\n \\v \\\" \\\\ \\0 \\18 \\377 \\777 \\x41 \\X7 \\x123>";

/// The lines of a source that both assemblers take.
pub fn source(seed: u64) -> Vec<String> {
    let mut writer = Writer { rng: Rng::with_seed(seed), constants: 0 };
    let mut lines = vec![PROLOGUE.to_owned() + "1: 2: 10: .weak L5; EARLY = 8"];
    let mut sections = SECTIONS.to_vec();
    writer.rng.shuffle(&mut sections);
    lines[0].extend(sections.iter().map(|(name, flags, _)| format!("\n.section {name}{flags}; .word 0")));
    let (mut previous, mut current) = (sections[sections.len() - 2], sections[sections.len() - 1]);
    let mut labels = 0;
    for _ in 0..writer.rng.usize(5..60) {
        let content = if current.2 { CODE } else { DATA };
        lines.push(match writer.rng.u32(..20) {
            0 | 1 => {
                // Mostly into code, which has the more forms.
                let most = if writer.rng.bool() { 4 } else { SECTIONS.len() };
                (previous, current) = (current, SECTIONS[writer.rng.usize(..most)]);
                let is_directive = [".text", ".data"].contains(&current.0) && writer.rng.bool();
                format!("{}{}", if is_directive { "" } else { ".section " }, current.0)
            }
            2 => {
                (previous, current) = (current, previous);
                ".previous".to_owned()
            }
            3 | 4 if labels < LABELS => {
                labels += 1;
                format!(".balign 4; L{}:", labels - 1)
            }
            5 | 6 if writer.constants < CONSTANTS => writer.constant(),
            7 => writer.any_of(ANYWHERE),
            8 => format!(".rept {}\n{}\n.endr", writer.rng.u32(..4), writer.any_of(content)),
            _ => writer.any_of(content),
        });
    }
    let mut last = ".text; 1: 2: 10: ALIAS = L0 + 4".to_owned();
    last.extend((labels..LABELS).map(|label| format!("\nL{label}: nop")));
    last.extend((writer.constants..CONSTANTS).map(|_| format!("\n{}", writer.constant())));
    lines.push(last + "\n.local common; .comm common, 5, 8; .word common");
    lines
}
