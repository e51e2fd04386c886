; The body of Rijndael-128 encryption. The key becomes the last round key.

        add_key
        mov     dptr, #sazanka_rijndael_sbox
        mov     r1, #0x01
round:  sub_shift
        cjne    r1, #0x36, mix
        ljmp    keying                  ; The tenth round does not mix.
mix:    mix_columns
keying: next_key 4, 1
        next_constant
        cjne    a, #0x6c, again
        ret
again:  ljmp    round
