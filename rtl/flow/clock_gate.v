// osu018 has no clock gate, so synthesis builds each from these three cells, and counts them.
module clock_gate (
    input wire enable,
    input wire clk,
    output wire gated
);
  wire clk_n, held;

  INVX1 u_invert (
      .A(clk),
      .Y(clk_n)
  );
  LATCH u_hold (
      .CLK(clk_n),
      .D(enable),
      .Q(held)
  );
  AND2X2 u_and (
      .A(clk),
      .B(held),
      .Y(gated)
  );
endmodule
