; Rijndael-128 encryption with the S-box as its only table.

        DOUBLE_BY_TABLE = 0
        .include "platform.inc"
        .include "rijndael.inc"

        variables
block:  .ds     16
key:    .ds     16
ram_end:

        routine rijndael128_encrypt_small
        .include "rijndael128.inc"
