//! One planted fault for each property, as an edit of the Verilog.

pub struct Fault {
    right: &'static str,
    wrong: &'static str,
    /// A claim of the property itself, never a lemma.
    pub breaks: &'static str,
}

impl Fault {
    pub fn plant(&self, verilog: &str) -> String {
        assert_eq!(verilog.matches(self.right).count(), 1, "the places in the Verilog that read `{}`", self.right);
        verilog.replace(self.right, self.wrong)
    }
}

pub const ALL: [Fault; 7] = [
    WRITE_DOES_NOT_WAIT,
    OVERFLOW_IS_IGNORED,
    LENGTH_IS_IGNORED,
    GUESSED_STORE_COMMITS,
    HOLES_ARE_WRITTEN_BACK,
    FENCE_KEEPS_INSTRUCTIONS,
    TYPE_IS_NOT_CHECKED,
];

pub const WRITE_DOES_NOT_WAIT: Fault = Fault {
    right: "else if (wb_ack || wb_err)",
    wrong: "else if (wb_ack || wb_err || current_write)",
    breaks: "request_holds_until_answered",
};

pub const OVERFLOW_IS_IGNORED: Fault =
    Fault { right: " || (alu_overflow && !is_branch)", wrong: "", breaks: "failure_sends_type_0_and_writes_nothing" };

pub const LENGTH_IS_IGNORED: Fault =
    Fault { right: " && (accessed_word >= outcome_rs2)", wrong: "", breaks: "check_sends_exactly_when_it_fails" };

/// A store behind a send takes the send's place in commit.
pub const GUESSED_STORE_COMMITS: Fault = Fault {
    right: "    if (!busy) begin",
    wrong: "    if (!busy || executed_valid && outcome_step_in_line && outcome_control_store) begin",
    breaks: "slot_comes_exactly_when_due",
};

pub const HOLES_ARE_WRITTEN_BACK: Fault = Fault {
    right: "bus_request_lanes = lanes_read_data;",
    wrong: "bus_request_lanes = 4'd15;",
    breaks: "load_gets_what_was_stored",
};

pub const FENCE_KEEPS_INSTRUCTIONS: Fault = Fault {
    right: "clear_instructions = 1'd1;",
    wrong: "clear_instructions = after_reset || for_host;",
    breaks: "instruction_is_the_word_in_memory",
};

pub const TYPE_IS_NOT_CHECKED: Fault = Fault {
    right: "supplies = outcome_expected == outcome_rs1;",
    wrong: "supplies = 1'd1;",
    breaks: "slot_is_the_tables_word",
};
