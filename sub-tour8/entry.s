# A knight's tour of 8x8 for Hugi Size Coding Compo 23: a 45-byte MS-DOS .COM file.
#
# Depth-first search with backtracking. A square is a word, X in the low byte and Y in the high
# byte, and the path is the stack. Once it holds 64 squares the stack is the output as it stands:
# the last square comes first, and a tour read backwards is a tour.
#
# There is no board, no move table and no other state. The candidates for the next step are all
# the squares, counted down from the path's head and round again. When the count comes back to the
# head, the head is popped, and the same count carries on for the square before it.
#
# One multiplication recognises a knight's move. A step of (u, v) is the difference u + 256v, whose
# square modulo 65536 has u*u in the low byte and 2uv in the high byte. Knights have 2uv = 4 or -4.
#
# Needs at entry: BX = 0, CX = 00FF, SI = 0100, DI = FFFE, DS = ES = SS, and SP = FFFE as DOS sets
# it. The path grows down from FFFC, so with n squares SP is FFFE - 2n.

.pushsection .dos, "ax"
.code16

    cld                     # Scans run upwards, from the head of the path to its start.
    xchg ax, si             # Start on (0, 1). From most other squares this order is far too slow.

.Lvisit:                    # AX = candidate, DI = SP, CX = 127 to 255: more words than the path.
    repne scasw             # Look for the candidate. DI ends one word past the match.
    inc di                  # A match in the path leaves DI negative. Past the path DI has wrapped
    js .Lnext               # round to 0, so whatever the scan meets there does not count.
    push ax                 # Not visited yet: the candidate becomes the head.

.Lnext:
    dec ax                  # Count down. X = 0 borrows from Y,
    and ax, 0x0707          # and both wrap round to 7.
    mov di, sp              # DI points at the head.
    mov cx, ax              # Keep the candidate.
    sub ax, word ptr [di]   # AX = u + 256v, the step from the head to the candidate.
    jnz .Lknight            # Zero means that all 63 other squares have been tried:
    pop cx                  # backtrack. The zero step then fails the test below.

.Lknight:
    imul ax                 # AH = 2uv, AL = u*u.
    add ax, 0x04FE          # AH = 2uv + 4, plus a carry in bit 0. AL = u*u - 2.
    and ah, 0xF6            # Drop bits 0 and 3: zero only if 2uv + 4 is 0 or 8.
    xchg ax, cx             # AX = candidate. For a knight CH = 0, and CL = 2 or -1.
    jnz .Lnext              # Not a knight's move.

    mov dx, sp              # DL = -2 - 2n: -4 to -128, until it wraps to +126 at 64 squares.
    add cl, dl              # One sum is the scan's length, the depth test and the output's length.
    jl .Lvisit              # The signed sum is negative while the path is short of 64 squares.

    # The search ends on (7, 7), and the first move counted from there has u = -2.
    # So CX = 2 + 126 = 128 bytes, and DX points at them.
    inc bx                  # Handle 1, standard output.
    mov ah, 0x40            # Write to a handle, which passes bytes 0 to 7 through unchanged.
    int 0x21                # Call DOS.
    int 0x20                # Exit. RET would jump to the head of the path.

.code64
.popsection
