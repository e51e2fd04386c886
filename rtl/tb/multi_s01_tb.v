`default_nettype none

// Plays a script against a MULTI-S01 core, named by the macro DUT, and fails on the first wrong
// answer, broken handshake or change in the cycle count. The script is the file given as
// +script=FILE. Each line is a word and three hex numbers:
//
//   encrypt  key        Q       R         starts a message
//   decrypt  key        Q       R
//   word     0          input   answer
//   trailer  authentic  input   answer    two of these end a message
//   pace     0          gaps    stalls    the chance, in sixteenths, that each side waits a cycle
//   reset    0          delay   0         that many cycles after the last transfer
//   zero     0          0       0         makes the message's first keystream word zero (not in netlists)
module multi_s01_tb;
  localparam PATIENCE = 10000;

  reg clk = 1'b0, rst_n = 1'b0;
  reg
      start_valid = 1'b0,
      start_decrypt = 1'b0,
      in_valid = 1'b0,
      in_trailer = 1'b0,
      out_ready = 1'b0;
  reg [255:0] key = 256'd0, iv = 256'd0;
  reg [63:0] in_data = 64'd0, redundancy = 64'd0;
  wire start_ready, in_ready, out_valid, out_last, out_authentic;
  wire [63:0] out_data;

  `DUT u_dut (
      .clk_i(clk),
      .rst_ni(rst_n),
      .start_valid_i(start_valid),
      .start_ready_o(start_ready),
      .start_decrypt_i(start_decrypt),
      .key_i(key),
      .iv_i(iv),
      .in_valid_i(in_valid),
      .in_ready_o(in_ready),
      .in_trailer_i(in_trailer),
      .in_data_i(in_data),
      .redundancy_i(redundancy),
      .out_valid_o(out_valid),
      .out_ready_i(out_ready),
      .out_last_o(out_last),
      .out_authentic_o(out_authentic),
      .out_data_o(out_data)
  );

  always #5 clk = !clk;

  // The monitor. Setup lasts from the start of a message until its first word is taken.
  localparam INTERVAL = 0, SETUP = 1;

  integer now = 0, last_event = 0, sent = 0, received = 0, checked = 0, gaps = 0, stalls = 0;
  integer timing[0:2];
  reg [65:0] answer, answers[0:3];
  reg open = 1'b0, opening = 1'b0, decrypting = 1'b0, shown = 1'b0, forced = 1'b0;

  task measure(input integer what);
    begin
      if (timing[what] < 0) timing[what] = now - last_event;
      if (timing[what] != now - last_event)
        $fatal(1, "timing %0d was %0d cycles and is now %0d", what, timing[what], now - last_event);
    end
  endtask

  always @(posedge clk) begin
    now = now + 1;
    out_ready <= ($random & 15) >= stalls;
    if (now - last_event > PATIENCE) $fatal(1, "the core hangs");

    if (!rst_n) begin
      received = sent;
      {open, shown} = 2'b00;
    end else begin
      if (^{start_ready, in_ready, out_valid} === 1'bx) $fatal(1, "a handshake output is unknown");
      if (in_ready && !open) $fatal(1, "ready for a word outside a message");
      if (shown && !out_valid) $fatal(1, "a result was withdrawn");

      if (out_valid) begin
        if (received == sent) $fatal(1, "a result without a word");
        if ({out_last, out_authentic, out_data} !== answers[received%4])
          $fatal(
              1,
              "wrong answer for word %0d: %h, not %h",
              received,
              {
                out_last, out_authentic, out_data
              },
              answers[received%4]
          );
        shown = !out_ready;
        received = received + out_ready;
        checked = checked + out_ready;
      end

      if (in_valid && in_ready) begin
        if (gaps == 0 && stalls == 0 && !forced) measure(opening ? SETUP + decrypting : INTERVAL);
        answers[sent%4] = answer;
        sent = sent + 1;
        {open, opening, forced} = {!answer[65], 2'b00};
        last_event = now;
      end

      if (start_valid && start_ready) begin
        {open, opening, decrypting} = {2'b11, start_decrypt};
        last_event = now;
        {start_valid, start_decrypt, key, iv} <= ~{start_valid, start_decrypt, key, iv};
      end
    end
  end

  // The driver, which acts on falling edges.
  reg [8*256-1:0] path;
  reg [8*8-1:0] command;
  reg [255:0] first, second, third;
  reg [63:0] message_redundancy;
  reg ending = 1'b0;
  integer script, fields, target;

  task drain;
    while (received != sent) @(negedge clk);
  endtask

  task send_word;
    begin
      while (($random & 15) < gaps) @(negedge clk);
      {in_valid, in_trailer, in_data} = {1'b1, command == "trailer", second[63:0]};
      redundancy = ending ? message_redundancy : ~message_redundancy;
      answer = {ending, first[0], third[63:0]};
      ending = in_trailer && !ending;
      target = sent + 1;
      while (sent != target) @(negedge clk);
      {in_valid, in_trailer, in_data} = ~{in_valid, in_trailer, in_data};
    end
  endtask

  task reset;
    begin
      {rst_n, start_valid, ending} = 3'b000;
      @(negedge clk) rst_n = 1'b1;
    end
  endtask

  initial begin
    for (target = 0; target < 3; target = target + 1) timing[target] = -1;
    if (!$value$plusargs("script=%s", path)) $fatal(1, "give +script=FILE");
    script = $fopen(path, "r");
    if (script == 0) $fatal(1, "cannot open %0s", path);
    @(posedge clk) reset;

    fields = $fscanf(script, "%s %h %h %h", command, first, second, third);
    while (fields == 4) begin
      case (command)
        "encrypt", "decrypt": begin
          while (($random & 15) < gaps) @(negedge clk);
          {start_valid, start_decrypt, key, iv} = {1'b1, command == "decrypt", first, second};
          message_redundancy = third[63:0];
        end
        "word", "trailer": send_word;
        "pace": begin
          drain;
          gaps = second;
          stalls = third;
          @(negedge clk);
        end
        "reset": begin
          repeat (second) @(negedge clk);
          reset;
        end
`ifndef NETLIST
"zero": begin
          while (!u_dut.u_core.keystream_valid) @(negedge clk);
          forced = 1'b1;
          force u_dut.u_core.keystream = 64'd0;
          @(negedge clk) release u_dut.u_core.keystream;
        end
`endif
        default: $fatal(1, "unknown command %0s", command);
      endcase
      fields = $fscanf(script, "%s %h %h %h", command, first, second, third);
    end
    if (fields > 0 || sent == 0) $fatal(1, "the script is empty or has a bad line");

    drain;
    repeat (3) @(negedge clk);
    $display("timing key_bits=256 interval=%0d setup=%0d decrypt_setup=%0d", timing[INTERVAL],
             timing[SETUP], timing[SETUP+1]);
    $display("passed %0d", checked);
    $finish;
  end
endmodule

`default_nettype wire
