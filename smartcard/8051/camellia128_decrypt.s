; Camellia-128 decryption. Every rotation is to the right, and the key is unchanged on return.

        STEP = -1
        .include "platform.inc"
        .include "camellia_f.inc"
        .include "camellia.inc"

        routine camellia128_decrypt
        derive_ka
        lcall   rotate_ka_17
        mov     r0, #ka
        lcall   add_key                 ; kw3, kw4 = KA <<< 111
        lcall   rotate_kl_17
        lcall   two_rounds              ; k18, k17 = KL <<< 111
        lcall   rotate_ka_17
        lcall   two_rounds              ; k16, k15 = KA <<< 94
        lcall   rotate_kl_17
        lcall   two_rounds              ; k14, k13 = KL <<< 94
        lcall   rotate_kl_17
        lcall   fl_layer                ; ke4, ke3 = KL <<< 77
        lcall   rotate_ka_17
        lcall   rotate_ka_17
        lcall   two_rounds              ; k12, k11 = KA <<< 60
        lcall   rotate_kl_17
        setb    c
        lcall   left_round              ; k10 = lower half of KL <<< 60
        lcall   rotate_ka_15
        mov     r0, #ka+7
        lcall   right_round             ; k9 = upper half of KA <<< 45
        lcall   rotate_kl_15
        lcall   two_rounds              ; k8, k7 = KL <<< 45
        lcall   rotate_ka_15
        lcall   fl_layer                ; ke2, ke1 = KA <<< 30
        lcall   rotate_ka_15
        lcall   two_rounds              ; k6, k5 = KA <<< 15
        lcall   rotate_kl_15
        lcall   rotate_15
        lcall   two_rounds              ; k4, k3 = KL <<< 15
        lcall   rotate_ka_15
        lcall   two_rounds              ; k2, k1 = KA
        exchange_halves
        lcall   rotate_kl_15
        ljmp    add_kl                  ; kw1, kw2 = KL

        subroutines
