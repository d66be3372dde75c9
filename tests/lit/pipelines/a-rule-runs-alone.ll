; RUN: %jlm --passes=NormalizeStoreStore --emit=rvsdg %s | FileCheck %s --check-prefix=STORE
; RUN: %jlm --passes=equal-node --emit=rvsdg %s | FileCheck %s --check-prefix=EQUAL
; RUN: %jlm --passes=NormalizeStoreStore --disable=NormalizeStoreStore --emit=rvsdg %s \
; RUN:   | FileCheck %s --check-prefix=OFF
; A later pass still looks at every node.
; RUN: %jlm --passes=NormalizeStoreStore,simplify %s | FileCheck %s --check-prefix=LATER

; The sums are neither folded nor merged, and the one that has become dead stays.
; STORE-NOT: store
; STORE: add
; STORE-NOT: store
; STORE: add
; STORE-COUNT-1: store
; STORE-NOT: store

; EQUAL-COUNT-1: add
; EQUAL-NOT: add
; EQUAL-COUNT-2: store

; OFF-COUNT-2: store

; LATER-NOT: add
; LATER: store i32 %x
define void @f(ptr %p, i32 %x) {
  %first = add i32 %x, 0
  %second = add i32 %x, 0
  store i32 %first, ptr %p
  store i32 %second, ptr %p
  ret void
}
