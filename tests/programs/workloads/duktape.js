// A tour of a JavaScript engine, in ECMAScript 5. The host provides `print` and `rounds`.
"use strict";

var seed = 1;

function randomBelow(bound) {
  seed = (seed * 48271) % 2147483647;
  return seed % bound;
}

function randomWord() {
  return randomBelow(1e9).toString(36);
}

function generate(count, make) {
  var items = [];
  for (var i = 0; i < count; i++) items.push(make(i));
  return items;
}

function mix(checksum, text) {
  for (var i = 0; i < text.length; i++) checksum = (checksum * 31 + text.charCodeAt(i)) >>> 0;
  return checksum;
}

function closures() {
  function accumulator(total) {
    return function (amount) {
      return (total = (total + amount) % 9973);
    };
  }
  function compose(outer, inner) {
    return function (value) {
      return outer(inner(value));
    };
  }
  return generate(100, generate(30, accumulator).reduce(compose));
}

function prototypes() {
  function Rectangle(width, height) {
    this.width = width;
    this.height = height;
  }
  Object.defineProperty(Rectangle.prototype, "area", {
    get: function () {
      return this.width * this.height;
    },
  });
  function Square(side) {
    Rectangle.call(this, side, side);
  }
  Square.prototype = Object.create(Rectangle.prototype);

  var total = 0;
  for (var i = 0; i < 1000; i++) {
    var shape = i % 3 ? new Rectangle(i, 0.5) : new Square(i);
    total += shape instanceof Square ? shape.area : -shape.area;
    for (var key in shape) total += key.length;
  }
  return total;
}

function regularExpressions() {
  var text = generate(100, function (i) {
    return randomWord() + (i % 4 ? "" : "@" + randomWord() + ".org");
  }).join(" ");
  return [
    text.replace(/(\w+)@(\w+)\.(?:org|net)\b/g, "$2!$1").length,
    text.match(/([A-Z])\1|\d{3,}(?=\D)/gi),
    text.split(/\s+?[0-9]/).length,
  ];
}

function json() {
  function tree(depth) {
    if (depth === 0) return [null, true, randomBelow(1000) / 8, 'a "quoted"\n\u00e9'];
    return { name: randomWord(), left: tree(depth - 1), right: tree(depth - 1) };
  }
  var revived = JSON.parse(JSON.stringify(tree(6), null, 2), function (key, value) {
    return typeof value === "number" ? value * 3 : value;
  });
  return [JSON.stringify(revived).length, JSON.stringify(revived.left.right.left.right)];
}

function sorting() {
  var numbers = generate(600, randomBelow.bind(null, 1e6)).sort(function (a, b) {
    return a - b;
  });
  return numbers.slice(290, 310).concat(generate(200, randomWord).sort().reverse().splice(50, 10));
}

function exceptions() {
  var unwound = 0;
  var faults = ["null.field", "missing", "1 +", "new Array(-1)", "decodeURI('%')", "throw 7"];
  function descend(depth, source) {
    try {
      return depth ? descend(depth - 1, source) : eval(source);
    } finally {
      unwound++;
    }
  }
  return generate(60, function (i) {
    try {
      return descend(i % 10, faults[i % faults.length]);
    } catch (error) {
      return (error.name || error) + unwound;
    }
  });
}

function strings() {
  var text = "";
  for (var i = 0; i < 300; i++) text += randomWord() + String.fromCharCode(0xe0 + (i % 20));
  return [
    decodeURIComponent(encodeURIComponent(text)) === text,
    text.toUpperCase().substring(500, 540),
    text.lastIndexOf("a1"),
    Duktape.enc("base64", text).slice(-40),
    new Date(Date.UTC(2000, 0, randomBelow(9999))).toISOString(),
  ];
}

function numbers() {
  var composite = new Uint8Array(3000);
  var sum = 0;
  for (var n = 2; n < composite.length; n++) {
    if (composite[n]) continue;
    sum += Math.sqrt(n) / (n ^ (n << 3));
    for (var multiple = n * n; multiple < composite.length; multiple += n) composite[multiple] = 1;
  }
  return [sum, sum.toFixed(7), sum.toExponential(3), parseFloat(sum + "e-5")];
}

// Cycles defeat reference counting, so only mark and sweep can run these finalizers.
function garbageCollection() {
  var finalized = 0;
  function finalize() {
    finalized++;
  }
  function dropCycle() {
    var ring = generate(20, Object);
    ring.forEach(function (link) {
      link.ring = ring;
    });
    Duktape.fin(ring, finalize);
  }
  generate(50, dropCycle);
  Duktape.gc();
  return finalized;
}

[
  closures,
  prototypes,
  regularExpressions,
  json,
  sorting,
  exceptions,
  strings,
  numbers,
  garbageCollection,
].forEach(function (kernel) {
  var checksum = 0;
  for (var round = 0; round < rounds; round++) checksum = mix(checksum, String(kernel()));
  print(kernel.name, checksum);
});
