`default_nettype none

// CLEFIA's S0: two layers of 4-bit boxes around a 2 by 2 matrix over GF(16).
module clefia_s0 (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  // Entry 0 is on the left, as in the paper.
  localparam [63:0] SS0 = 64'he6ca_872f_b140_59d3;
  localparam [63:0] SS1 = 64'h640d_2ba3_9cef_8751;
  localparam [63:0] SS2 = 64'hb85e_a64c_f723_10d9;
  localparam [63:0] SS3 = 64'ha26d_345e_0789_bfc1;

  function [3:0] look_up(input [63:0] box, input [3:0] x);
    look_up = box[{~x, 2'd0}+:4];
  endfunction

  // Modulo z^4 + z + 1.
  function [3:0] times2(input [3:0] x);
    times2 = {x[2:1], x[0] ^ x[3], x[3]};
  endfunction

  wire [3:0] u = look_up(SS0, x_i[7:4]);
  wire [3:0] v = look_up(SS1, x_i[3:0]);

  assign y_o = {look_up(SS2, u ^ times2(v)), look_up(SS3, times2(u) ^ v)};
endmodule

`default_nettype wire
