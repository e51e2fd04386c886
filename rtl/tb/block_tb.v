`default_nettype none

// Plays a script against any block cipher core, named by the macro DUT, and fails on the first
// wrong answer, broken handshake or change in the cycle count. The script is the file given as
// +script=FILE. Each line is a word and three hex numbers:
//
//   key      size   key     0         offered at once, even while blocks are under way
//   encrypt  0      block   answer
//   decrypt  0      block   answer
//   pace     0      gaps    stalls    the chance, in sixteenths, that each side waits a cycle
//   reset    0      delay   0         that many cycles after the last block was taken
//
// With +key_held, the key stays on its port, and changes only when no block is under way.
module block_tb;
  localparam PATIENCE = 5000;

  reg clk = 1'b0, rst_n = 1'b0;
  reg key_valid = 1'b0, in_valid = 1'b0, in_decrypt = 1'b0, out_ready = 1'b0;
  reg [1:0] key_size = 2'd0;
  reg [255:0] key = 256'd0;
  reg [127:0] in_data = 128'd0, answer;
  wire key_ready, in_ready, out_valid;
  wire [127:0] out_data;

  `DUT u_dut (
      .clk_i(clk),
      .rst_ni(rst_n),
      .key_valid_i(key_valid),
      .key_ready_o(key_ready),
      .key_size_i(key_size),
      .key_i(key),
      .in_valid_i(in_valid),
      .in_ready_o(in_ready),
      .in_decrypt_i(in_decrypt),
      .in_data_i(in_data),
      .out_valid_o(out_valid),
      .out_ready_i(out_ready),
      .out_data_o(out_data)
  );

  always #5 clk = !clk;

  // The monitor.
  localparam LATENCY = 0, INTERVAL = 1, SETUP = 2;

  integer now = 0, last_event = 0, sent = 0, received = 0, checked = 0, gaps = 0, stalls = 0;
  integer key_time = -1, block_time = -1, size_in_use = 0;
  integer sent_at[0:63], timing[0:8];
  reg [127:0] answers[0:63];
  reg keyed = 1'b0, shown = 1'b0, key_held;

  task measure(input integer what, input integer cycles);
    begin
      if (timing[3*size_in_use+what] < 0) timing[3*size_in_use+what] = cycles;
      if (timing[3*size_in_use+what] != cycles)
        $fatal(
            1, "timing %0d was %0d cycles and is now %0d", what, timing[3*size_in_use+what], cycles
        );
    end
  endtask

  always @(posedge clk) begin
    now = now + 1;
    out_ready <= ($random & 15) >= stalls;
    if (now - last_event > PATIENCE) $fatal(1, "the core hangs");

    if (!rst_n) begin
      received = sent;
      {keyed, shown} = 2'b00;
      key_time = -1;
      block_time = -1;
    end else begin
      if (^{key_ready, in_ready, out_valid} === 1'bx) $fatal(1, "a handshake output is unknown");
      if (in_ready && !keyed) $fatal(1, "ready for a block without a key");
      if (shown && !out_valid) $fatal(1, "a result was withdrawn");

      if (out_valid) begin
        if (received == sent) $fatal(1, "a result without a block");
        if (out_data !== answers[received%64])
          $fatal(
              1, "wrong answer for block %0d: %h, not %h", received, out_data, answers[received%64]
          );
        if (stalls == 0 && !shown) measure(LATENCY, now - 1 - sent_at[received%64]);
        shown = !out_ready;
        received = received + out_ready;
        checked = checked + out_ready;
      end

      if (in_ready && key_time >= 0) begin
        measure(SETUP, now - 1 - key_time);
        key_time = -1;
      end

      if (in_valid && in_ready) begin
        if (gaps == 0 && stalls == 0 && block_time >= 0) measure(INTERVAL, now - block_time);
        answers[sent%64] = answer;
        sent_at[sent%64] = now;
        sent = sent + 1;
        block_time = now;
        last_event = now;
      end

      if (key_valid && key_ready) begin
        keyed = 1'b1;
        size_in_use = key_size;
        key_time = now;
        block_time = -1;
        last_event = now;
        key_valid <= 1'b0;
        if (!key_held) {key_size, key} <= ~{key_size, key};
      end
    end
  end

  // The driver, which acts on falling edges.
  reg [8*256-1:0] path;
  reg [8*8-1:0] command;
  reg [255:0] first, second, third;
  integer script, fields, target, size;

  task drain;
    while (received != sent || key_valid) @(negedge clk);
  endtask

  task send_block;
    begin
      while (($random & 15) < gaps) @(negedge clk);
      {in_valid, in_decrypt, in_data, answer} = {
        1'b1, command == "decrypt", second[127:0], third[127:0]
      };
      target = sent + 1;
      while (sent != target) @(negedge clk);
      {in_valid, in_decrypt, in_data} = ~{in_valid, in_decrypt, in_data};
    end
  endtask

  task reset;
    begin
      {rst_n, key_valid} = 2'b00;
      @(negedge clk) rst_n = 1'b1;
      repeat (3) @(negedge clk);
    end
  endtask

  initial begin
    for (size = 0; size < 9; size = size + 1) timing[size] = -1;
    key_held = $test$plusargs("key_held");
    if (!$value$plusargs("script=%s", path)) $fatal(1, "give +script=FILE");
    script = $fopen(path, "r");
    if (script == 0) $fatal(1, "cannot open %0s", path);
    @(posedge clk) reset;

    fields = $fscanf(script, "%s %h %h %h", command, first, second, third);
    while (fields == 4) begin
      case (command)
        "key": begin
          if (key_held) drain;
          while (key_valid) @(negedge clk);
          key_time = -1;
          {key_valid, key_size, key} = {1'b1, first[1:0], second};
        end
        "encrypt", "decrypt": send_block;
        "pace": begin
          drain;
          gaps = second;
          stalls = third;
          block_time = -1;
          @(negedge clk);
        end
        "reset": begin
          repeat (second) @(negedge clk);
          reset;
        end
        default: $fatal(1, "unknown command %0s", command);
      endcase
      fields = $fscanf(script, "%s %h %h %h", command, first, second, third);
    end
    if (fields > 0 || sent == 0) $fatal(1, "the script is empty or has a bad line");

    drain;
    repeat (3) @(negedge clk);
    for (size = 0; size < 3; size = size + 1) begin
      if (timing[3*size+LATENCY] >= 0)
        $display(
            "timing key_bits=%0d latency=%0d interval=%0d setup=%0d",
            128 + 64 * size,
            timing[3*size+LATENCY],
            timing[3*size+INTERVAL],
            timing[3*size+SETUP]
        );
    end
    $display("passed %0d", checked);
    $finish;
  end
endmodule

`default_nettype wire
