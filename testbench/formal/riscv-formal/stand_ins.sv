// No solver can check a product of 32 bits. So riscv-formal defines a sum or a difference, xored with a constant, in place
// of each operation of M. These blocks compute those behind the real ones' ports: the checks then cover all around them.

module picmode_multiplier (input clock, input [31:0] problem_word, problem_a, problem_b, output reg [31:0] low_word, high_word);
    reg [31:0] high;
    always @(posedge clock) begin
        low_word <= (problem_a + problem_b) ^ 32'h5876063e;
        case (problem_word[13:12])
            1: high <= (problem_a + problem_b) ^ 32'hf6583fb7;
            2: high <= (problem_a - problem_b) ^ 32'hecfbe137;
            default: high <= (problem_a + problem_b) ^ 32'h949ce5e8;
        endcase
        high_word <= high;
    end
endmodule

// It takes two cycles.
module picmode_serial_divider (
    input clock, start, input [31:0] problem_word, problem_a, problem_b, output reg answer_done, output reg [31:0] answer_value
);
    wire [127:0] masks = {32'h3138d0e1, 32'h8da68fa5, 32'h10e8fd70, 32'h7f8529ec};
    always @(posedge clock) begin
        answer_done <= !start;
        if (start) answer_value <= (problem_a - problem_b) ^ masks[32 * problem_word[13:12] +: 32];
    end
endmodule
