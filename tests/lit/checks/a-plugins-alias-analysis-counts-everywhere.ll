; DEFINE: %{with} = jlm-opt --load-plugin=$(dirname %wrong-rules)/address-spaces.so %s
; RUN: jlm-opt %s --eval-aliases | grep -x '1 may-alias'
; RUN: %{with} --eval-aliases=analyses | grep -x 'address-spaces: 1 no'
; RUN: jlm-opt %s --passes=split-states --emit=rvsdg | not grep '= split'
; RUN: %{with} --passes=split-states --emit=rvsdg | grep '= split {.p.0} {.q.1}'
; RUN: %{with} -O2 -S | grep 'ret i32 1'
define i32 @f(ptr %p, ptr addrspace(1) %q) {
  store i32 1, ptr %p
  store i32 2, ptr addrspace(1) %q
  %v = load i32, ptr %p
  ret i32 %v
}
