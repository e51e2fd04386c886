; Opens a routine and publishes where its operands lie. The module defines `block` and `key`, and
; brackets all of its RAM with `ram` and `ram_end`.
        .macro  routine name
        code_area
_sazanka_'name'_block == block
_sazanka_'name'_key == key
_sazanka_'name'_ram == ram
_sazanka_'name'_ram_end == ram_end
_sazanka_'name'_core::
        .endm
