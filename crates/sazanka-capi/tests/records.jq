# Flattens known answers into the lines that support.h reads. Run with --raw-output.
.[]
| if has("round_inputs") then .cipher = "clefia" | .mode = "ecb" else . end
| [.cipher, .mode, .repeat // 1, .iterations // 1]
  + ([.key, .iv, .aad, .plaintext, .ciphertext] | map("x" + (. // "")))
| map(tostring)
| join(" ")
