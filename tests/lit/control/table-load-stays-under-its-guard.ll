; RUN: %jlm -O2 %s | %link -o %t
; RUN: %run %t
; RUN: %jlm --passes=normalize,switch-tables,normalize,if-convert %s | %link -o %t
; RUN: %run %t
; Under the guard, the table's index needs no bound of its own.

define i32 @pick(i32 %raw) {
entry:
  %x = freeze i32 %raw
  %small = icmp ult i32 %x, 4
  br i1 %small, label %choose, label %done
choose:
  switch i32 %x, label %other [ i32 0, label %a
                                i32 1, label %b
                                i32 2, label %c
                                i32 3, label %d ]
a:
  br label %chosen
b:
  br label %chosen
c:
  br label %chosen
d:
  br label %chosen
other:
  br label %chosen
chosen:
  %v = phi i32 [ 7, %a ], [ 3, %b ], [ 9, %c ], [ 4, %d ], [ 1, %other ]
  br label %done
done:
  %r = phi i32 [ %v, %chosen ], [ 0, %entry ]
  ret i32 %r
}

@far = global i32 2000000000
@pointer = global ptr @pick

define i32 @main() {
  %x = load volatile i32, ptr @far
  %f = load volatile ptr, ptr @pointer
  %r = call i32 %f(i32 %x)
  ret i32 %r
}
