, own AS MATERIALIZED (
    SELECT game_key, game_id, seat, reason, worst, worst_judged
    FROM _leaks JOIN chosen USING (game_key, seat)
), costliest AS (
    -- Of each kind, leaving the last deal aside if there is another to show.
    SELECT reason, coalesce(max(worst_judged), max(worst)) AS loss, count(worst_judged) = 0 AS exact
    FROM own GROUP BY ALL
), picked AS MATERIALIZED (
    SELECT game_key, game_id, seat, reason, loss, exact FROM own JOIN costliest USING (reason)
    WHERE loss = CASE WHEN exact THEN worst ELSE worst_judged END
    QUALIFY row_number() OVER (PARTITION BY reason ORDER BY game_id, seat) = 1
), plays AS MATERIALIZED (
    SELECT game_key, game_id, round, ply
    FROM picked JOIN _decisions USING (game_key, seat, reason, loss, exact)
    QUALIFY row_number() OVER (PARTITION BY reason ORDER BY round, ply) = 1
)
SELECT reason, game_id, round, ply, card_names(hand) AS hand, card_names(on_table) AS on_table,
    played, best, grade, loss, loss_se, explanation
FROM plays JOIN _plays USING (game_key, round, ply) JOIN decisions USING (game_id, round, ply)
