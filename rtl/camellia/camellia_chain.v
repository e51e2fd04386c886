`default_nettype none

// All 18 rounds of Camellia-128 in a row, taking a block every clock.
//
// The chain has 22 links: whitening, six rounds, FL, six rounds, FL, six rounds, whitening.
// Each block carries its own direction. When the output stalls, the whole chain does.
module camellia_chain #(
    parameter [21:0] REGISTER_AFTER = 22'h200000  // One bit for each link; the last must be set.
) (
    input wire clk_i,
    input wire rst_ni,

    input wire key_valid_i,
    output wire key_ready_o,
    input wire [1:0] key_size_i,
    input wire [255:0] key_i,

    input wire in_valid_i,
    output wire in_ready_o,
    input wire in_decrypt_i,
    input wire [127:0] in_data_i,

    output wire out_valid_o,
    input wire out_ready_i,
    output wire [127:0] out_data_o
);
  `include "camellia_schedule.vh"

  localparam LINKS = 22;

  wire unused = ^{key_size_i, key_i[127:0]};

  wire setup;
  wire [127:0] kl, ka;
  wire [LINKS-1:0] occupied;
  reg keyed_q;

  wire advance = !out_valid_o || out_ready_i;
  assign key_ready_o = !setup && occupied == 0;
  assign in_ready_o = keyed_q && !setup && !key_valid_i && advance;

  always @(posedge clk_i) keyed_q <= rst_ni && (keyed_q || setup);

  camellia_key_setup u_key_setup (
      .clk_i(clk_i),
      .rst_ni(rst_ni),
      .start_i(key_valid_i && key_ready_o),
      .key_i(key_i[255:128]),
      .busy_o(setup),
      .kl_o(kl),
      .ka_o(ka)
  );

  // The 26 subkeys in the order of use. With kw4 before kw3, decryption is the exact reverse.
  wire [63:0] subkeys[0:25];

  genvar n;
  generate
    for (n = 0; n < 26; n = n + 1) begin : g_subkey
      localparam [4:0] NUMBER = n;
      localparam [0:0] LOWER = NUMBER[0] ^ (n >= 24);
      localparam [8:0] ORIGIN = origin(1'b0, NUMBER >> 1, LOWER);

      wire [63:0] unused_half;
      assign {subkeys[n], unused_half} = rotate_left(
          ORIGIN[8:7] == KA ? ka : kl, ORIGIN[6:0] ^ {LOWER, 6'd0}
      );
    end

    for (n = 0; n < LINKS; n = n + 1) begin : g_link
      localparam KEY = n + (n + 6) / 7;  // Every seventh link takes two subkeys.

      wire valid, decrypt, next_valid, next_decrypt;
      wire [127:0] x, y, next_x;

      if (n == 0) begin : g_from_port
        assign {valid, decrypt, x} = {in_valid_i && in_ready_o, in_decrypt_i, in_data_i};
      end else begin : g_from_link
        assign valid = g_link[n-1].next_valid;
        assign decrypt = g_link[n-1].next_decrypt;
        assign x = g_link[n-1].next_x;
      end

      wire [63:0] key = decrypt ? subkeys[25-KEY] : subkeys[KEY];

      if (n % 7 != 0) begin : g_round
        camellia_round u_round (
            .x_i(x),
            .key_i(key),
            .y_o(y)
        );
      end else begin : g_layer
        wire [127:0] keys = {key, decrypt ? subkeys[24-KEY] : subkeys[KEY+1]};

        if (n == 0) begin : g_first_whitening
          assign y = x ^ keys;
        end else if (n == LINKS - 1) begin : g_last_whitening
          assign y = swap_halves(x ^ keys);
        end else begin : g_fl
          camellia_fl_layer u_layer (
              .fl_i(1'b1),
              .x_i(x),
              .key_i(keys),
              .y_o(y)
          );
        end
      end

      if (REGISTER_AFTER[n]) begin : g_register
        reg valid_q, decrypt_q;
        reg [127:0] data_q;
        always @(posedge clk_i) begin
          if (!rst_ni) valid_q <= 1'b0;
          else if (advance) valid_q <= valid;
          if (advance) {decrypt_q, data_q} <= {decrypt, y};
        end
        assign {next_valid, next_decrypt, next_x} = {valid_q, decrypt_q, data_q};
        assign occupied[n] = valid_q;
      end else begin : g_wire
        assign next_valid = valid;
        assign next_decrypt = decrypt;
        assign next_x = y;
        assign occupied[n] = 1'b0;
      end
    end
  endgenerate

  wire unused_direction = g_link[LINKS-1].next_decrypt;
  assign out_valid_o = g_link[LINKS-1].next_valid;
  assign out_data_o = g_link[LINKS-1].next_x;
endmodule

`default_nettype wire
