-- For wrk: sends the lines of a file, each "METHOD PATH TOKEN BODY", in order and then again.
-- A second argument is sent as Accept-Encoding.
local requests, sent = {}, -1 -- wrk asks for one request first, only to check it

function init(args)
  for line in io.lines(args[1]) do
    local method, path, token, body = line:match("^(%S+) (%S+) (%S+) ?(.*)$")
    local headers = { Host = "bench", Authorization = "Bearer " .. token }
    headers["Accept-Encoding"] = args[2]
    requests[#requests + 1] = wrk.format(method, path, headers, body ~= "" and body or nil)
  end
end

function request()
  sent = sent + 1
  return requests[(sent - 1) % #requests + 1]
end
