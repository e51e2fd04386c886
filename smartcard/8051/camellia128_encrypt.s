; Camellia-128 encryption. KL turns full circle, so the key is unchanged on return.

        STEP = 1
        .include "platform.inc"
        .include "camellia_f.inc"
        .include "camellia.inc"

        routine camellia128_encrypt
        derive_ka
        lcall   add_kl                  ; kw1, kw2 = KL
        mov     r0, #ka
        lcall   two_rounds              ; k1, k2 = KA
        lcall   rotate_kl_15
        lcall   two_rounds              ; k3, k4 = KL <<< 15
        lcall   rotate_ka_15
        lcall   two_rounds              ; k5, k6 = KA <<< 15
        lcall   rotate_ka_15
        lcall   fl_layer                ; ke1, ke2 = KA <<< 30
        lcall   rotate_kl_15
        lcall   rotate_15
        lcall   two_rounds              ; k7, k8 = KL <<< 45
        lcall   rotate_ka_15
        setb    c
        lcall   left_round              ; k9 = upper half of KA <<< 45
        lcall   rotate_kl_15
        mov     r0, #key+8
        lcall   right_round             ; k10 = lower half of KL <<< 60
        lcall   rotate_ka_15
        lcall   two_rounds              ; k11, k12 = KA <<< 60
        lcall   rotate_kl_17
        lcall   fl_layer                ; ke3, ke4 = KL <<< 77
        lcall   rotate_kl_17
        lcall   two_rounds              ; k13, k14 = KL <<< 94
        lcall   rotate_ka_17
        lcall   rotate_ka_17
        lcall   two_rounds              ; k15, k16 = KA <<< 94
        lcall   rotate_kl_17
        lcall   two_rounds              ; k17, k18 = KL <<< 111
        exchange_halves
        lcall   rotate_ka_17
        lcall   add_key                 ; kw3, kw4 = KA <<< 111
        ljmp    rotate_kl_17

        subroutines
