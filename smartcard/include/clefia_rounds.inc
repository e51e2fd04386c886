; What CLEFIA-128's rounds look like on any byte machine.
;
; A round is named by the offset of its 8 bytes in the table of constants. Bit 3 of the offset picks
; the half of L that the round adds to them, and bit 4 says whether it adds that half of K too.
        FIRST_ROUND = 96
        LAST_ROUND = 232

; M0 and M1 have one shape. With s the sum of the inputs t0 .. t3:
;
;       e = 2 * (t[near] ^ t3 ^ m * (t[far] ^ t3))
;       y0 = t0 ^ e                             y[near] = t[near] ^ e ^ 2s
;       y3 = t3 ^ e ^ 2s ^ 2ms                  y[far]  = t[far]  ^ e ^ 2ms
;
; M0 has near = 1, far = 2, m = 2, and M1 has near = 2, far = 1, m = 4: ten doublings a round.
