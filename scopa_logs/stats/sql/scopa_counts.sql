SELECT variant, grp,
    CASE WHEN scope + others_scope < 5 THEN (scope + others_scope)::VARCHAR ELSE '5+' END AS in_round,
    count(*) AS rounds, sum(count(*)) OVER (PARTITION BY variant, grp) AS all_rounds
FROM _round_sides JOIN (SELECT DISTINCT game_key, variant, grp FROM sides) USING (game_key)
WHERE side = 1
GROUP BY variant, grp, in_round
