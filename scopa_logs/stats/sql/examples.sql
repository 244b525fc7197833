-- For each group and kind of error, the play that cost most. The stored sums name its game, so that
-- only one game's decisions are searched for it.
WITH leaks AS MATERIALIZED (
    SELECT grp, game_key, game_id, seat, reason, worst, worst_judged
    FROM _leaks JOIN chosen USING (game_key, seat)
), worst_costs AS (
    -- An error in the last deal, which is exact, is shown only if there is no other.
    SELECT grp, reason, coalesce(max(worst_judged), max(worst)) AS cost,
        count(worst_judged) = 0 AS exact
    FROM leaks GROUP BY ALL
), worst_games AS MATERIALIZED (
    SELECT grp, game_key, game_id, seat, reason, cost, exact
    FROM leaks JOIN worst_costs USING (grp, reason)
    WHERE cost = CASE WHEN exact THEN worst ELSE worst_judged END
    QUALIFY row_number() OVER (PARTITION BY grp, reason ORDER BY game_id, seat) = 1
), worst_plays AS MATERIALIZED (
    SELECT grp, game_key, game_id, round, ply
    FROM worst_games JOIN _decisions USING (game_key, seat, reason, cost, exact)
    QUALIFY row_number() OVER (PARTITION BY grp, reason ORDER BY round, ply) = 1
)
SELECT grp, reason, game_id, round, ply, card_names(hand) AS hand, card_names(on_table) AS on_table,
    played, best, grade, loss, loss_se, explanation,
    exact, win_chance, win_chance_loss, by_chance, cost, facts, next_player
FROM worst_plays
JOIN _plays USING (game_key, round, ply)
JOIN decisions USING (game_id, round, ply)
LEFT JOIN _reasons USING (game_key, round, ply)
