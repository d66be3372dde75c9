; Code is hot from a count of 100, and cold up to 1.

!llvm.module.flags = !{!90}
!90 = !{i32 1, !"ProfileSummary", !{!{!"ProfileFormat", !"InstrProf"}, !{!"TotalCount", i64 1000000},
  !{!"MaxCount", i64 100000}, !{!"MaxInternalCount", i64 100000}, !{!"MaxFunctionCount", i64 10000},
  !{!"NumCounts", i64 10}, !{!"NumFunctions", i64 3},
  !{!"DetailedSummary", !{!{i32 990000, i64 100, i32 5}, !{i32 999999, i64 1, i32 9}}}}}
