`default_nettype none

// FL on the left half and its inverse on the right.
//
// With `fl_i` low the data no longer reaches the ANDs and ORs, and the same XORs add the key, in
// the arrangement that `as_whitening` undoes. A zero key then passes the block through.
module camellia_fl_layer (
    input wire fl_i,
    input wire [127:0] x_i,
    input wire [127:0] key_i,
    output wire [127:0] y_o
);
  function [31:0] and_term(input fl, input [31:0] upper, input [31:0] key);
    reg [31:0] product;
    begin
      product = (upper | {32{!fl}}) & key;
      and_term = {product[30:0], product[31]};
    end
  endfunction

  function [31:0] or_term(input fl, input [31:0] lower, input [31:0] key);
    or_term = lower & {32{fl}} | key;
  endfunction

  wire [31:0] left_lower = x_i[95:64] ^ and_term(fl_i, x_i[127:96], key_i[127:96]);
  wire [31:0] left_upper = x_i[127:96] ^ or_term(fl_i, left_lower, key_i[95:64]);
  wire [31:0] right_upper = x_i[63:32] ^ or_term(fl_i, x_i[31:0], key_i[31:0]);
  wire [31:0] right_lower = x_i[31:0] ^ and_term(fl_i, right_upper, key_i[63:32]);

  assign y_o = {left_upper, left_lower, right_upper, right_lower};
endmodule

`default_nettype wire
