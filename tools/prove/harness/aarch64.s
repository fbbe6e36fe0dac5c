// See meanings.py. The state is 31 words, the stack pointer, the flags, and memory.

.macro each_register_from_x1 operation
    .irp i, 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
        \operation x\i, [x0, 8 * \i]
    .endr
.endm

.macro transfer call, file
    mov x8, \call
    mov x0, \file
    adrp x1, state
    mov x2, STATE_BYTES
    svc 0
.endm

.macro before
    mov x3, SAMPLES
1:  adrp x0, state
    str x3, [x0, STATE_BYTES]
    transfer 63, 0
    adrp x0, state
    ldp x1, x2, [x0, 8 * 31]
    mov sp, x1
    msr nzcv, x2
    each_register_from_x1 ldr
    ldr x0, [x0]
.endm

// Nothing here uses the thread pointer, so x0 can wait in it.
.macro after
    msr tpidr_el0, x0
    adrp x0, state
    each_register_from_x1 str
    mrs x1, tpidr_el0
    str x1, [x0]
    mov x1, sp
    mrs x2, nzcv
    stp x1, x2, [x0, 8 * 31]
    transfer 64, 1
    ldr x3, [x1, STATE_BYTES]
    subs x3, x3, 1
    b.ne 1b
.endm

.macro exit
    mov x8, 93
    mov x0, 0
    svc 0
.endm

.bss
state: .space STATE_BYTES + 8
