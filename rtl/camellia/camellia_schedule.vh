// Camellia's key schedule as constant tables, included in the body of a module.
//
// Subkeys come in pairs, numbered in the order of encryption: 0 to 12, or to 16 for long keys.
// Every fourth pair serves a whitening or an FL layer, and the others serve two rounds.

localparam [1:0] KL = 2'd0, KR = 2'd1, KA = 2'd2, KB = 2'd3;

// Which value one half of a pair is cut from, and by how much that value is rotated left.
function [8:0] origin(input long_key, input [4:0] pair, input lower_half);
  case (pair)
    5'd0: origin = {KL, 7'd0};
    5'd1: origin = long_key ? {KB, 7'd0} : {KA, 7'd0};
    5'd2: origin = long_key ? {KR, 7'd15} : {KL, 7'd15};
    5'd3: origin = {KA, 7'd15};
    5'd4: origin = long_key ? {KR, 7'd30} : {KA, 7'd30};
    5'd5: origin = long_key ? {KB, 7'd30} : {KL, 7'd45};
    5'd6: origin = long_key ? {KL, 7'd45} : lower_half ? {KL, 7'd60} : {KA, 7'd45};
    5'd7: origin = long_key ? {KA, 7'd45} : {KA, 7'd60};
    5'd8: origin = long_key ? {KL, 7'd60} : {KL, 7'd77};
    5'd9: origin = long_key ? {KR, 7'd60} : {KL, 7'd94};
    5'd10: origin = long_key ? {KB, 7'd60} : {KA, 7'd94};
    5'd11: origin = long_key ? {KL, 7'd77} : {KL, 7'd111};
    5'd12: origin = long_key ? {KA, 7'd77} : {KA, 7'd111};
    5'd13: origin = {KR, 7'd94};
    5'd14: origin = {KA, 7'd94};
    5'd15: origin = {KL, 7'd111};
    default: origin = {KB, 7'd111};
  endcase
endfunction

// The constants Sigma 1 to 6, numbered from 0.
function [63:0] sigma(input [2:0] number);
  case (number)
    3'd0: sigma = 64'ha09e667f3bcc908b;
    3'd1: sigma = 64'hb67ae8584caa73b2;
    3'd2: sigma = 64'hc6ef372fe94f82be;
    3'd3: sigma = 64'h54ff53a5f1d36f1c;
    3'd4: sigma = 64'h10e527fade682d1d;
    default: sigma = 64'hb05688c2b3e6c1fd;
  endcase
endfunction

function [127:0] rotate_left(input [127:0] value, input [6:0] count);
  rotate_left = value << count | value >> (8'd128 - count);
endfunction

function [127:0] swap_halves(input [127:0] value);
  swap_halves = {value[63:0], value[127:64]};
endfunction

// The key that makes `camellia_fl_layer` add `value` while its `fl_i` is low.
function [127:0] as_whitening(input [127:0] value);
  as_whitening = {value[64], value[95:65], value[127:96], value[0], value[31:1], value[63:32]};
endfunction
