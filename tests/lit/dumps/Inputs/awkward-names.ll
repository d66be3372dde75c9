; Every name and string here would break out of some format that did not escape it.
source_filename = "<img src=x>\FF.c"

%"<td>&amp;\22" = type { i32 }

@"\22 -> x; \5CN" = constant [16 x i8] c"</script>\22\5C\0A\FF\00<!"

declare void @"<!--<script>"(ptr, ptr)

define i32 @"</script><img src=x onerror=alert(1)>"(i32 %"a\22b\5Cc\0Ad\FFe") {
  %"<b>" = alloca %"<td>&amp;\22"
  call void @"<!--<script>"(ptr %"<b>", ptr @"\22 -> x; \5CN")
  call void asm sideeffect "</script>\0A\22", ""()
  %"]]>\5CG" = add i32 %"a\22b\5Cc\0Ad\FFe", 1
  ret i32 %"]]>\5CG"
}

define void @"gr\C3\B6\C3\9Fe\0A\FF\22\5C"() {
  ret void
}
