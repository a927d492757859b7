//! Why a trap was taken: the values of `mcause`.

use std::fmt;

macro_rules! causes {
    ($($cause:ident = $code:literal $text:literal,)*) => {
        /// The cause of a trap.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        #[repr(u32)]
        pub enum Cause {
            $($cause = $code,)*
        }

        impl Cause {
            /// The cause that a value of `mcause` stands for.
            pub const fn from_code(code: u32) -> Option<Cause> {
                match code {
                    $($code => Some(Cause::$cause),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for Cause {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Cause::$cause => $text,)*
                })
            }
        }
    };
}

causes! {
    FetchMisaligned = 0 "misaligned jump target",
    FetchFault = 1 "instruction access fault",
    IllegalInstruction = 2 "illegal instruction",
    Breakpoint = 3 "breakpoint",
    LoadMisaligned = 4 "misaligned load",
    LoadFault = 5 "load access fault",
    StoreMisaligned = 6 "misaligned store",
    StoreFault = 7 "store access fault",
    EnvironmentCall = 11 "environment call",
    PicMiss = 24 "PIC miss",
    PicLineTooLong = 25 "PIC line too long",
    FailedInLine = 26 "failed check in a line",
    TimerInterrupt = 0x8000_0007 "timer interrupt",
    ExternalInterrupt = 0x8000_000b "external interrupt",
}

impl Cause {
    /// The value of `mcause`.
    pub const fn code(self) -> u32 {
        self as u32
    }

    pub const fn is_interrupt(self) -> bool {
        self.code() >> 31 != 0
    }
}
