`default_nettype none

// Carry-less product of two polynomials. WIDTH is a power of two.
module karatsuba #(
    parameter WIDTH = 64
) (
    input wire [WIDTH-1:0] a_i,
    input wire [WIDTH-1:0] b_i,
    output reg [2*WIDTH-2:0] product_o
);
  localparam HALF = WIDTH / 2;

  generate
    if (WIDTH <= 8) begin : g_schoolbook
      integer n;
      always @* begin
        product_o = 0;
        for (n = 0; n < WIDTH; n = n + 1)
        product_o[n+:WIDTH] = product_o[n+:WIDTH] ^ a_i & {WIDTH{b_i[n]}};
      end
    end else begin : g_split
      wire [WIDTH-2:0] low, high, middle;
      reg [WIDTH+HALF-2:0] ends;

      karatsuba #(
          .WIDTH(HALF)
      ) u_low (
          .a_i(a_i[0+:HALF]),
          .b_i(b_i[0+:HALF]),
          .product_o(low)
      );
      karatsuba #(
          .WIDTH(HALF)
      ) u_high (
          .a_i(a_i[HALF+:HALF]),
          .b_i(b_i[HALF+:HALF]),
          .product_o(high)
      );
      karatsuba #(
          .WIDTH(HALF)
      ) u_middle (
          .a_i(a_i[0+:HALF] ^ a_i[HALF+:HALF]),
          .b_i(b_i[0+:HALF] ^ b_i[HALF+:HALF]),
          .product_o(middle)
      );

      // With h for x^HALF, the product is (1 + h)(low + h high) + h middle.
      always @* begin
        ends = {{HALF{1'b0}}, low} ^ {high, {HALF{1'b0}}};
        product_o = {{HALF{1'b0}}, ends} ^ {ends, {HALF{1'b0}}} ^
            {{HALF{1'b0}}, middle, {HALF{1'b0}}};
      end
    end
  endgenerate
endmodule

`default_nettype wire
