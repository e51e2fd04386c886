`default_nettype none

// Inversion in GF(2^8), as a tower of three quadratic extensions in normal bases; 0 maps to 0.
//
//   GF(4)   basis (W^2, W)    W^2 + W + 1 = 0
//   GF(16)  basis (Z^4, Z)    Z^2 + Z + W^2 = 0
//   GF(256) basis (Y^16, Y)   Y^2 + Y + v = 0, with v = 4'h2
//
// The inverse of (a, b) is (b / d, a / d), where the norm d is a b + v (a + b)^2.
module tower_inverse (
    input wire [7:0] x_i,
    output reg [7:0] y_o
);
  // Entry 0 is on the right.
  localparam [63:0] GF16_INVERSES = 64'hfb91_e5d2_67a3_48c0;

  // Two levels of Karatsuba: a product in GF(16) is fold(spread(a) & spread(b)).
  function [8:0] spread(input [3:0] x);
    reg [1:0] sum;
    begin
      sum = x[3:2] ^ x[1:0];
      spread = {^sum, sum, ^x[3:2], x[3:2], ^x[1:0], x[1:0]};
    end
  endfunction

  function [3:0] fold(input [8:0] p);
    fold = {p[4:3] ^ {2{p[5]}}, p[1:0] ^ {2{p[2]}}} ^ {2{p[8:7] ^ {2{p[6]}}}};
  endfunction

  reg [8:0] a, b, scale;
  reg [3:0] norm;

  always @* begin
    a = spread(x_i[7:4]);
    b = spread(x_i[3:0]);
    // An OR is an AND plus the sum of its inputs, so four ORs supply the term v (a + b)^2.
    norm = {
      (a[8] | b[8]) ^ (a[4] & b[4]) ^ (a[5] & b[5]) ^ (a[6] & b[6]),
      (a[6] | b[6]) ^ (a[3] & b[3]) ^ (a[5] & b[5]) ^ (a[7] & b[7]),
      (a[1] | b[1]) ^ (a[2] & b[2]) ^ (a[6] & b[6]) ^ (a[8] & b[8]),
      (a[2] | b[2]) ^ (a[0] & b[0]) ^ (a[6] & b[6]) ^ (a[7] & b[7])
    };
    scale = spread(GF16_INVERSES[4*norm+:4]);
    y_o = {fold(b & scale), fold(a & scale)};
  end
endmodule

`default_nettype wire
