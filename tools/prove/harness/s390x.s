# See meanings.py. The state is 16 words, 32 vectors, the condition code, and memory.

.machine z14
.set flags, 16 * 8 + 32 * 16

.macro transfer call, file
    lghi %r2, \file
    larl %r3, state
    lghi %r4, STATE_BYTES
    svc \call
.endm

.macro before
    lghi %r5, SAMPLES
1:  stgrl %r5, count
    transfer 3, 0
    vlm %v0, %v15, 128(%r3)
    vlm %v16, %v31, 384(%r3)
    lg %r0, flags(%r3)
    spm %r0
    lmg %r0, %r15, 0(%r3)
.endm

.macro after
    stgrl %r15, state + 15 * 8
    larl %r15, state
    stmg %r0, %r14, 0(%r15)
    vstm %v0, %v15, 128(%r15)
    vstm %v16, %v31, 384(%r15)
    ipm %r0
    stg %r0, flags(%r15)
    transfer 4, 1
    lgrl %r5, count
    brctg %r5, 1b
.endm

.macro exit
    lghi %r2, 0
    svc 1
.endm

.bss
.balign 8
state: .space STATE_BYTES
count: .space 8
