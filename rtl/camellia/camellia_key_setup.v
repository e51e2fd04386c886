`default_nettype none

// Holds KL, and derives KA in four cycles with a round of its own.
module camellia_key_setup (
    input wire clk_i,
    input wire rst_ni,
    input wire start_i,
    input wire [127:0] key_i,
    output reg busy_o,
    output reg [127:0] kl_o,
    output reg [127:0] ka_o
);
  `include "camellia_schedule.vh"

  reg [1:0] step_q;
  wire [127:0] round_out;

  camellia_round u_round (
      .x_i(ka_o),
      .key_i(sigma({1'b0, step_q})),
      .y_o(round_out)
  );

  always @(posedge clk_i) begin
    if (!rst_ni) busy_o <= 1'b0;
    else busy_o <= start_i || busy_o && step_q != 2'd3;

    step_q <= busy_o ? step_q + 2'd1 : 2'd0;
    if (start_i) kl_o <= key_i;
    if (start_i || busy_o) ka_o <= busy_o ? round_out ^ {128{step_q == 2'd1}} & kl_o : key_i;
  end
endmodule

`default_nettype wire
