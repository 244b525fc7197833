-- The margin over the opponent, in rounds whose cards were also played with the places swapped.
WITH shuffles AS (
    -- Who was dealt each card, and when, follows from the plays, and the table is the rest. So no
    -- hands need be recorded. The fingerprint is the same in whatever order a hand was played.
    SELECT game_key, round,
        bit_xor(hash(card * 256 + deal::BIGINT * 6 + (ply - 1) % player_count)) AS cards
    FROM _plays JOIN _games USING (game_key)
    WHERE counted AND game_key IN (SELECT game_key FROM sides)
    GROUP BY game_key, round
), places AS (
    -- A side's place is counted from the dealer, since seats are numbered anew in each game.
    SELECT game_key, round, side, points, rules, shuffles.cards,
        (side - dealer + player_count) % side_count AS place
    FROM _round_sides JOIN shuffles USING (game_key, round) JOIN _games USING (game_key)
), rivals AS (
    SELECT game_key, round, places.points, place
    FROM places JOIN _seats USING (game_key, side) WHERE player = getvariable('opponent')
), seatings AS (
    -- Rounds that repeat a seating count as one, so that both seatings weigh the same.
    SELECT variant, grp, rules, cards, own.place, rivals.place AS rivals_place,
        avg(direction * (own.points - rivals.points)) AS margin
    FROM sides JOIN places AS own USING (game_key, side) JOIN rivals USING (game_key, round)
    GROUP BY ALL
), per_deal AS (
    SELECT variant, grp, avg(one.margin) AS margin
    FROM seatings AS one JOIN seatings AS other USING (variant, grp, rules, cards)
    WHERE one.place = other.rivals_place AND one.rivals_place = other.place
    GROUP BY variant, grp, rules, cards
)
SELECT variant, grp, count(*) AS deals, sum(margin) AS margin,
    -- Players who play alike are level on every deal: that is the answer, and no want of data.
    -- As for any mean, it takes five.
    struct_update(
        spread(margin, 1, squares := margin ** 2),
        fixed := count(*) >= 5 AND min(margin) = max(margin)
    ) AS margin_spread
FROM per_deal GROUP BY variant, grp
