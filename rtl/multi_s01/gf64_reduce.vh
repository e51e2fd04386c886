// A polynomial modulo x^64 + x^4 + x^3 + x + 1, which is x^64 + (x + 1)(x^3 + 1).
function [63:0] reduce(input [126:0] polynomial);
  reg [63:0] upper;
  begin
    // The three top terms overflow once more, so they are folded in first.
    upper = {1'b0, polynomial[126:64]} ^ {61'd0, polynomial[126:124]} ^
        {62'd0, polynomial[126:125]};
    upper = upper ^ upper << 1;
    reduce = polynomial[63:0] ^ upper ^ upper << 3;
  end
endfunction
