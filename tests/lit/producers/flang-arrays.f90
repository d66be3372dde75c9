! REQUIRES: flang-22
! RUN: flang-22 -g -c -emit-llvm %s -o %t.bc
! RUN: %jlm -O1 --shuffle=1 %t.bc | %link -o %t
! RUN: %run %t
integer(c_int) function main() bind(c)
  use iso_c_binding
  integer :: i, squares(10)
  do i = 1, 10
    squares(i) = i * i
  end do
  where (squares > 50) squares = 0
  main = squares(7) + squares(8) - 49
end function
