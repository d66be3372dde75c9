-- Calls, tables, floats, strings and the collector, in about equal parts.

local function fibonacci(n)
  return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2)
end
print(fibonacci(30))

local function tree(depth)
  return depth == 0 and {} or { left = tree(depth - 1), right = tree(depth - 1) }
end
local function size(node)
  return node.left and 1 + size(node.left) + size(node.right) or 1
end
local nodes = 0
for _ = 1, 100 do nodes = nodes + size(tree(10)) end
print(nodes)

local Point = {}
Point.__index = Point
function Point:step(real, imaginary)
  self.x, self.y = self.x * self.x - self.y * self.y + real, 2 * self.x * self.y + imaginary
  return self.x * self.x + self.y * self.y < 4
end
local steps = 0
for row = -60, 60 do
  for column = -120, 40 do
    local point = setmetatable({ x = 0.0, y = 0.0 }, Point)
    for _ = 1, 150 do
      if not point:step(column / 60, row / 60) then break end
      steps = steps + 1
    end
  end
end
print(steps)

local seed, words = 1, {}
for index = 1, 60000 do
  seed = seed * 48271 % 2147483647
  words[index] = string.char(97 + seed % 26, 97 + seed // 26 % 26, 97 + seed // 676 % 13)
end
local text, counts = table.concat(words, " "), {}
for _ = 1, 5 do
  for word in text:gsub("([aeiou])(%a)", "%2%1"):gmatch("%a+") do
    counts[word] = (counts[word] or 0) + 1
  end
end
table.sort(words, function(a, b) return (counts[a] or 0) < (counts[b] or 0) end)
print(counts[words[#words]])
