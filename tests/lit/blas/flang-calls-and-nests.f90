! REQUIRES: flang-22
! RUN: flang-22 -O0 -S -emit-llvm -o - %s | %jlm --raise-blas -S | FileCheck %s

! CHECK-LABEL: @small_(
! CHECK-NOT: dgemm
! CHECK: ret void
subroutine small(a, b, c)
  double precision a(4, 4), b(4, 4), c(4, 4)
  call dgemm('No transpose', 'T', 4, 4, 4, 1d0, a, 4, b, 4, 0d0, c, 4)
end

! CHECK-LABEL: @nest_(
! CHECK: call void @cblas_dgemm
subroutine nest(n, a, b, c)
  double precision a(n, n), b(n, n), c(n, n)
  do j = 1, n
    do k = 1, n
      do i = 1, n
        c(i, j) = c(i, j) + a(i, k) * b(k, j)
      end do
    end do
  end do
end
