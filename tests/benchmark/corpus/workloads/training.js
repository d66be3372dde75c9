// Trains a profile, with other work than that which is timed.

function queens(size, columns) {
  if (columns.length == size) return 1;
  var count = 0;
  for (var column = 0; column < size; ++column) {
    var free = true;
    for (var row = 0; free && row < columns.length; ++row)
      free = columns[row] != column && Math.abs(columns[row] - column) != columns.length - row;
    if (free) count += queens(size, columns.concat(column));
  }
  return count;
}
print(queens(8, []));

function Body(place, speed) {
  this.place = place;
  this.speed = speed;
}
Body.prototype.moved = function (time) {
  return new Body(this.place + this.speed * time, this.speed * 0.99);
};
var body = new Body(0, 3.5);
for (var step = 1; step < 50000; ++step) body = body.moved(1 / step);
print(body.place);

var lines = [], totals = {};
for (var number = 0; number < 10000; ++number) lines.push("key" + number * 31 % 977 + "=" + number);
lines.sort().forEach(function (line) {
  var parts = /(\w+)=(\d+)/.exec(line);
  totals[parts[1]] = (totals[parts[1]] || 0) + Number(parts[2]);
});
print(totals.key5);
