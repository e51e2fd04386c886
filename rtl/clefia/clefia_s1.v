`default_nettype none

// CLEFIA's S1: an affine map into the tower field, an inversion, and an affine map out.
// Of the 2,040 ways into the tower (8 isomorphisms, 255 scale factors), this one gave the fewest XORs.
module clefia_s1 (
    input wire [7:0] x_i,
    output wire [7:0] y_o
);
  function [7:0] into_tower(input [7:0] x);
    reg x10, x30, x320, x4320;
    begin
      x10 = x[1] ^ x[0];
      x30 = x[3] ^ x[0];
      x320 = x30 ^ x[2];
      x4320 = x320 ^ x[4];
      into_tower = {
        x[7] ^ x[1], x10 ^ x[6] ^ x[5], x30, x[7] ^ x[6], x320, x4320 ^ x10, x4320, x[1]
      };
    end
  endfunction

  function [7:0] from_tower(input [7:0] x);
    reg x10, x74;
    begin
      x10 = x[1] ^ x[0];
      x74 = x[7] ^ x[4];
      from_tower = {x10, x[1], x74 ^ x[6] ^ x[2] ^ x[1], x74, x10 ^ x[5], x[3], x[7], x[7] ^ x[6]};
    end
  endfunction

  wire [7:0] inverse;
  tower_inverse u_inverse (
      .x_i(into_tower(x_i) ^ 8'hbd),
      .y_o(inverse)
  );
  assign y_o = from_tower(inverse) ^ 8'h69;
endmodule

`default_nettype wire
