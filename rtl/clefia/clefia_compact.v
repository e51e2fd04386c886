`default_nettype none

// CLEFIA-128 with one F-function for both F0 and F1: 36 cycles a block. `key_i` must stay stable.
//
// Key setup starts from a zero block. Its step 0 leaves F off and adds key words 0 and 2; step 1
// is the first of the 12 rounds and adds words 1 and 3.
module clefia_compact (
    input wire clk_i,
    input wire rst_ni,

    input wire key_valid_i,
    output wire key_ready_o,
    input wire [1:0] key_size_i,
    input wire [255:0] key_i,

    input wire in_valid_i,
    output wire in_ready_o,
    input wire in_decrypt_i,
    input wire [127:0] in_data_i,

    output wire out_valid_o,
    input wire out_ready_i,
    output wire [127:0] out_data_o
);
  `include "clefia_functions.vh"

  wire unused = ^{key_size_i, key_i[127:0]};

  wire key_start, block_start, setup, run, decrypt;
  wire [4:0] step;
  reg second_q;  // F1's half of the round.

  wire idle = !setup && !run;
  wire first = step == 5'd0;
  wire last = setup ? step[3] && step[2] : step[4] && step[0];
  wire f_on = run || !first;

  block_control u_control (
      .clk_i(clk_i),
      .rst_ni(rst_ni),
      .key_valid_i(key_valid_i),
      .key_ready_o(key_ready_o),
      .in_valid_i(in_valid_i),
      .in_ready_o(in_ready_o),
      .in_decrypt_i(in_decrypt_i),
      .out_valid_o(out_valid_o),
      .out_ready_i(out_ready_i),
      .key_start_o(key_start),
      .block_start_o(block_start),
      .setup_o(setup),
      .run_o(run),
      .decrypt_o(decrypt),
      .step_o(step),
      .advance_i(second_q),
      .last_i(last)
  );

  wire [63:0] con;

  clefia_constants u_constants (
      .clk_i(clk_i),
      .restart_i(idle),
      .for_setup_i(key_valid_i),
      .for_decrypt_i(in_decrypt_i),
      .step_i(second_q && f_on),
      .backward_i(decrypt),
      .con_o(con)
  );

  wire [1:0] word0, word1;

  clefia_key_words u_key_words (
      .round_i(step[1:0]),
      .whitening_i(first || last),
      .decrypt_i(decrypt),
      .f0_word_o(word0),
      .f1_word_o(word1)
  );

  wire [1:0] word = setup ? {second_q, step[0]} : second_q ? word1 : word0;
  wire [3:0] pick = {3'd0, run || step[3:1] == 3'd0} << word;
  wire [31:0] key_word = ({32{pick[0]}} & key_i[255:224] | {32{pick[1]}} & key_i[223:192]) |
      ({32{pick[2]}} & key_i[191:160] | {32{pick[3]}} & key_i[159:128]);

  // F always adds to `t1_q`. After F0, word 3 moves there and the new word 1 waits in `t3_q`.
  reg [31:0] t0_q, t1_q, t2_q, t3_q;
  wire [127:0] l;
  wire unused_half = ^l[63:0];
  wire [31:0] f;

  function [31:0] f_word(input second, input [63:0] pair);
    f_word = second ? swap_bytes(pair[31:0]) : pair[63:32];
  endfunction

  clefia_f u_f (
      .f0_i(f_on && !second_q),
      .f1_i(f_on && second_q),
      .x_i(f_word(second_q, {t0_q, t2_q}) ^ f_word(second_q, l[127:64]) ^ f_word(second_q, con)),
      .y_o(f)
  );

  wire [31:0] sum = t1_q ^ key_word ^ f;

  // L rests where the last block left it, and jumps if the next needs that. A new key clears it,
  // which leaves CON alone as the round key of setup.
  reg l_at_end_q;
  wire jump = block_start && in_decrypt_i != l_at_end_q;
  wire load = idle && !key_valid_i;

  clefia_l_register u_l (
      .clk_i(clk_i),
      .write_i({4{key_start || jump || second_q && (last ? setup : run)}}),
      .load_i(setup),
      .after_even_i(run && !step[0]),
      .after_odd_i(run && step[0]),
      .jump_i(load),
      .value_i({t0_q, t3_q, t2_q, sum}),
      .l_o(l)
  );

  // The last round rotates left like the others, and the output wiring takes that back.
  wire start = key_start || block_start;
  wire halfway = !idle && !second_q;
  wire right = second_q && decrypt && !last;
  wire left = second_q && !right;

  always @(posedge clk_i) begin
    second_q <= rst_ni && halfway;
    if (!idle) l_at_end_q <= run && !decrypt;
    if (start || second_q) begin
      t0_q <= {32{left}} & t3_q | {32{right}} & sum | {32{load}} & in_data_i[127:96];
      t2_q <= {32{left}} & sum | {32{right}} & t3_q | {32{load}} & in_data_i[63:32];
    end
    if (start || !idle) begin
      t1_q <= ({32{left}} & t2_q | {32{right}} & t0_q) |
          ({32{halfway}} & t3_q | {32{load}} & in_data_i[95:64]);
      t3_q <= ({32{left}} & t0_q | {32{right}} & t2_q) |
          ({32{halfway}} & sum | {32{load}} & in_data_i[31:0]);
    end
  end

  assign out_data_o = {t3_q, t0_q, t1_q, t2_q};
endmodule

`default_nettype wire
