`default_nettype none

// Camellia-128 with a register after every round, FL layer and whitening, for FPGAs.
module camellia_pipeline (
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
  camellia_chain #(
      .REGISTER_AFTER({22{1'b1}})
  ) u_chain (
      .clk_i(clk_i),
      .rst_ni(rst_ni),
      .key_valid_i(key_valid_i),
      .key_ready_o(key_ready_o),
      .in_valid_i(in_valid_i),
      .in_ready_o(in_ready_o),
      .in_decrypt_i(in_decrypt_i),
      .out_valid_o(out_valid_o),
      .out_ready_i(out_ready_i),
      .key_size_i(key_size_i),
      .key_i(key_i),
      .in_data_i(in_data_i),
      .out_data_o(out_data_o)
  );
endmodule

`default_nettype wire
