; Adds one row to the aggregates of a group, as a database engine would generate it: the count, sum,
; sum of squares, least, greatest and checksum of the values that pass a filter.

%State = type { i64, i64, i64, i64, i64, i64 }

define void @reduce(ptr dereferenceable(48) %state, i64 %value) {
  %isNull = icmp eq i64 %value, 0
  br i1 %isNull, label %done, label %update

update:
  %count = load i64, ptr %state
  %newCount = add i64 %count, 1
  store i64 %newCount, ptr %state

  %sumAt = getelementptr i64, ptr %state, i64 1
  %sum = load i64, ptr %sumAt
  %newSum = add i64 %sum, %value
  store i64 %newSum, ptr %sumAt

  %squaresAt = getelementptr i64, ptr %state, i64 2
  %squares = load i64, ptr %squaresAt
  %square = mul i64 %value, %value
  %newSquares = add i64 %squares, %square
  store i64 %newSquares, ptr %squaresAt

  %leastAt = getelementptr i64, ptr %state, i64 3
  %least = load i64, ptr %leastAt
  %isLess = icmp slt i64 %value, %least
  %newLeast = select i1 %isLess, i64 %value, i64 %least
  store i64 %newLeast, ptr %leastAt

  %greatestAt = getelementptr i64, ptr %state, i64 4
  %greatest = load i64, ptr %greatestAt
  %isGreater = icmp sgt i64 %value, %greatest
  %newGreatest = select i1 %isGreater, i64 %value, i64 %greatest
  store i64 %newGreatest, ptr %greatestAt

  %checksumAt = getelementptr i64, ptr %state, i64 5
  %checksum = load i64, ptr %checksumAt
  %scaled = mul i64 %checksum, 31
  %high = lshr i64 %square, 3
  %newChecksum = xor i64 %scaled, %high
  store i64 %newChecksum, ptr %checksumAt
  br label %done

done:
  ret void
}
