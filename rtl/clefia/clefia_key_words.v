`default_nettype none

// Which words of the key to add to the outputs of F0 and F1 in a round of a block.
//
// Two rounds in every four have key words in their round keys. Adding such a word to the data one
// round early, and again one round late to cancel it, has the same effect. Every round but the
// first and last then adds exactly one pair of words, and those two add the whitening keys, so one
// multiplexer and one row of XORs serve both purposes.
module clefia_key_words (
    input wire [1:0] round_i,  // Counted in the order of processing.
    input wire whitening_i,
    input wire decrypt_i,
    output wire [1:0] f0_word_o,
    output wire [1:0] f1_word_o
);
  wire lower_half = round_i[0] ^ decrypt_i ^ !whitening_i;

  // By the time a word is cancelled it has moved over to the other F; in decryption it starts there.
  wire cancelling = round_i[1] == round_i[0];
  wire crossed = !whitening_i && cancelling != decrypt_i;

  assign f0_word_o = {lower_half, crossed};
  assign f1_word_o = {lower_half, !crossed};
endmodule

`default_nettype wire
