; RUN: jlm-opt -O0 --emit=json --annotate=values,memory,frequencies %s | python3 -m json.tool --compact \
; RUN:   | FileCheck %s

; CHECK: "opcode":"constant","flags":[],"constant":[1,-2]
; CHECK-SAME: "name":"table","linkage":"private"
@table = private constant [2 x i16] [i16 1, i16 -2]

declare i32 @reads(ptr) memory(argmem: read) nounwind willreturn

; CHECK-SAME: "name":"f","demangled":"f","node":{{[0-9]+}},"linkage":"weak_odr"
; CHECK-SAME: "entryCount":1
; CHECK-DAG: "opcode":"load","flags":["volatile"],"alignment":2
; CHECK-DAG: "opcode":"store","flags":["atomic","volatile"],"alignment":8
; CHECK-DAG: "opcode":"symbol","flags":[],"symbol":"table"
; CHECK-DAG: "opcode":"add","flags":["nuw","nsw"]
; CHECK-DAG: "opcode":"icmp","flags":[],"facts":["always true"],"predicate":"ult","always":true
; CHECK-DAG: "callee":"reads","effects":{"reads":true,"writes":false,"unwinds":false,"observable":false,"argumentsOnly":true}
; CHECK-DAG: "opcode":"call","flags":["tail"]
; CHECK-DAG: "opcode":"gamma","flags":[],"selector":{"cases":{{\[\[}}3,1]],"default":0}
; CHECK-DAG: "opcode":"constant","flags":[],"constant":0.5
; CHECK-DAG: "opcode":"constant","flags":[],"constant":"18446744073709551616"
; CHECK-DAG: "name":"low","signedRange":[0,7],"unsignedRange":[0,7],"knownZeros":65528,"knownOnes":0
define weak_odr i32 @f(ptr %p) {
  %entry = load volatile i16, ptr @table, align 2
  %low = and i16 %entry, 7
  %next = add nuw nsw i16 %low, 1
  %small = icmp ult i16 %low, 8
  store i1 %small, ptr %p
  store atomic volatile i16 %low, ptr %p seq_cst, align 8
  %read = tail call i32 @reads(ptr %p)
  switch i16 %next, label %end [ i16 3, label %three ]
three:
  store volatile double 0.5, ptr %p
  store volatile i128 18446744073709551616, ptr %p
  br label %end
end:
  ret i32 %read
}
