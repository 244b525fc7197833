-- The chance of winning, and the cost from which a grade is read. Earlier grades followed the margin.

CREATE TEMP MACRO with_chances(graded) AS TABLE
SELECT * REPLACE (
        list_transform(alternatives, lambda one: struct_insert(
            one, win_chance := NULL::DOUBLE, cost := one.loss, cost_se := one.loss_se
        )) AS alternatives
    ),
    NULL::DOUBLE AS win_chance, NULL::DOUBLE AS win_chance_loss, false AS by_chance,
    if(reason = 'plays-to-score', 0, loss) AS cost
FROM query_table(graded);
CREATE OR REPLACE TABLE _decisions AS FROM with_chances('_decisions');
CREATE OR REPLACE TABLE _undo.old_decisions AS FROM with_chances('_undo.old_decisions');
DROP MACRO TABLE with_chances;

-- A leak's `cost` is in points lost, and its `worst` play is the one whose own cost is highest. Both
-- were the loss in earlier grades, so the stored rows stand.
CREATE OR REPLACE MACRO _leaks_of(keys) AS TABLE
SELECT game_key, seat, reason, sum(times)::INTEGER AS times, sum(lost) AS cost,
    sum(lost ** 2) AS cost_squares, max(worst) AS worst, max(worst_judged) AS worst_judged
FROM (
    SELECT game_key, round, seat, reason, count(*) AS times, sum(points_lost) AS lost,
        max(cost) AS worst, max(cost) FILTER (NOT exact) AS worst_judged
    FROM _decisions SEMI JOIN _round_sides USING (game_key, round)
    WHERE grade IN ('inaccuracy', 'mistake', 'blunder') AND game_key IN (SELECT unnest(keys))
    GROUP BY ALL
) GROUP BY ALL ORDER BY game_key;

CREATE OR REPLACE VIEW decisions AS SELECT
    game_id,  -- The game
    round,  -- From 1
    ply,  -- The play's number in its round
    mover.player,  -- The mover
    played,  -- The move made, in shorthand
    best,  -- The move with the least cost, in shorthand
    loss,  -- Expected points of the round's margin lost, against the move with the best margin
    loss_se,  -- The standard error of the loss
    exact,  -- Whether the loss was computed exactly
    grade,  -- good, unclear, inaccuracy, mistake or blunder
    reason,  -- The kind of error, for a flagged move; up to evaluator 2, also plays-to-score
    replace(explanation, '{next}', follower.player) AS explanation,  -- The reason in words, or for an unclear move that the judge is unsure
    punished,  -- Whether the harm really came, where that can be told
    counting,  -- Whether seeing it took counting cards, where that can be told
    points_lost,  -- The lesser of loss and cost; from evaluator 2 on, 0 for an unclear move
    loss_cards,  -- The part of the loss in the point for cards
    loss_coins,  -- The part in the point for coins
    loss_settebello,  -- The part in the settebello
    loss_primiera,  -- The part in the primiera
    loss_extras,  -- The part in points from house rules, such as the napola
    loss_scope,  -- The part in scope
    alternatives,  -- Every legal move with its value, loss, chance and cost, best first
    evaluator,  -- The version of the evaluator that graded it
    effort,  -- quick, standard or deep
    win_chance,  -- The chance, from 0 to 1, that the mover's side wins the game after the move; null up to evaluator 2, in a game of one round, and once the game is decided
    win_chance_loss,  -- The highest chance among the legal moves, less win_chance
    by_chance,  -- Whether the grade follows the chance, as near the end of a game, and not the margin
    cost  -- What the grade is read from: the loss, or if by_chance the chance lost, in points at a level score
FROM _decisions
JOIN _games USING (game_key)
JOIN _analyses USING (game_key)
JOIN _seats AS mover USING (game_key, seat)
JOIN _seats AS follower
    ON follower.game_key = _decisions.game_key AND follower.seat = _decisions.seat % player_count + 1;

CREATE OR REPLACE VIEW _moves AS
WITH listed AS (
    SELECT game_key, round, ply, seat, played, exact,
        unnest(alternatives, recursive := true), generate_subscripts(alternatives, 1) AS rank
    FROM _decisions
), parsed AS (
    SELECT *, split_part(move, 'x', 1) AS card,
        list_filter(string_split(split_part(move, 'x', 2), '+'), lambda name: name <> '') AS take
    FROM listed
)
SELECT parsed.*, game_id,
    -- `passed_scopa` is null unless some move scores one. An ace that takes all may still not.
    passed_scopa IS NOT NULL AND len(parsed.take) = bit_count(on_table) AND NOT (
        parsed.card IN ('1D', '1C', '1S', '1B')
        AND contains(rules, 'ace_takes_all=true') AND contains(rules, 'ace_scopa=false')
        -- The aces are the lowest four bits.
        AND (contains(rules, 'ace_past_ace=true') OR on_table & 15 = 0)
    ) AS scopa,
    len(parsed.take) > 0 AND (parsed.card = '7D' OR '7D' IN parsed.take) AS settebello
FROM parsed JOIN _games USING (game_key) JOIN _plays USING (game_key, round, ply);

CREATE OR REPLACE VIEW moves AS SELECT
    game_id,  -- The game
    round,  -- From 1
    ply,  -- The play's number in its round; only plays that are in decisions are here
    player,  -- The mover
    move,  -- The move, in shorthand
    card,  -- The card that it plays
    take,  -- The cards that it takes; empty if the card is laid down
    rank::INTEGER AS rank,  -- Its place among the legal moves, by cost; 1 is the best
    move = played AS is_played,  -- Whether it is the move that was made
    value,  -- The expected final margin of the round after it
    loss,  -- The highest value among the legal moves, less its own
    loss_se,  -- The standard error of the loss, which is wide for a move that was dropped early
    exact,  -- Whether the value was computed exactly
    scopa,  -- Whether it scores a scopa
    settebello,  -- Whether it takes the settebello, or captures with it
    win_chance,  -- The chance that the mover's side wins the game after it; null as in decisions
    cost  -- What its grade would be read from, as in decisions
FROM _moves JOIN _seats USING (game_key, seat);
