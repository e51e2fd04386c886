`default_nettype none

// One Feistel round, with the exchange of halves: (L, R) becomes (R ^ F(L, key), L).
module camellia_round (
    input wire [127:0] x_i,
    input wire [63:0] key_i,
    output wire [127:0] y_o
);
  wire [63:0] keyed = x_i[127:64] ^ key_i;
  wire [31:0] t1234, t8567;

  camellia_sboxes u_upper (
      .x_i(keyed[63:32]),
      .y_o(t1234)
  );
  camellia_sboxes u_lower (
      .x_i({keyed[7:0], keyed[31:8]}),
      .y_o(t8567)
  );

  // The P-function in four XORs of words.
  reg [31:0] u, v;
  always @* begin
    u = t1234 ^ {t8567[15:0], t8567[31:16]};
    v = {t8567[23:0], t8567[31:24]} ^ {u[15:0], u[31:16]};
    u = u ^ {v[7:0], v[31:8]};
    v = v ^ {u[7:0], u[31:8]};
  end

  assign y_o = {x_i[63:0] ^ {v, u}, x_i[127:64]};
endmodule

`default_nettype wire
