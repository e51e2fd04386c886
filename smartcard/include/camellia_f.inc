; What Camellia's F-function looks like on any accumulator machine. Bytes count from 0.

; Bit i is set if byte i goes through that S-box: s2 = s1 <<< 1, s3 = s1 >>> 1, s4(x) = s1(x <<< 1).
        S2_BYTES = 0x12
        S3_BYTES = 0x24
        S4_BYTES = 0x48

; The P-function as one running sum (design paper, section 4.2.6). The accumulator starts as
; t0 ^ t3. Each `p_step target, out, ...` adds three more t to it, then adds it to byte `out`.
        .macro  p_chain target
        p_step  target, 7, 4, 5, 6
        p_step  target, 3, 0, 1, 2
        p_step  target, 6, 1, 6, 7
        p_step  target, 2, 0, 1, 3
        p_step  target, 5, 0, 5, 6
        p_step  target, 1, 0, 2, 3
        p_step  target, 4, 3, 4, 5
        p_step  target, 0, 1, 2, 3
        .endm
