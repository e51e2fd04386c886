`default_nettype none

// L for the byte-serial core: a ring of bytes that can also apply DoubleSwap.
//
// The smallest 2-way multiplexer inverts. Both moves take most bits to a neighbouring byte, so
// storing every other byte inverted saves most of the inverters that would follow it.
module clefia_serial_l (
    input wire clk_i,
    input wire shift_i,
    input wire double_swap_i,
    input wire load_i,  // Shift `byte_i` in, in place of the byte that leaves.
    input wire [7:0] byte_i,
    output wire [7:0] byte_o
);
  `include "clefia_functions.vh"

  localparam [127:0] INVERTED = {8{16'h00ff}};

  reg [127:0] stored_q;
  wire [127:0] l = stored_q ^ INVERTED;
  wire [127:0] shifted = {l[119:0], load_i ? byte_i : byte_o};

  always @(posedge clk_i) begin
    if (shift_i || double_swap_i) begin
      stored_q <= ~({128{shift_i}} & (shifted ^ ~INVERTED) |
                    {128{double_swap_i}} & (double_swap(l) ^ ~INVERTED));
    end
  end

  assign byte_o = l[127:120];
endmodule

`default_nettype wire
