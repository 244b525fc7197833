SELECT variant, {group} AS grp, sevens, count(*) AS rounds, count_if(won_primiera) AS won
FROM _round_sides JOIN sides USING (game_key, side)
GROUP BY ALL
