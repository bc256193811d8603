--!strict
-- Runs once in each sandbox, before its globals are frozen. It takes away what would reach outside a call, and
-- bounds the built-in functions that could do a great deal of work in one step.

type Host = (string, ...any) -> any

local globals: any, methodNames: { string }, load: (string) -> () -> any, charge: (number) -> (), messageOf: (any) -> string =
	...

local LONGEST_PATTERN = 128
local LONGEST_SEARCHED = 20000
local DEEPEST_PCALL = 16
local STEPS_PER_PCALL = 20

local rawPcall: any, rawXpcall: any = pcall, xpcall
local strings: any, tables: any, maths: any = globals.string, globals.table, globals.math

-- These last for one call.
local host: Host
local required: { [string]: any } = {}
local pcallDepth = 0

local function asking(name: string): (...any) -> any
	return function(...: any): any
		return host(name, ...)
	end
end

-- Only bytecode is kept. A script's top level is run afresh in each call, so its locals cannot remember anything.
local chunks: { [string]: () -> any } = {}
local UNDER_WAY = table.freeze({})

local function import(name: string): any
	local module = required[name]
	if module == UNDER_WAY then
		error(`{name} is required while it is still loading, so the scripts require each other in a circle`)
	elseif module == nil then
		chunks[name] = chunks[name] or load(name)
		required[name] = UNDER_WAY
		module = chunks[name]()
		required[name] = module
	end
	return module
end

function globals.require(path: string): any
	local name = string.match(string.reverse(path), "^[^/]*") or ""
	return import(string.lower(string.reverse(name)))
end

for _, name in { "find", "match", "gmatch", "gsub", "split" } do
	local search = strings[name]
	strings[name] = function(text: any, pattern: any, ...: any): ...any
		if type(text) == "string" and #text > LONGEST_SEARCHED then
			error(`string.{name} searches at most {LONGEST_SEARCHED} bytes`)
		elseif type(pattern) == "string" and #pattern > LONGEST_PATTERN then
			error(`string.{name} takes a pattern of at most {LONGEST_PATTERN} bytes`)
		end
		return search(text, pattern, ...)
	end
end

local rep, move, sort = strings.rep, tables.move, tables.sort

function strings.rep(text: string, count: number): string
	charge(count / 16)
	return rep(text, count)
end

function tables.move(from: any, first: number, last: number, ...: any): any
	charge((last - first) / 4)
	return move(from, first, last, ...)
end

local function isLess(a: number, b: number): boolean
	return a < b
end

-- Each comparison is then a step.
function tables.sort(list: any, comesFirst: any)
	local compare: any = comesFirst or isLess
	sort(list, function(a: any, b: any): boolean
		return compare(a, b)
	end)
end

-- The game's own errors are userdata, with a stack trace. A script gets the message, as it would for any other.
local function leavePcall(hasReturned: boolean, ...: any): ...any
	pcallDepth -= 1
	local thrown = ...
	if not hasReturned and type(thrown) == "userdata" and getmetatable(thrown) ~= "Entity" then
		return false, messageOf(thrown)
	end
	return hasReturned, ...
end

function globals.pcall(...: any): ...any
	charge(STEPS_PER_PCALL)
	if pcallDepth >= DEEPEST_PCALL then
		error(`pcall cannot be nested more than {DEEPEST_PCALL} deep`)
	end
	pcallDepth += 1
	return leavePcall(rawPcall(...))
end

function globals.print(...: any)
	local words = table.pack(...)
	local line = {}
	for index = 1, words.n do
		line[index] = tostring(words[index])
	end
	host("print", table.concat(line, " "))
end

maths.random = asking("random")
maths.randomseed = nil
globals.earshot = { find = asking("find"), now = asking("now") }
for _, name in { "_G", "collectgarbage", "gcinfo", "getfenv", "setfenv", "loadstring", "newproxy", "xpcall" } do
	globals[name] = nil
end

local methods = {}
for _, name in methodNames do
	methods[name] = asking(name)
end

local entity = table.freeze({
	__index = table.freeze(methods),
	__metatable = "Entity",
	__tostring = function(): string
		return "(an entity)"
	end,
})

-- With no function, it lists those that the script gives.
local function run(script: string, name: string?, ...: any): ...any
	table.clear(required)
	pcallDepth = 0
	local module = import(script)
	if name then
		return module[name](...)
	end
	local names = {}
	if type(module) == "table" then
		for key, value in module do
			if type(key) == "string" and type(value) == "function" then
				table.insert(names, key)
			end
		end
	end
	return names
end

local function enter(lent: Host, onError: (any) -> (), ...: any): ...any
	host = lent
	return rawXpcall(run, onError, ...)
end

return { entity = entity, enter = enter }
