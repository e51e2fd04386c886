`default_nettype none

// An intermediate key (L, LL or LR), with the half for the present round on top.
//
// Between rounds it alternates two maps: swap the halves; swap them back and apply DoubleSwap.
// Each is its own inverse, so decryption takes the same steps from the far end. So is the whole
// walk, and one jump leads from either end to the other. With no select high, the value is zero.
module clefia_l_register #(
    parameter ROUNDS = 18  // That use this register.
) (
    input wire clk_i,
    input wire [3:0] write_i,  // One bit for each word.
    input wire load_i,
    input wire after_even_i,
    input wire after_odd_i,
    input wire jump_i,
    input wire [127:0] value_i,
    output reg [127:0] l_o
);
  `include "clefia_functions.vh"

  function [127:0] other_end(input [127:0] l);
    integer n;
    begin
      other_end = l;
      for (n = 1; n < ROUNDS / 2; n = n + 1) other_end = double_swap(other_end);
      other_end = swap_halves(other_end);
    end
  endfunction

  wire [127:0] l_d = ({128{load_i}} & value_i | {128{jump_i}} & other_end(
      l_o
  )) | ({128{after_even_i}} & swap_halves(
      l_o
  ) | {128{after_odd_i}} & double_swap(
      swap_halves(l_o)
  ));

  integer word;
  always @(posedge clk_i) begin
    for (word = 0; word < 4; word = word + 1) begin
      if (write_i[word]) l_o[32*word+:32] <= l_d[32*word+:32];
    end
  end
endmodule

`default_nettype wire
