-- Trains a profile, with other work than that which is timed.

local function queens(size, row, columns)
  if row > size then return 1 end
  local count = 0
  for column = 1, size do
    local free = true
    for earlier = 1, row - 1 do
      if columns[earlier] == column or math.abs(columns[earlier] - column) == row - earlier then
        free = false
        break
      end
    end
    columns[row] = column
    if free then count = count + queens(size, row + 1, columns) end
  end
  return count
end
print(queens(8, 1, {}))

local Body = {}
Body.__index = Body
function Body:moved(time)
  return setmetatable({ place = self.place + self.speed * time, speed = self.speed * 0.99 }, Body)
end
local body = setmetatable({ place = 0.0, speed = 3.5 }, Body)
for step = 1, 200000 do body = body:moved(1 / step) end
print(body.place)

local lines, totals = {}, {}
for number = 1, 20000 do lines[#lines + 1] = ("key%d=%d"):format(number * 31 % 977, number) end
table.sort(lines)
for key, value in table.concat(lines, ";"):gmatch("(%w+)=(%d+)") do
  totals[key] = (totals[key] or 0) + tonumber(value)
end
print(totals.key5)
