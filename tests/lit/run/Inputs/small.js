function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
var numbers = [];
for (var i = 10; i > 0; --i) numbers.push(fib(i));
print(numbers.sort(function (a, b) { return a - b; }));
print(JSON.stringify({root: Math.sqrt(2), words: "to be or not".replace(/(\w+) (\w+)/g, "$2 $1").split(" ")}));
try { new Array(-1); } catch (error) { print(error.name); }
