-- Argo CD's health check for a Workflow or a Trigger. It needs none of Lua's libraries.
local status = obj.status or {}
local health = { status = "Progressing", message = "Waiting for Sluice." }

-- An older status describes another spec.
if status.observedGeneration ~= obj.metadata.generation then
  return health
end

for _, condition in ipairs(status.conditions or {}) do
  if condition.type == "Stalled" and condition.status == "True" then
    return { status = "Degraded", message = condition.message }
  end
  if condition.type == "Ready" then
    health = { status = condition.status == "True" and "Healthy" or "Progressing", message = condition.message }
  end
end
return health
