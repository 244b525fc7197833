-- What decided the primiere that a rival won.
WITH per_game AS (
    SELECT game_key, variant, grp, winners.primiera_decider AS kind, count(*) AS part
    FROM sides JOIN _round_sides AS winners USING (game_key)
    WHERE winners.won_primiera AND winners.side != sides.side
    GROUP BY ALL
)
SELECT variant, grp, kind AS decided_by, x AS decided, n AS lost, spread AS decided_spread
FROM shares('per_game')
