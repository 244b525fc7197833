-- Rounds that are known from a scoresheet, and have no plays.

-- The columns are those of `_round_sides`. `is_dealer` is null unless the record names the dealer.
CREATE TABLE _sheet_sides (
    game_key INTEGER NOT NULL, round INTEGER, side INTEGER, is_dealer BOOLEAN, won_cards BOOLEAN,
    won_coins BOOLEAN, settebello BOOLEAN, won_primiera BOOLEAN, extras INTEGER, scope INTEGER,
    points INTEGER, others_scope INTEGER, others_points INTEGER, most_other_scope INTEGER,
    most_other_points INTEGER, primiera_outcome VARCHAR
);

-- Every round whose detail is known. What only the plays tell is null for a scoresheet's.
CREATE VIEW _round_scores AS
SELECT game_key, round, side, is_dealer, won_cards, won_coins, settebello, won_primiera, extras,
    scope, points, others_scope, others_points, most_other_scope, most_other_points,
    primiera_outcome, primiera_sum, primiera_margin, true AS has_plays
FROM _round_sides
UNION ALL
SELECT game_key, round, side, is_dealer, won_cards, won_coins, settebello, won_primiera, extras,
    scope, points, others_scope, others_points, most_other_scope, most_other_points,
    primiera_outcome, NULL, NULL, false
FROM _sheet_sides;

CREATE VIEW round_scores AS SELECT
    game_id,  -- The game
    round,  -- From 1; only finished rounds with plays or from a scoresheet are here
    side,  -- From 1
    points,  -- Points scored in the round
    scope,  -- Scope made
    won_cards,  -- Whether it had the most cards
    won_coins,  -- Whether it had the most coins
    settebello,  -- Whether it captured the 7 of coins
    won_primiera,  -- Whether it won the primiera
    extras,  -- Points for napola and rebello
    is_dealer,  -- Whether a player of this side dealt; null if a scoresheet does not say
    has_plays  -- Whether the round has its plays, and so is in round_sides too
FROM _round_scores JOIN _games USING (game_key);
