// Calls, objects, arrays, strings and the collector, in about equal parts.

function fibonacci(n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
print(fibonacci(27));

function Tree(depth) {
  this.left = depth ? new Tree(depth - 1) : null;
  this.right = depth ? new Tree(depth - 1) : null;
}
Tree.prototype.size = function () {
  return this.left ? 1 + this.left.size() + this.right.size() : 1;
};
var nodes = 0;
for (var round = 0; round < 40; ++round) nodes += new Tree(10).size();
print(nodes);

function countPrimes(limit) {
  var crossed = [], count = 0;
  for (var i = 0; i < limit; ++i) crossed[i] = false;
  for (i = 2; i < limit; ++i) {
    if (crossed[i]) continue;
    ++count;
    for (var j = i * i; j < limit; j += i) crossed[j] = true;
  }
  return count;
}
print(countPrimes(300000));

function countWords(lines) {
  var seed = 1, counts = {};
  for (var line = 0; line < lines; ++line) {
    var words = [];
    while (words.length < 10) words.push((seed = seed * 48271 % 2147483647).toString(36));
    var text = words.sort().join(" ").replace(/(\d+)([a-z])/g, "$2");
    JSON.parse(JSON.stringify(text.split(" "))).forEach(function (word) {
      var key = word.slice(0, 2);
      counts[key] = (counts[key] || 0) + 1;
    });
  }
  return Object.keys(counts).length + " " + counts.ab;
}
print(countWords(3000));
