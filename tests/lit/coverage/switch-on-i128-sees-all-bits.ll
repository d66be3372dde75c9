; RUN: %jlm -O1 --shuffle=1 %s | %run lli
define i32 @classify(i128 %x) {
  switch i128 %x, label %other [
    i128 1, label %low
    i128 u0x10000000000000001, label %high
  ]
low:
  ret i32 1
high:
  ret i32 10
other:
  ret i32 100
}

define i32 @main() {
  %a = call i32 @classify(i128 1)
  %b = call i32 @classify(i128 u0x10000000000000001)
  %c = call i32 @classify(i128 u0x20000000000000001)
  %ab = add i32 %a, %b
  %abc = add i32 %ab, %c
  %status = sub i32 %abc, 111
  ret i32 %status
}
