//! Recognises the methods of the built-in library and of SOM's standard library, whatever their comments and layout.

use sha2::{Digest, Sha256};

use crate::library;
use crate::syntax::source::Source;
use crate::syntax::{ast, lexer, parser};

/// The fingerprints of the methods that `standard` asks about in SOM's standard library, at its commit 77ece77.
const SOM_METHODS: &[u64] = &[
    0x209f_1ddf_c834_eb39, // Object>>escapedBlock:
    0x0354_2f2a_8d98_690b, // Object>>error:
    0x25ec_f6f3_ce43_06cd, // True>>not
    0x4ce9_01a6_631c_656f, // False>>not
    0x27d7_7bfa_9098_e509, // True>>ifTrue:
    0xd90f_802e_09f8_e078, // False>>ifTrue:
    0xf95e_14cf_2168_fecc, // True>>ifFalse:
    0x7f23_4780_f911_3a94, // False>>ifFalse:
    0x6885_8df1_bb33_c17e, // True>>and:
    0xe8e3_ccbc_fea1_5e20, // False>>and:
    0xc057_938e_fc99_ff53, // True>>or:
    0x5331_9a5e_8f69_7c1c, // False>>or:
    0x8362_b85c_daa1_b9a3, // Boolean>>ifTrue:ifFalse:
    0x4ec2_81ce_2abf_f062, // Boolean>>&&
    0xd5b7_d18c_5179_8c93, // Boolean>>||
    0x86f2_bbd0_949a_23c1, // Block>>whileTrue:
    0x685f_eb75_5469_360f, // Block>>whileFalse:
    0xedc2_cd2d_77e9_40e7, // Object>><>
    0x42c7_27e2_6622_4764, // Integer>>~=
    0x58b0_e031_e460_2342, // Integer>>>=
    0x66d6_4d3f_3845_a942, // Integer>><=
    0xb58c_9fe6_91da_65da, // Integer>>>
    0x959e_d37a_ad95_811c, // Integer>>to:by:do:
    0x95c3_7f20_34de_4c94, // Integer>>downTo:by:do:
    0x003d_3f81_ba04_99c2, // Integer>>to:do:
    0x1efc_02f4_4485_5968, // Integer>>downTo:do:
    0xf520_f2dc_c358_758b, // Integer>>timesRepeat:
];

/// Those of its `System>>gcStats` and `System>>totalCompilationTime`, which stand in for primitives.
const SOM_PLACEHOLDERS: [u64; 2] = [0x9f2d_ae93_b5d2_c745, 0x8068_fc5b_566e_3c83];

/// The first 64 bits of the SHA-256 of a class's name and its method's words, with a space after each.
fn fingerprint(class: &str, method: &ast::Method, source: &Source) -> u64 {
    let words = std::iter::once(class).chain(lexer::words(source, method.span));
    let digest = words.fold(Sha256::new(), |digest, word| digest.chain_update(word).chain_update(" ")).finalize();
    digest[..8].iter().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

pub fn is_placeholder(class: &str, method: &ast::Method, source: &Source) -> bool {
    class == "System" && SOM_PLACEHOLDERS.contains(&fingerprint(class, method, source))
}

pub fn is_known(class: &str, method: &ast::Method, source: &Source) -> bool {
    let ours = library::source(class).unwrap_or_default();
    if source.text() == ours {
        return true;
    }
    let (ours, print) = (Source::new(class, ours), fingerprint(class, method, source));
    let is_among =
        |own: ast::Class| own.instance_side.methods.iter().any(|own| fingerprint(class, own, &ours) == print);
    SOM_METHODS.contains(&print) || parser::parse(&ours).is_ok_and(is_among)
}
