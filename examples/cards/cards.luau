--!strict
-- Three tricks, with no trumps. A hand is seen only by its player, and by whoever stands behind them.

type Card = { rank: number, suit: string }
type Seat = { player: Entity, hand: { Card }, tricks: number }
type Play = { seat: number, card: Card }
type Round = { seats: { Seat }, turn: number, trick: { Play } }

local RANKS = { "seven", "eight", "nine", "ten", "knave", "queen", "king", "ace" }
local SUITS = { "clubs", "diamonds", "hearts", "spades" }
local NICKNAMES: { [string]: string } =
	{ ["7"] = "seven", ["8"] = "eight", ["9"] = "nine", ["10"] = "ten", jack = "knave" }
local HAND = 3
local MOST_PLAYERS = 4

local function named(card: Card): string
	return `the {RANKS[card.rank]} of {card.suit}`
end

local function listed(cards: { Card }): string
	local names: { string } = {}
	for index, card in cards do
		names[index] = named(card)
	end
	local last = table.remove(names) or "nothing"
	return if #names == 0 then last else `{table.concat(names, ", ")} and {last}`
end

local function shuffledPack(): { Card }
	local pack: { Card } = {}
	for _, suit in SUITS do
		for rank = 1, #RANKS do
			table.insert(pack, math.random(#pack + 1), { rank = rank, suit = suit })
		end
	end
	return pack
end

-- Those who are under the table, or only near it, have it for a parent too.
local function isAtTable(this: Entity, actor: Entity): boolean
	return actor:parent() == this and actor:prep() == "At"
end

-- The round in progress. There is none while a player is away from the table, so the rest can deal again.
local function roundAt(this: Entity): Round?
	local round: Round? = this:get("round")
	if round then
		for _, seat in round.seats do
			if not isAtTable(this, seat.player) then
				return nil
			end
		end
	end
	return round
end

local function seatOf(round: Round?, player: Entity): Seat?
	if round then
		for _, seat in round.seats do
			if seat.player == player then
				return seat
			end
		end
	end
	return nil
end

local function canOverlook(watcher: Entity, player: Entity): boolean
	return watcher:parent() == player and watcher:prep() == "Behind" and watcher:sees(player)
end

local function showHand(seat: Seat, reader: Entity)
	reader:tell("{player} [hold] " .. listed(seat.hand) .. ".", { player = seat.player })
end

local function fanOut(seat: Seat)
	showHand(seat, seat.player)
	for _, watcher in seat.player:children("Behind") do
		if canOverlook(watcher, seat.player) then
			showHand(seat, watcher)
		end
	end
end

local function deal(this: Entity, actor: Entity)
	if roundAt(this) then
		actor:tell("This hand has yet to be played out.")
		return
	end
	local pack = shuffledPack()
	local seats: { Seat } = {}
	for _, player in this:children("At") do
		if player:kind() == "Player" and #seats < MOST_PLAYERS then
			local first = #seats * HAND + 1
			local hand: { Card } = {}
			table.move(pack, first, first + HAND - 1, 1, hand)
			table.insert(seats, { player = player, hand = hand, tricks = 0 })
		end
	end
	if #seats < 2 then
		actor:tell("It takes at least two to play.")
		return
	end
	this:set("round", { seats = seats, turn = 1, trick = {} })
	this:show("{actor} [shuffle] the pack and [deal]. It is {leader's} lead.", { leader = seats[1].player })
	for _, seat in seats do
		fanOut(seat)
	end
end

local function finish(this: Entity, round: Round)
	local best = round.seats[1]
	local isTied = false
	for index = 2, #round.seats do
		local seat = round.seats[index]
		if seat.tricks >= best.tricks then
			isTied = seat.tricks == best.tricks
			best = seat
		end
	end
	this:show(if isTied then "The hand is drawn." else "{winner} [win] the hand.", { winner = best.player })
	this:set("round", nil)
end

local function takeTrick(this: Entity, round: Round)
	local best = round.trick[1]
	for _, play in round.trick do
		if play.card.suit == best.card.suit and play.card.rank > best.card.rank then
			best = play
		end
	end
	local taker = round.seats[best.seat]
	taker.tricks += 1
	round.turn = best.seat
	round.trick = {}
	this:show("{taker} [take] the trick.", { taker = taker.player })
end

local function play(this: Entity, actor: Entity, typed: Arguments)
	local round = roundAt(this)
	local seat = seatOf(round, actor)
	if not round or not seat then
		actor:tell("You have no cards. 'deal' begins a hand.")
		return
	elseif round.seats[round.turn].player ~= actor then
		actor:tell("It is {next's} turn.", { next = round.seats[round.turn].player })
		return
	end
	local led: string? = if #round.trick > 0 then round.trick[1].card.suit else nil
	local rank: string = NICKNAMES[typed.rank] or typed.rank
	local chosen = 0
	local canFollow = false
	for index, card in seat.hand do
		canFollow = canFollow or card.suit == led
		if RANKS[card.rank] == rank and card.suit == typed.suit then
			chosen = index
		end
	end
	if chosen == 0 then
		actor:tell("You do not hold that card.")
		return
	end
	local card = seat.hand[chosen]
	if canFollow and card.suit ~= led then
		actor:tell(`You must follow suit, with {led}.`)
		return
	end
	table.remove(seat.hand, chosen)
	table.insert(round.trick, { seat = round.turn, card = card })
	round.turn = round.turn % #round.seats + 1
	this:show("{actor} [play] " .. named(card) .. ".")
	if #round.trick == #round.seats then
		takeTrick(this, round)
	end
	this:set("round", round)
	if #round.seats[round.turn].hand == 0 then
		finish(this, round)
	end
end

local function hand(this: Entity, actor: Entity)
	local seat = seatOf(roundAt(this), actor)
	if seat then
		fanOut(seat)
	else
		actor:tell("You have no cards.")
	end
end

local function fold(this: Entity, actor: Entity)
	if seatOf(roundAt(this), actor) then
		this:set("round", nil)
		this:show("{actor} [throw] in {actor.their} cards, and the hand is abandoned.")
	else
		actor:tell("You have no cards.")
	end
end

local function peek(this: Entity, actor: Entity, typed: Arguments)
	local player: Entity = typed.player
	local seat = seatOf(roundAt(this), player)
	if not seat then
		actor:tell("{player} [have] no cards.", { player = player })
	elseif player == actor or canOverlook(actor, player) then
		showHand(seat, actor)
	else
		actor:tell("You can see only the backs of {player's} cards.", { player = player })
	end
end

local function describe(this: Entity): (string?, Cast?)
	local round = roundAt(this)
	if not round then
		return "A pack of cards waits for someone to 'deal'.", nil
	end
	local cards: { Card } = {}
	for index, played in round.trick do
		cards[index] = played.card
	end
	local trick = if #cards > 0 then `The trick so far is {listed(cards)}. ` else ""
	return trick .. "It is {next's} turn.", { next = round.seats[round.turn].player } :: Cast
end

return { isAtTable = isAtTable, deal = deal, play = play, hand = hand, fold = fold, peek = peek, describe = describe }
