; Rijndael-128 encryption at its fastest, with a table for doubling.

        DOUBLE_BY_TABLE = 1
        .include "platform.inc"
        .include "rijndael.inc"

        variables
block:  .ds     16
key:    .ds     16
ram_end:

        routine rijndael128_encrypt
        .include "rijndael128.inc"
