-- Scope that a side made and conceded in each deal of the round.
WITH per_round AS (
    SELECT variant, deal, count_if(_plays.side = sides.side) AS made, count(*) - made AS conceded
    FROM _plays JOIN sides USING (game_key)
    WHERE scopa AND counted
    GROUP BY variant, deal, game_key, round, sides.side
), per_deal AS (
    SELECT variant, deal, sum(made) AS made, sum(made * made) AS made_squares,
        sum(conceded) AS conceded, sum(conceded * conceded) AS conceded_squares
    FROM per_round GROUP BY ALL
), dealt AS (
    -- Rules may differ in their number of deals, so each deal counts the rounds that reach it.
    SELECT variant, deal, sum(rounds) AS rounds
    FROM (
        SELECT variant, unnest(range(1, deals + 1)) AS deal, count(*) AS rounds
        FROM _round_sides JOIN sides USING (game_key, side)
        GROUP BY variant, deals
    )
    GROUP BY ALL
)
SELECT variant, deal AS grp, rounds,
    coalesce(COLUMNS(['made', 'made_squares', 'conceded', 'conceded_squares']), 0)
FROM dealt LEFT JOIN per_deal USING (variant, deal)
