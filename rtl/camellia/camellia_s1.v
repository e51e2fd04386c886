`default_nettype none

// Camellia's s1: an affine map into the tower field, an inversion, and an affine map out.
// Of the 2,040 ways into the tower (8 isomorphisms, 255 scale factors), this one gave the fewest XORs.
module camellia_s1 (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  function [7:0] into_tower(input [7:0] x);
    reg x40, x62, x74, x620;
    begin
      x40 = x[4] ^ x[0];
      x62 = x[6] ^ x[2];
      x74 = x[7] ^ x[4];
      x620 = x62 ^ x[0];
      into_tower = {
        x40 ^ x[2], x74, x40 ^ x[5], x620 ^ x74, x[7] ^ x[1], x62 ^ x[3], x[3], x620 ^ x[5]
      };
    end
  endfunction

  function [7:0] from_tower(input [7:0] x);
    reg x41, x73, x641, x7421;
    begin
      x41 = x[4] ^ x[1];
      x73 = x[7] ^ x[3];
      x641 = x41 ^ x[6];
      x7421 = x41 ^ x[7] ^ x[2];
      from_tower = {
        x[4] ^ x[0], x7421 ^ x[5], x73, x641, x73 ^ x[6], x641 ^ x[7] ^ x[5], x7421 ^ x[0], x7421
      };
    end
  endfunction

  wire [7:0] inverse;
  tower_inverse u_inverse (
      .x_i(into_tower(x_i) ^ 8'h69),
      .y_o(inverse)
  );
  assign y_o = from_tower(inverse) ^ 8'h6e;
endmodule

`default_nettype wire
