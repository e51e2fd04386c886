; The steps of Camellia on the Z80. DE points at a subkey and HL at the block, in one page. With
; RING set, a key is a ring of 16 bytes, entered at an even byte, whose addresses have bit 4 clear.

; Moves DE past byte `byte` of a subkey.
        .macro  pass byte
        inc     e
        .ifne   RING&byte
        res     4, e
        .endif
        .endm

; Leaves byte `byte` of source ^ subkey, substituted, in A. B is the S-box's page.
        .macro  substitute byte
        ld      a, (de)
        xor     a, (hl)
        pass    byte
        inc     l
        .ifne   S4_BYTES>>byte&1
        rlca
        .endif
        ld      c, a
        ld      a, (bc)
        .ifne   S2_BYTES>>byte&1
        rlca
        .endif
        .ifne   S3_BYTES>>byte&1
        rrca
        .endif
        .endm

        .macro  substitute_into byte, register
        substitute byte
        exx
        ld      register, a
        exx
        .endm

; (HL) ^= A ^ some registers of the other bank.
        .macro  emit one, two, three
        .narg   count
        exx
        xor     a, one
        .ifgt   count-1
        xor     a, two
        .endif
        .ifgt   count-2
        xor     a, three
        .endif
        exx
        xor     a, (hl)
        ld      (hl), a
        .endm

; Readies the next byte down, starting from the sum of all eight t.
        .macro  descend
        dec     l
        ld      a, d
        .endm

; One round: the other half ^= F(the half at HL, the subkey at DE). Returns with HL at the other
; half and DE past the subkey, so that calls can follow one another. Each output of P is the sum of
; all eight t and two or three of them (design paper, section 4.2.6).
        .macro  feistel
        ld      b, #>sazanka_camellia_sbox
        substitute_into 0, b            ; t0 .. t5 go to the other bank.
        substitute_into 1, c
        substitute_into 2, d
        substitute_into 3, e
        substitute_into 4, h
        substitute_into 5, l
        substitute 6
        ex      af, af
        ld      a, (de)
        xor     a, (hl)
        pass    7
        ld      c, a
        ld      a, l
        xor     a, #8
        ld      l, a
        ld      a, (bc)
        ld      c, a                    ; C = t7
        ex      af, af
        ld      b, a                    ; B = t6
        xor     a, c
        exx
        .irp    register, b, c, d, e, h, l
        xor     a, register
        .endm
        exx
        ld      d, a                    ; D = the sum
        xor     a, c
        emit    c, d                    ; y7: t7, t1, t2
        descend
        xor     a, b
        emit    b, c                    ; y6: t6, t0, t1
        descend
        emit    l, b, e                 ; y5: t5, t0, t3
        descend
        emit    h, d, e                 ; y4: t4, t2, t3
        descend
        xor     a, c
        emit    b                       ; y3: t7, t0
        descend
        xor     a, b
        emit    e                       ; y2: t6, t3
        descend
        emit    l, d                    ; y1: t5, t2
        descend
        emit    h, c                    ; y0: t4, t1
        ld      d, h
        .endm

        .macro  masked byte
        ld      a, (de)
        and     a, (hl)
        pass    byte
        .endm

; The first half of FL: lower ^= (upper & the key word at DE) <<< 1.
        .macro  and_step half
        ld      l, #<(half)
        masked  0
        ld      b, a
        inc     l
        masked  1
        ld      c, a
        inc     l
        masked  2
        ex      af, af
        inc     l
        masked  3
        ex      af, af
        ld      d, a
        ex      af, af
        add     a, a
        rl      d
        rl      c
        rl      b
        adc     a, #0
        ld      l, #<(half+7)
        xor     a, (hl)
        ld      (hl), a
        .irp    register, d, c, b
        dec     l
        ld      a, register
        xor     a, (hl)
        ld      (hl), a
        .endm
        ld      d, h
        .endm

        .macro  or_byte byte, register
        ld      a, (de)
        pass    byte
        or      a, register
        xor     a, (hl)
        ld      (hl), a
        .endm

; The second half of FL: upper ^= lower | the key word at DE.
        .macro  or_step half
        ld      l, #<(half)
        ld      bc, (half+4)
        or_byte 0, c
        inc     l
        or_byte 1, b
        inc     l
        ld      bc, (half+6)
        or_byte 2, c
        inc     l
        or_byte 3, b
        .endm

; Adds the 16 bytes at DE to those at HL.
        .macro  add_16_bytes
        at = 0
        .rept   15
        ld      a, (de)
        xor     a, (hl)
        ld      (hl), a
        pass    at
        inc     l
        at = at+1
        .endm
        ld      a, (de)
        xor     a, (hl)
        ld      (hl), a
        .endm

        .macro  exchange_halves
        .irp    word, 0, 2, 4, 6
        ld      hl, (block+word)
        ld      bc, (block+8+word)
        ld      (block+8+word), hl
        ld      (block+word), bc
        .endm
        .endm

        .macro  sigma_round sigma
        ld      de, #sigma
        call    round
        .endm

; KA is four rounds on KL, with KL added again after two.
        .macro  derive_ka
        ld      hl, #key
        ld      de, #ka
        .rept   16
        ldi
        .endm
        ld      l, #<ka
        sigma_round sazanka_camellia_sigma12
        sigma_round sazanka_camellia_sigma12+8
        ld      e, #<key
        call    add_key
        ld      l, #<ka
        sigma_round sazanka_camellia_sigma34
        sigma_round sazanka_camellia_sigma34+8
        .endm
