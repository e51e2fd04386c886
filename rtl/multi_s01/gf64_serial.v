`default_nettype none

// Multiplication in GF(2^64), one bit a clock. The operands must stay stable; the product is there
// in the 64th cycle after a restart, and stays until the next.
module gf64_serial (
    input wire clk_i,
    input wire restart_i,
    input wire [63:0] a_i,
    input wire [63:0] b_i,
    output wire done_o,
    output wire [63:0] product_o
);
  reg [5:0] count_q;
  reg [63:0] sum_q;

  assign done_o = &count_q;
  assign product_o = sum_q << 1 ^ {64{sum_q[63]}} & 64'h1b ^ {64{a_i[~count_q]}} & b_i;

  always @(posedge clk_i) begin
    if (restart_i || !done_o) begin
      count_q <= restart_i ? 6'd0 : count_q + 6'd1;
      sum_q <= restart_i ? 64'd0 : product_o;
    end
  end
endmodule

`default_nettype wire
