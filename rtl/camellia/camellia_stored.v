`default_nettype none

// Camellia with all three key sizes and its subkeys in a memory, for FPGAs: 21 cycles a block
// with a 128-bit key, 28 with a longer one.
//
// Key setup makes four passes of 16 cycles, for KL, KR, KA and KB. Slots 0 to 7 derive the value in
// the data register. Slots 8 to 15 turn it full circle, 15 or 17 bits at a time, and store each
// rotation that the schedule uses. No other register holds a key.
module camellia_stored (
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

  localparam [4:0] KL_ADDRESS = 5'd0, KR_ADDRESS = 5'd17;

  wire key_start, block_start, setup, run, decrypt;
  wire [5:0] step;
  reg long_key_q, second_round_q;

  // While a block runs, a step is a pair of subkeys.
  wire [4:0] last_pair = long_key_q ? 5'd16 : 5'd12;
  wire [4:0] next_step = step[4:0] + 5'd1;
  wire in_layer = step[1:0] == 2'd0;
  wire advance = setup || in_layer || second_round_q;

  block_control #(
      .STEP_BITS(6)
  ) u_control (
      .clk_i(clk_i),
      .rst_ni(rst_ni),
      .key_valid_i(key_valid_i),
      .key_ready_o(key_ready_o),
      .in_valid_i(in_valid_i),
      .in_ready_o(in_ready_o),
      .in_decrypt_i(in_decrypt_i),
      .out_valid_o(out_valid_o),
      .out_ready_i(out_ready_i),
      .key_start_o(key_start),
      .block_start_o(block_start),
      .setup_o(setup),
      .run_o(run),
      .decrypt_o(decrypt),
      .step_o(step),
      .advance_i(advance),
      .last_i(setup ? &step : next_step == last_pair)
  );

  // The program of key setup.
  wire [1:0] pass = step[5:4];
  wire turning = setup && step[3];
  wire [2:0] slot = step[2:0];
  reg setup_adds, setup_rounds;
  reg [2:0] sigma_number;

  always @* begin
    {setup_adds, setup_rounds, sigma_number} = 5'd0;
    case (step)
      {KR, 4'd0}, {KR, 4'd1} : setup_adds = 1'b1;  // KR, then KL
      {KA, 4'd0}, {KA, 4'd3} : setup_adds = 1'b1;  // KL
      {KA, 4'd1} : {setup_rounds, sigma_number} = {1'b1, 3'd0};
      {KA, 4'd2} : {setup_rounds, sigma_number} = {1'b1, 3'd1};
      {KA, 4'd4} : {setup_rounds, sigma_number} = {1'b1, 3'd2};
      {KA, 4'd5} : {setup_rounds, sigma_number} = {1'b1, 3'd3};
      {KB, 4'd0} : setup_adds = 1'b1;  // KR
      {KB, 4'd1} : {setup_rounds, sigma_number} = {1'b1, 3'd4};
      {KB, 4'd2} : {setup_rounds, sigma_number} = {1'b1, 3'd5};
      default: ;
    endcase
  end

  // Writing: KR straight from the port, then the rotations.
  localparam [55:0] ROTATIONS = {7'd111, 7'd94, 7'd77, 7'd60, 7'd45, 7'd30, 7'd15, 7'd0};
  wire [8:0] on_offer = {pass, ROTATIONS[7*slot+:7]};
  reg [4:0] write_address, p;
  reg write_upper, write_lower;

  always @* begin
    write_address = KR_ADDRESS;
    {write_upper, write_lower} = {2{key_start}};
    for (p = 5'd0; p <= 5'd16; p = p + 5'd1) begin
      if (turning && p <= last_pair) begin
        if (origin(long_key_q, p, 1'b0) == on_offer) {write_upper, write_address} = {1'b1, p};
        if (origin(long_key_q, p, 1'b1) == on_offer) {write_lower, write_address} = {1'b1, p};
      end
    end
  end

  wire long_key = key_size_i != 2'd0;
  wire [127:0] kr = {128{long_key}} & {key_i[127:64], key_size_i[1] ? key_i[63:0] : ~key_i[127:64]};

  // Reading runs one cycle ahead. The last pair stays in `pair_q` to whiten the output.
  wire [4:0] read_address = setup ? (step[3] && !pass[0] ? KR_ADDRESS : KL_ADDRESS) :
      run ? (decrypt ? last_pair - next_step : next_step) : in_decrypt_i ? last_pair : 5'd0;

  reg [63:0] upper_keys[0:KR_ADDRESS], lower_keys[0:KR_ADDRESS];
  reg [127:0] pair_q, state_q;

  always @(posedge clk_i) begin
    if (write_upper) upper_keys[write_address] <= setup ? state_q[127:64] : kr[127:64];
    if (write_lower) lower_keys[write_address] <= setup ? state_q[63:0] : kr[63:0];
    if (block_start || setup || run && advance)
      pair_q <= {upper_keys[read_address], lower_keys[read_address]};
  end

  // The data path.
  wire fl = run && step[4:2] != 3'd0;
  wire [63:0] subkey = second_round_q ^ decrypt ? pair_q[63:0] : pair_q[127:64];
  wire [127:0] round_out, layer_out;

  camellia_round u_round (
      .x_i(state_q),
      .key_i(setup ? sigma(sigma_number) : subkey),
      .y_o(round_out)
  );
  camellia_fl_layer u_layer (
      .fl_i(1'b1),
      .x_i(state_q),
      .key_i(decrypt ? swap_halves(pair_q) : pair_q),
      .y_o(layer_out)
  );

  always @(posedge clk_i) begin
    second_round_q <= run && !advance;
    if (key_start) long_key_q <= long_key;

    if (setup ? setup_rounds : run && !in_layer) state_q <= round_out;
    else if (fl) state_q <= layer_out;
    else if (setup ? setup_adds : run) state_q <= state_q ^ pair_q;
    else if (turning)
      state_q <= slot[2] ? rotate_left(state_q, 7'd17) : rotate_left(state_q, 7'd15);
    else if (key_start) state_q <= key_i[255:128];
    else if (block_start) state_q <= in_data_i;
  end

  assign out_data_o = swap_halves(state_q) ^ pair_q;
endmodule

`default_nettype wire
