`default_nettype none

// The two CON words of a round, from a 16-bit register that steps either way.
module clefia_constants #(
    parameter KEY_BITS = 128
) (
    input wire clk_i,
    input wire restart_i,  // Go to the first round of key setup, encryption or decryption.
    input wire for_setup_i,
    input wire for_decrypt_i,
    input wire step_i,
    input wire backward_i,
    output wire [63:0] con_o
);
  localparam [15:0] SEED = KEY_BITS == 128 ? 16'h428a : KEY_BITS == 192 ? 16'h7137 : 16'hb5c0;
  localparam SETUP_STEPS = KEY_BITS == 128 ? 12 : 20;
  localparam ROUNDS = 10 + KEY_BITS / 16;

  function [15:0] forward(input [15:0] t);
    forward = t >> 1 ^ {16{t[0]}} & 16'hd418;
  endfunction

  function [15:0] backward(input [15:0] t);
    backward = t << 1 ^ {16{t[15]}} & 16'ha831;
  endfunction

  function [15:0] after(input integer steps);
    integer n;
    begin
      after = SEED;
      for (n = 0; n < steps; n = n + 1) after = forward(after);
    end
  endfunction

  localparam [15:0] FIRST_ROUND = after(SETUP_STEPS), LAST_ROUND = after(SETUP_STEPS + ROUNDS - 1);

  reg [15:0] t_q;
  wire [15:0] start = for_setup_i ? SEED : for_decrypt_i ? LAST_ROUND : FIRST_ROUND;

  always @(posedge clk_i) begin
    if (restart_i || step_i) t_q <= restart_i ? start : backward_i ? backward(t_q) : forward(t_q);
  end

  assign con_o = {t_q ^ 16'hb7e1, ~t_q[14:0], ~t_q[15], ~t_q ^ 16'h243f, t_q[7:0], t_q[15:8]};
endmodule

`default_nettype wire
