, picked AS MATERIALIZED (
    -- The costliest of each kind, leaving the last deal aside if there is another to show.
    SELECT game_key, game_id, round, ply FROM _decisions JOIN chosen USING (game_key, seat)
    WHERE grade IN ('inaccuracy', 'mistake', 'blunder')
    QUALIFY row_number() OVER (PARTITION BY reason ORDER BY exact, loss DESC, game_id, round, ply) = 1
)
SELECT reason, game_id, round, ply, card_names(hand) AS hand, card_names(on_table) AS on_table,
    played, best, grade, loss, loss_se, explanation
FROM picked JOIN _plays USING (game_key, round, ply) JOIN decisions USING (game_id, round, ply)
