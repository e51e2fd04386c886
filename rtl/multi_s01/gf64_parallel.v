`default_nettype none

// Multiplication in GF(2^64), with no clock.
module gf64_parallel (
    input wire [63:0] a_i,
    input wire [63:0] b_i,
    output wire [63:0] product_o
);
  `include "gf64_reduce.vh"

  wire [126:0] wide;
  karatsuba u_karatsuba (
      .a_i(a_i),
      .b_i(b_i),
      .product_o(wide)
  );
  assign product_o = reduce(wide);
endmodule

`default_nettype wire
