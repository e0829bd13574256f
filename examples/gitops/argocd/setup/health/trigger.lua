-- Argo CD's health check for a Trigger. It needs none of Lua's libraries.
local status = obj.status or {}
local health = { status = "Progressing", message = "Waiting for Sluice." }

-- An older status describes another spec.
if status.observedGeneration ~= obj.metadata.generation then
  return health
end

-- One event that started no Run, which status.lastError tells of, does not make the Trigger unhealthy.
for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Stalled" and condition.status == "True" then
    return { status = "Degraded", message = condition.message }
  end
  if condition.type == "Ready" then
    health.message = condition.message
    if condition.status == "True" then
      health.status = condition.reason == "Suspended" and "Suspended" or "Healthy"
    end
  end
end
return health
