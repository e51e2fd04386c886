// CLEFIA's small linear maps, included in the body of a module.

// Modulo z^8 + z^4 + z^3 + z^2 + 1.
function [7:0] times2(input [7:0] value);
  times2 = {value[6:0], 1'b0} ^ {8{value[7]}} & 8'h1d;
endfunction

// F1 is F0 with neighbouring bytes exchanged around the S-boxes, and another matrix.
function [31:0] swap_bytes(input [31:0] value);
  swap_bytes = {value[23:16], value[31:24], value[7:0], value[15:8]};
endfunction

function [127:0] swap_halves(input [127:0] value);
  swap_halves = {value[63:0], value[127:64]};
endfunction

// Between two swaps of the halves, DoubleSwap is its own inverse.
function [127:0] double_swap(input [127:0] value);
  double_swap = {value[120:64], value[6:0], value[127:121], value[63:7]};
endfunction
