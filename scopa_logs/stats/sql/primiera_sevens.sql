-- How often the primiera is won with so many sevens.
SELECT variant, round_group(grp, is_dealer) AS grp, sevens, count(*) AS rounds, count_if(won_primiera) AS won
FROM _round_sides JOIN sides USING (game_key, side)
GROUP BY ALL
