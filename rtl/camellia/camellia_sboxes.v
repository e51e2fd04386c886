`default_nettype none

// s1, s2, s3 and s4 on the four bytes of a word. The last three are s1 with a rotation.
module camellia_sboxes (
    input wire [31:0] x_i,
    output wire [31:0] y_o
);
  wire [7:0] y1, y2, y3, y4;

  camellia_s1 u_s1 (
      .x_i(x_i[31:24]),
      .y_o(y1)
  );
  camellia_s1 u_s2 (
      .x_i(x_i[23:16]),
      .y_o(y2)
  );
  camellia_s1 u_s3 (
      .x_i(x_i[15:8]),
      .y_o(y3)
  );
  camellia_s1 u_s4 (
      .x_i({x_i[6:0], x_i[7]}),
      .y_o(y4)
  );

  assign y_o = {y1, y2[6:0], y2[7], y3[0], y3[7:1], y4};
endmodule

`default_nettype wire
