// REQUIRES: rustc
// RUN: rustc -g -O -C no-prepopulate-passes --crate-type=lib --emit=llvm-bc %s -o %t.bc
// RUN: %jlm -O1 --shuffle=1 %t.bc | FileCheck %s
// RUN: rustc -g -O --crate-type=lib --emit=llvm-bc %s -o %t.bc
// RUN: %jlm -O1 --shuffle=1 %t.bc | llc -o /dev/null
// CHECK: define {{.*}} @sum_while_positive
// CHECK: landingpad
#[no_mangle]
pub fn sum_while_positive(numbers: Vec<i64>, weigh: fn(i64) -> Option<i64>) -> Option<i64> {
    let mut sum = 0;
    for &number in numbers.iter().take_while(|&&number| number > 0) {
        sum += weigh(number)?;
    }
    Some(sum)
}
