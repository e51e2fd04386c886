`default_nettype none

// CLEFIA at one round a clock, for one key size. `key_i` is not stored and must stay stable.
//
// Key setup runs on the data path. Words 0 and 2 of the key are loaded, and words 1 and 3 enter
// as whitening in the next cycle. A long key's eight-word network takes two cycles a round, with
// the resting half in LR; step 1 is spent on loading words 0 and 2 of KR.
module clefia_rounds #(
    parameter KEY_BITS = 128
) (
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

  localparam LONG = KEY_BITS != 128;
  localparam [4:0] LAST_ROUND = KEY_BITS == 128 ? 5'd17 : KEY_BITS == 192 ? 5'd21 : 5'd25;
  localparam [4:0] LAST_SETUP = LONG ? 5'd20 : 5'd11;

  wire unused = ^{key_size_i, key_i[127:0]};

  wire key_start, block_start, setup, run, decrypt;
  wire [4:0] step;

  // A counter that starts at zero first has all the ones of a number when it reaches that number.
  wire last = setup ? (step & LAST_SETUP) == LAST_SETUP : (step & LAST_ROUND) == LAST_ROUND;
  wire first = step == 5'd0;
  wire idle = !setup && !run;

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
      .advance_i(1'b1),
      .last_i(last)
  );

  wire load_kr = LONG && setup && step == 5'd1;
  wire add_kr = LONG && setup && step == 5'd2;
  wire [63:0] con;

  clefia_constants #(
      .KEY_BITS(KEY_BITS)
  ) u_constants (
      .clk_i(clk_i),
      .restart_i(idle),
      .for_setup_i(key_valid_i),
      .for_decrypt_i(in_decrypt_i),
      .step_i(!load_kr),
      .backward_i(decrypt),
      .con_o(con)
  );

  // The two key words of this cycle. One is always word 0 or 3 ("outer") and the other word 1 or
  // 2 ("inner"), so two 2-way choices and a swap replace two 4-way choices.
  wire whitening = first || last;
  wire [1:0] round_word0, round_word1, word0, word1;

  clefia_key_words u_key_words (
      .round_i(step[1:0]),
      .whitening_i(whitening),
      .decrypt_i(decrypt),
      .f0_word_o(round_word0),
      .f1_word_o(round_word1)
  );

  assign {word0, word1} = run ? {round_word0, round_word1} :
      idle || load_kr ? {2'd0, 2'd2} : {2'd1, 2'd3};

  wire swapped = ^word0;
  wire outer_is_3 = swapped ? word1[1] : word0[1];
  wire inner_is_2 = swapped ? word0[1] : word1[1];
  wire unused_bit = word1[0];

  function [63:0] outer_inner(input enable, input [1:0] choice, input [127:0] key);
    outer_inner = {
      {32{enable && !choice[1]}} & key[127:96] | {32{enable && choice[1]}} & key[31:0],
      {32{enable && !choice[0]}} & key[95:64] | {32{enable && choice[0]}} & key[63:32]
    };
  endfunction

  // Rounds 1 to 4 serve KR, 5 to 8 KL, and so on; 26 rounds backwards start with KL.
  wire kl_turn = (step[2] ^ (step[1:0] == 2'd0)) ^ (KEY_BITS == 256 && decrypt);
  wire use_kl = run ? !LONG || whitening || kl_turn : idle || first;
  wire use_kr = run ? LONG && (whitening || !kl_turn) : load_kr || add_kr;
  wire [127:0] kr = {key_i[127:64], KEY_BITS == 192 ? ~key_i[255:192] : key_i[63:0]};
  wire [63:0] from_kl = outer_inner(use_kl, {outer_is_3, inner_is_2}, key_i[255:128]);
  wire [63:0] from_kr = outer_inner(use_kr, {outer_is_3, inner_is_2}, kr);
  wire [63:0] picked = from_kl ^ from_kr;
  wire [63:0] key_words = swapped ? {picked[31:0], picked[63:32]} : picked;

  // The round.
  reg [31:0] t0_q, t1_q, t2_q, t3_q;
  wire [63:0] l_half;
  wire [63:0] round_key = l_half ^ con;
  wire [31:0] f0, f1;

  clefia_f u_f0 (
      .f0_i(1'b1),
      .f1_i(1'b0),
      .x_i(t0_q ^ round_key[63:32]),
      .y_o(f0)
  );
  clefia_f u_f1 (
      .f0_i(1'b0),
      .f1_i(1'b1),
      .x_i(swap_bytes(t2_q ^ round_key[31:0])),
      .y_o(f1)
  );

  wire [31:0] t1 = t1_q ^ key_words[63:32] ^ f0;
  wire [31:0] t3 = t3_q ^ key_words[31:0] ^ f1;
  wire [127:0] round_out = {t0_q, t1, t2_q, t3};

  // The intermediate key rests where the last block left it, and jumps if the next needs that.
  reg l_at_end_q;
  wire jump = block_start && in_decrypt_i != l_at_end_q;
  wire after_even = run && !step[0];
  wire after_odd = run && step[0];
  wire second_half = !first && !step[0];
  wire [127:0] resting;

  always @(posedge clk_i) if (!idle) l_at_end_q <= run && !decrypt;

  generate
    if (LONG) begin : g_long
      // Four rounds use LL, four LR, and so on. Neither steps after its last use.
      wire lr_turn = (decrypt ? LAST_ROUND[2:0] - step[2:0] : step[2:0]) >= 3'd4;
      wire stepping = run && !last && step != LAST_ROUND - (decrypt ? 5'd4 : 5'd2);
      wire write_ll = jump || stepping && !lr_turn || setup && !second_half;
      wire write_lr = jump || stepping && lr_turn || setup && !load_kr;
      // Word 0 of the first half stays behind: the rotation makes it the last word of the second.
      wire keep_word0 = setup && second_half && !last;
      wire [127:0] ll;
      wire unused_half = ^ll[63:0];

      clefia_l_register #(
          .ROUNDS(KEY_BITS == 192 ? 12 : 14)
      ) u_ll (
          .clk_i(clk_i),
          .write_i({4{write_ll}}),
          .load_i(setup),
          .after_even_i(after_even),
          .after_odd_i(after_odd),
          .jump_i(idle),
          .value_i(round_out),
          .l_o(ll)
      );
      clefia_l_register #(
          .ROUNDS(KEY_BITS == 192 ? 10 : 12)
      ) u_lr (
          .clk_i(clk_i),
          .write_i({write_lr && !keep_word0, {3{write_lr}}}),
          .load_i(setup),
          .after_even_i(after_even),
          .after_odd_i(after_odd),
          .jump_i(idle),
          .value_i(round_out),
          .l_o(resting)
      );

      assign l_half = {64{run && !lr_turn}} & ll[127:64] | {64{run && lr_turn}} & resting[127:64];
    end else begin : g_short
      // A new key clears L, which leaves CON alone as the round key of setup.
      clefia_l_register u_l (
          .clk_i(clk_i),
          .write_i({4{key_start || jump || (last ? setup : run)}}),
          .load_i(setup),
          .after_even_i(after_even),
          .after_odd_i(after_odd),
          .jump_i(idle && !key_valid_i),
          .value_i(round_out),
          .l_o(resting)
      );

      assign l_half = resting[127:64];
    end
  endgenerate

  // The last round rotates left like the others, and the output wiring takes that back.
  wire load_block = idle && !key_valid_i;
  wire load_key = idle && key_valid_i || load_kr;
  wire right = run && decrypt && !last;
  wire left = run && !right || setup && !LONG;
  wire exchange = LONG && setup && !load_kr;
  wire exchange_first = exchange && !second_half;
  wire left_word3 = left || exchange && second_half;

  always @(posedge clk_i) begin
    if (key_start || block_start || !idle) begin
      t0_q <= ({32{left}} & t1 | {32{right}} & t3) |
          ({32{load_block}} & in_data_i[127:96] | {32{load_key}} & key_words[63:32]) |
          {32{exchange}} & resting[95:64];
      t1_q <= ({32{left}} & t2_q | {32{right}} & t0_q) |
          ({32{load_block}} & in_data_i[95:64] | {32{exchange}} & resting[63:32]);
      t2_q <= ({32{left}} & t3 | {32{right}} & t1) |
          ({32{load_block}} & in_data_i[63:32] | {32{load_key}} & key_words[31:0]) |
          {32{exchange}} & resting[31:0];
      t3_q <= ({32{left_word3}} & t0_q | {32{right}} & t2_q) |
          ({32{load_block}} & in_data_i[31:0] | {32{exchange_first}} & resting[127:96]);
    end
  end

  assign out_data_o = {t3_q, t0_q, t1_q, t2_q};
endmodule

`default_nettype wire
