; Has work for promote-locals, for a store rule and for an arithmetic rule.
define i32 @sample(ptr %out, i32 %x) {
  %local = alloca i32
  store i32 %x, ptr %local
  store i32 1, ptr %out
  store i32 2, ptr %out
  %value = load i32, ptr %local
  %sum = add i32 %value, 0
  ret i32 %sum
}
